import type { Input } from "../input.ts";
import type { Settings } from "./settings.ts";

interface Inputs {
  /** The file or folder at one of the loop's input ports, which the worker is to fix. */
  input(port: string): Input;
  /** A port that holds ground truth, such as a policy. It is read from the base, and a fault in it is an error. */
  truth(port: string): Input;
  settings: Settings;
}

/** How much a rule looked at. Nothing is a fail, and so is less than in the base unless a record has permission to be removed. */
export interface Checked {
  count: number;
  one: string;
  many: string;
}

export type Checker = (inputs: Inputs) => Promise<Checked>;

/**
 * Declares the rule of a loop, as the default export of its check.ts. Once the worker has changed something, the rule
 * also runs on the base, to learn what was at fault there. Everything else has to stay as it was.
 */
export const defineChecker = (rule: Checker): Checker => rule;

/** What a rule returns: `checked(12, "journal entry", "journal entries")`. */
export const checked = (count: number, one: string, many = `${one}s`): Checked => ({ count, one, many });
