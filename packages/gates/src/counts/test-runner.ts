import type { Exit, GateContext, TestResult } from "@bounded-loops/core";
import type { Tally } from "./tally.ts";

/** A pattern that starts with `^`, and what to do with the groups it captures in a line. Absent groups are "". */
export type Rule = [pattern: RegExp, act: (first: string, second: string, third: string, fourth: string) => void];

/** What is left to do once the output has ended. */
type End = (context: GateContext) => void | Promise<void>;

/** All that is known about one test runner. */
export interface TestRunner {
  source: string;
  /** Source text that makes this runner skip a test. */
  skipMarker: RegExp;
  /** Sets the rules that read one stream of output into `tally`. The first rule that matches a line takes it. */
  read?(on: (...rule: Rule) => void, tally: Tally, argv: readonly string[]): End | undefined;
  /** How to make it name its tests, and run only some. The command may not start this runner, so it must be harmless. */
  reporter?: {
    /** It is asked only in a tree that has such a file. */
    sign: RegExp;
    ask(run: Run, context: GateContext): Promise<Request | undefined>;
  };
}

/** A command that is about to run. */
export interface Run {
  argv: string[];
  /** A new folder for reports and settings, which commands can write to. Every runner of this run gets the same one. */
  folder: string;
  /** In a narrowed run, the tests that are wanted of this runner. It is empty if only other runners' are. */
  only?: readonly TestResult[];
}

/** What one runner needs of a run. */
export interface Request {
  /** The command to run instead. The first request that has one wins. */
  argv?: string[];
  /** Words to put before the command: a program that starts it. */
  wrap?: string[];
  env?: Record<string, string>;
  /** An item to put first in a variable that holds a list, such as PATH. The same item is added once. */
  prepend?: Record<string, [item: string, separator: string]>;
  /** Words to add to the end of variables, which keep what the user set. The same words are added once. */
  append?: Record<string, string>;
  /** True if it runs little more than `only`. Without it, a narrowed run that wants its tests does not start. */
  narrows?: boolean;
  /** Keeps passing tests out of the output that the worker reads. */
  quieten?(next: Lines): Lines;
  /**
   * Reads the runner's own report, which replaces what was `printed`. Undefined if it wrote none, and a tally of no
   * runs if the text was not its own.
   */
  report?(exit: Exit, printed: Tally | undefined): Promise<Tally | undefined>;
}

export interface Lines {
  add(line: string): void;
  end(): void;
}

/** The sum of the numbers before these words, in a summary such as "2 failed, 12 passed". */
export function numberOf(summary: string, ...words: string[]): number {
  const numbers = summary.matchAll(new RegExp(String.raw`\b(\d+) (?:${words.join("|")})\b`, "g"));
  return [...numbers].reduce((sum, [, number]) => sum + Number(number), 0);
}
