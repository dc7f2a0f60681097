import type { TestResult } from "@bounded-loops/core";
import { ENDED_HERE } from "../hooks/events.ts";
import { Tally } from "../tally.ts";

const MAX_LOGS = 500;
const MAX_LOG_LINES = 20;

const topOf = (test: string) => test.replace(/\/.*/, "");

/** One package's tests. Subtests are counted but not listed: the code under test often names them, so a fix may rename them. */
export class Package {
  readonly tally = new Tally();
  /** The last lines that each test has logged, until it is known to have passed. */
  readonly logs = new Map<string, string[]>();
  readonly unfinished = new Set<string>();
  readonly #failedSubtests: string[] = [];
  current = "";
  started = false;
  /** It printed its closing PASS or FAIL. */
  finished = false;
  /** A test began after one had failed, so -failfast is off. */
  wentOn = false;

  begin(test: string): void {
    [this.current, this.started, this.finished] = [test, true, false];
    if (test.includes("/")) return;
    this.unfinished.add(test);
    this.wentOn ||= this.tally.failed > 0;
  }

  /** A crash or a timeout gives no result for the test that it interrupts. */
  interrupt(): void {
    const test = topOf(this.current);
    if (!this.unfinished.has(test)) return;
    this.log(ENDED_HERE, test);
    this.result("failed", test);
  }

  log(line: string, test = this.current): void {
    const lines = this.logs.get(test) ?? [];
    if (lines.push(line.trim()) > MAX_LOG_LINES) lines.splice(MAX_LOG_LINES / 2, 1);
    if (this.logs.size < MAX_LOGS) this.logs.set(test, lines);
  }

  result(kind: TestResult["outcome"], test: string): void {
    // A subtest's failure is its parent's, so that the number of failures is the number listed.
    this.tally[kind === "failed" && test.includes("/") ? "passed" : kind] += 1;
    if (kind === "failed" && test.includes("/")) this.#failedSubtests.push(test);
    this.unfinished.delete(test);
    // A panic is printed after the test's result.
    this.current = kind === "failed" ? test : "";
    if (kind === "skipped" || !test.includes("/")) this.tally.name(kind, test);
    if (kind !== "failed") this.logs.delete(test);
  }

  /** Lists its tests in `tally`, and reports each failure with what it and its subtests logged. */
  addTo(tally: Tally, name: string): void {
    const subtests = new Map<string, string[]>();
    for (const test of this.#failedSubtests) subtests.get(topOf(test))?.push(test) ?? subtests.set(topOf(test), [test]);
    for (const test of this.tally.tests.values())
      tally.name(test.outcome, `${name} ${test.name}`, { failed_subtests: subtests.get(test.name) });
    for (const failed of this.tally.named("failed")) {
      const [why, ...rest] = [...this.logs]
        .filter(([test]) => topOf(test) === failed)
        .flatMap(([test, lines]) => lines.map((line, at) => (at === 0 && test !== failed ? `${test}: ${line}` : line)));
      tally.report(`${name} ${failed}`, { why, detail: rest.join("\n") });
    }
  }
}
