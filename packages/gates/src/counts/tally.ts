import type { Finding, TestCount, TestResult } from "@bounded-loops/core";

const MAX_TESTS = 1e12;
/** For the tests that passed, and again for the others, so that a failure is listed however many passes came first. */
const MAX_NAMES = 50_000;
const MAX_FINDINGS = 100;
const MAX_NAME_LENGTH = 300;
/** Only the first few failures come with a stack or diff: past those, they would crowd each other out of a prompt. */
const MAX_DETAILED = 20;
const MAX_DETAIL = { lines: 25, characters: 1200 };

type Outcome = TestResult["outcome"];

/** What tests of one name count as together: the last of their outcomes in this list. */
const PRECEDENCE: Outcome[] = ["skipped", "passed", "failed"];

export interface Failure {
  /** One line. */
  why?: string;
  /** The rest of the message, with a diff or the stack. */
  detail?: string;
  file?: string;
  line?: number;
}

/** A substring keeps alive the whole chunk of output that it was cut from, so what is kept is a copy. */
const copy = (text: string, length = MAX_NAME_LENGTH) => Buffer.from(text.slice(0, length)).toString();

/** What one runner has reported so far, in bounded memory. */
export class Tally {
  passed = 0;
  failed = 0;
  skipped = 0;
  runs = 0;
  partial = false;
  /** True if a failed test may have had subtests that it did not reach. */
  missedSubtests = false;
  /** False if tests that pass are not all named. */
  lists = true;
  /** Why a run that exited 0 has not passed: its process ended in the middle. */
  endedEarly: string | undefined;
  readonly tests = new Map<string, TestResult>();
  readonly unloaded = new Set<string>();
  readonly findings = new Map<string, Finding>();
  readonly #listed = { passed: 0, others: 0 };
  readonly #repeats = new Map<string, number>();

  /** Adds one run's summary. */
  add({ passed = 0, failed = 0, skipped = 0 }): void {
    this.passed += Math.max(0, passed);
    this.failed += Math.max(0, failed);
    this.skipped += Math.max(0, skipped);
    this.runs += 1;
  }

  /** Adds a run that ended before it reached any test. */
  addAborted(): void {
    this.add({});
    this.partial = true;
  }

  /** Counts, lists and reports one test from a runner's own report. A second test of the same name becomes "name (2)". */
  record(test: TestResult, failure?: Failure): void {
    const first = copy(test.name);
    let name = first;
    while (this.tests.has(name)) {
      const repeat = (this.#repeats.get(first) ?? 1) + 1;
      this.#repeats.set(first, repeat);
      name = `${copy(first, MAX_NAME_LENGTH - 10)} (${repeat})`;
    }
    this[test.outcome] += 1;
    this.name(test.outcome, name, test);
    if (test.outcome === "failed") this.report(name, { file: test.file, ...failure });
  }

  /** Lists a test without counting it, for text in which a summary gives the numbers. Tests of one name become one. */
  name(outcome: Outcome | "unloaded", text: string, { file, titles, failed_subtests }: Partial<TestResult> = {}): void {
    const name = copy(text);
    if (outcome === "unloaded") {
      this.partial = true;
      if (this.unloaded.size < MAX_NAMES) this.unloaded.add(name);
      return;
    }
    const known = this.tests.get(name);
    if (known && PRECEDENCE.indexOf(known.outcome) > PRECEDENCE.indexOf(outcome)) return;
    if (!known && ++this.#listed[outcome === "passed" ? "passed" : "others"] > MAX_NAMES) {
      this.lists &&= outcome !== "passed";
      return;
    }
    const place = {
      ...(file && { file: copy(file, 4096) }),
      ...(titles && { titles: titles.map((each) => copy(each)) }),
    };
    this.tests.set(name, { ...known, name, outcome, ...place, ...(failed_subtests?.length && { failed_subtests }) });
  }

  named(outcome: Outcome): string[] {
    return [...this.tests.values()].filter((test) => test.outcome === outcome).map(({ name }) => name);
  }

  /** Tells the worker of a failure. A later call for the same test adds what the earlier one did not know. */
  report(test: string, { why, detail, file, line }: Failure = {}): void {
    const id = copy(test);
    const known = this.findings.get(id);
    if (!known && this.findings.size >= MAX_FINDINGS) return;
    const headline = why ? `${id} failed: ${copy(why)}` : (known?.message ?? `${id} failed`);
    const more = detail?.trim() && this.findings.size < MAX_DETAILED ? copy(detail, MAX_DETAIL.characters) : undefined;
    const message = [headline, ...(more?.trimEnd().split("\n", MAX_DETAIL.lines) ?? [])].join("\n");
    this.findings.set(id, { ...known, id, message, ...(file && { file: copy(file) }), ...(line && { line }) });
  }

  /** Adds all that the same runner reported elsewhere, such as in another package of a workspace. */
  absorb(other: Tally): this {
    for (const key of ["passed", "failed", "skipped", "runs"] as const) this[key] += other[key];
    this.partial ||= other.partial;
    this.missedSubtests ||= other.missedSubtests;
    this.lists &&= other.lists;
    this.endedEarly ??= other.endedEarly;
    for (const test of other.tests.values()) this.name(test.outcome, test.name, test);
    for (const name of other.unloaded) this.name("unloaded", name);
    for (const [id, finding] of other.findings) if (this.findings.size < MAX_FINDINGS) this.findings.set(id, finding);
    return this;
  }

  count(source: string): TestCount {
    // Output may hold any number, even one that reads as infinity, and a verdict only whole ones.
    const safe = (count: number) => Math.min(count || 0, MAX_TESTS);
    return {
      source,
      total: safe(this.passed) + safe(this.failed) + safe(this.skipped),
      failed: safe(this.failed),
      skipped: safe(this.skipped),
      runs: this.runs,
      partial: this.partial || (this.missedSubtests && "subtests"),
      tests: [...this.tests.values()],
      ...(!this.lists && { unlisted_passes: true }),
      unloaded: [...this.unloaded],
    };
  }
}
