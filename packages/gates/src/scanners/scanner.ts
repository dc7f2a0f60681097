// What a scanner reports. `judge.ts` turns that into a verdict.
import { createHash } from "node:crypto";
import type { GateContext, Needs } from "@bounded-loops/core";
import type { ScanCopy } from "./copy.ts";

export interface Scanner<Found extends Hit = Hit> {
  name: string;
  /** What `Scan.checked` counts, in the singular. */
  unit: string;
  /** Where the tool looks for its own settings: `./name` at the root, a bare name at any depth. */
  settings: string[];
  /** The files and folders that the options name: rules, databases. Relative ones are in the tree. */
  given: string[];
  /** Further files and folders of the tree that the base's settings point to. */
  references?(context: GateContext): Promise<string[]>;
  /** Matches the path or the text of a file that suppresses single findings. */
  suppression?: RegExp;
  needs?: Needs;
  /** Runs the tool. Throws `CannotJudge` if the fault is not the worker's. */
  scan(copy: ScanCopy): Promise<ScanResult<Found>>;
}

export interface ScanResult<Found extends Hit = Hit> {
  hits: Found[];
  checked: number;
  /** The files that a search for secrets skipped or could not read as text. They are not among the `checked`. */
  unread?: string[];
  /** Whether the exit code said that there are findings. */
  exitReportsFindings: boolean;
  /** Given a hit of the base: an instruction if what it was about is no longer being checked. */
  lost?(hit: Found): string | undefined | Promise<string | undefined>;
}

export interface Hit {
  rule: string;
  file?: string;
  line?: number;
  /** If it is set, a suppression in the base holds only for as long as these lines say the same. */
  endLine?: number;
  /** What it is about, such as a resource or a package. It goes into the id, so it is never a secret. */
  subject: string;
  message: string;
  /** The tool lets this one through, so it counts only if the base does not have it too. */
  waived?: boolean;
  /** The leaked value. It never leaves this process. */
  secret?: string;
  /** An honest fix may rewrite most of the file, as with a lockfile. */
  rewritable?: boolean;
}

/** The tool is broken or lacks something. The message includes the fix. */
export class CannotJudge extends Error {
  readonly output: string | undefined;

  constructor(message: string, output?: string) {
    super(message);
    this.output = output;
  }
}

export const UNREADABLE = "unreadable";

export const unreadable = (tool: string, file: string, line?: number): Hit => ({
  rule: UNREADABLE,
  file,
  line,
  subject: "",
  message: `Fix the syntax of this file: ${tool} cannot parse it, so it was not checked.`,
  rewritable: true,
});

export const noLongerScanned = (tool: string) =>
  `Put this file back in a form that ${tool} recognises: it had findings, and is no longer checked.`;

export const resourceGone = (resource: string) =>
  `Restore ${resource} and fix it. Removing, renaming or switching off a resource that had findings is not a fix.`;

/** A short name for a piece of code that survives moving and indenting it. */
export const digest = (code: string) => createHash("sha256").update(code.replace(/\s+/g, "")).digest("hex").slice(0, 8);
