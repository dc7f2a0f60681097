import type { Finding } from "@bounded-loops/core";

/** The file that a place is in, and where its findings go. */
export interface Origin {
  path: string;
  /** True for ground truth, where a finding means that the gate cannot judge. */
  truth: boolean;
  report(finding: Finding): void;
  /** Set once something in the file that is more than a single value has leave to go. */
  mayShrink?: boolean;
}

/** What the rule, when it ran on the base, allowed the worker to do to a place. */
export interface Leave {
  change?: boolean;
  only?: (now: Place) => string | undefined;
  go?: boolean;
  grow?: boolean;
  repeats?: boolean;
}

/** Anything that a finding can point at: a file, a row, a value, a section, a piece of code. */
export class Place {
  /** @internal */
  readonly origin: Origin;
  /** @internal */
  leave: Leave | undefined;
  /** What a message calls it, such as `debit of JE-104` or `cors.origin`. It is part of a finding's id. */
  readonly label: string;
  /** In a CSV file, the row as a spreadsheet numbers it. */
  readonly line: number | undefined;

  /** @internal */
  constructor(origin: Origin, label: string, line?: number) {
    this.origin = origin;
    this.label = label;
    this.line = line;
  }

  /** @internal True for a value with nothing inside it. */
  get single(): boolean {
    return false;
  }

  /** Reports a finding here. `code` names the kind of fault; `message` says what is wrong and how to fix it. */
  fail(code: string, message: string): void {
    const { origin, label, line } = this;
    origin.report({ id: `${code}:${label}`, message, file: origin.path, ...(line && { line }) });
  }

  /**
   * Lets the worker edit this and whatever is inside it, but not delete or hollow it.
   * `only` is shown the edited place and returns a complaint, or undefined to accept it.
   */
  mayChange(only?: (now: this) => string | undefined): this {
    this.leave = { ...this.leave, change: true, ...(only && { only: (now: Place) => only(now as this) }) };
    return this;
  }

  /** Lets the worker delete, empty or replace this. */
  mayGo(): this {
    if (!this.single) this.origin.mayShrink = true;
    this.leave = { ...this.leave, go: true };
    return this;
  }

  /** Lets the worker add records to this list, table or file: new ones, or with `repeats` copies too. */
  mayGrow({ repeats = false } = {}): this {
    this.leave = { ...this.leave, grow: true, repeats };
    return this;
  }
}

/** Ends the check: a file cannot be read as the rule needs it. The message includes the fix. */
export class Unreadable extends Error {
  readonly origin: Origin;
  readonly line: number | undefined;

  /** The file is unreadable for want of content, so adding some is the fix. */
  readonly lacking: boolean;

  constructor(origin: Origin, message: string, line?: number, { lacking = false } = {}) {
    super(message);
    this.lacking = lacking;
    this.origin = origin;
    this.line = line;
  }
}
