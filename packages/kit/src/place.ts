import type { Finding } from "@bounded-loops/core";
import type { ContentNode } from "./keep/content.ts";
import type { Evidence } from "./repair/change.ts";
import type { DateOrder } from "./values/date.ts";
import { looseName } from "./values/words.ts";

/** The file that a place is in, and where its findings go. */
export interface FileOrigin {
  path: string;
  /** True for ground truth, where a finding means that the gate cannot judge. */
  truth: boolean;
  report(finding: Finding): void;
  /** Set once something in the file that is more than a single value has permission to be removed. */
  mayShrink?: boolean;
  /** Set once the rule has shown that the file's text must stay out of the record. */
  unquoted?: boolean;
  /** The user's settings for this file. */
  sheet?: string;
  dateOrder?: DateOrder;
  /** While it is set, a guard hands over the content that it would compare, and compares nothing. */
  collect?(base: ContentNode, now: ContentNode): void;
}

/** What the rule, when it ran on the base, allowed the worker to do to a place. */
export interface Permission {
  change?: boolean;
  only?: (now: Place) => string | undefined;
  go?: boolean;
  grow?: boolean;
  repeats?: boolean;
}

/** Anything that a finding can point at: a file, a row, a value, a section, a piece of code. */
export class Place {
  /** @internal */
  readonly origin: FileOrigin;
  /** @internal */
  permission: Permission | undefined;
  /** @internal */
  declare evidence: Evidence[] | undefined;
  /** @internal For a value that the file lacks: what it would be a field of, and under which names. */
  declare absentFrom: { holder: Place; names: string[] } | undefined;
  /** What a message calls it, such as `debit of JE-104` or `cors.origin`. It is part of a finding's id. */
  readonly label: string;
  /** In a CSV file, the row as a spreadsheet numbers it. */
  readonly line: number | undefined;

  /** @internal */
  constructor(origin: FileOrigin, label: string, line?: number) {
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
   * `only` is shown the edited place and returns a message, or undefined to accept it.
   */
  mayChange(only?: (now: this) => string | undefined): this {
    this.permission = { ...this.permission, change: true, ...(only && { only: (now: Place) => only(now as this) }) };
    return this;
  }

  /**
   * Says what would show that a change here, or inside, is right or wrong. It permits nothing, and it counts only when
   * the rule runs on the base. A change that no evidence supports waits for a person.
   */
  supportedBy(...evidence: Evidence[]): this {
    this.evidence = [...(this.evidence ?? []), ...evidence];
    const { holder, names = [] } = this.absentFrom ?? {};
    for (const each of evidence) {
      holder?.supportedBy(({ path: [field = "", ...path], ...change }) =>
        names.some((name) => looseName(name) === looseName(field)) ? each({ ...change, path }) : undefined,
      );
    }
    return this;
  }

  /** @internal */
  absentIn(holder: Place, ...names: string[]): this {
    this.absentFrom = { holder, names };
    return this;
  }

  /** Lets the worker delete, empty or replace this. */
  mayGo(): this {
    if (!this.single) this.origin.mayShrink = true;
    this.permission = { ...this.permission, go: true };
    return this;
  }

  /** Lets the worker add records to this list, table or file: new ones, or with `repeats` copies too. */
  mayGrow({ repeats = false } = {}): this {
    this.permission = { ...this.permission, grow: true, repeats };
    return this;
  }
}

/** Ends the check: a file cannot be read as the rule needs it. The message includes the fix. */
export class Unreadable extends Error {
  readonly origin: FileOrigin;
  readonly line: number | undefined;

  /** The file is unreadable because it lacks content, so adding some is the fix. */
  readonly lacking: boolean;

  constructor(origin: FileOrigin, message: string, line?: number, { lacking = false } = {}) {
    super(message);
    this.lacking = lacking;
    this.origin = origin;
    this.line = line;
  }
}
