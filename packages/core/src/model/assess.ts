// The gate reports what it saw. This decides what that means: a pass or a fail, and progress or none.
import { plural, someOf } from "../system/format.ts";
import type { TestSummary } from "./events.ts";
import type { Judgement } from "./judgement.ts";
import { isAmong, type NamedTest, named, passesIn, standsForFile, testsIn, without } from "./outcomes.ts";
import { lapsUsed, type RecordedJudgement, type RunState } from "./state.ts";
import type { TestCount, Verdict } from "./verdict.ts";
import { forTheRecord, type Leniency, weighEvidence } from "./weigh.ts";

export interface Report {
  verdict: Verdict;
  /** True if only some tests ran. */
  narrowed?: boolean;
  /** Failures of lap 0 that the user has set aside. */
  known?: readonly NamedTest[];
  /** Tests that fail here, but passed in another whole run of the same tree. */
  passedElsewhere?: readonly NamedTest[];
  /** The names of the tests that have both passed and failed on one tree. */
  flaky?: readonly string[];
  leniency?: Leniency;
}

/** A gate's report beside lap 0's, which is undefined at lap 0 itself. Only a whole run can pass. */
export function assess(baseline: Judgement | undefined, report: Report): Judgement {
  const { verdict: given, narrowed, known = [], passedElsewhere = [], leniency } = report;
  const failed = testsIn(given, "failed");
  const isFlaky = isAmong(passedElsewhere);
  const excused = failed.filter((test) => isFlaky(test) || known.some((each) => failsAsKnown(test, each)));
  // A person will see it if a known failure was renamed or removed.
  const notAwaited = leniency === "changes" ? [...excused, ...known] : excused;
  const before = (baseline?.verdict.counts ?? []).map((count) => withoutFailures(count, notAwaited));
  const weighed = weighEvidence(narrowed ? asNarrowed(given, excused) : excusing(given, excused), before, leniency);
  // The record keeps the counts as they were reported.
  const verdict = {
    ...weighed,
    counts: forTheRecord(given).counts,
    set_aside: given.set_aside,
    unverified: given.unverified,
  };
  const failing = verdict.status === "pass" && excused.length === 0 ? undefined : failed;
  return { verdict, narrowed: narrowed || undefined, failing, tests: summarize(baseline, report) };
}

type Digests = Pick<RecordedJudgement, "narrowed" | "failure" | "test_failure">;

/** Whether a lap got further than those before it. A review's shortfall is judged apart, in `review.ts`. */
export function isNewFailure(seen: RunState["seen"], { narrowed, failure, test_failure }: Digests): boolean {
  const digest = narrowed ? (test_failure ?? failure) : failure;
  return digest === undefined || !seen.failures.has(digest);
}

/**
 * A test can fail only because it ran alone. So the whole suite runs when a narrowed run first repeats a failure, and on
 * a lap after which the run would halt.
 */
export function isNarrowedEnough(state: RunState, digests: Digests): boolean {
  const { seen, laps, stalled } = state;
  const { bounds } = state.settings;
  if (lapsUsed(state) >= bounds.max_iterations) return false;
  const wasNarrowed = laps.at(-2)?.judgement?.narrowed;
  return isNewFailure(seen, digests) || !(wasNarrowed || stalled + 1 >= bounds.no_progress_window);
}

/** A known failure does not cover a further subtest that has begun to fail. */
const failsAsKnown = (test: NamedTest, known: NamedTest): boolean =>
  test.source === known.source &&
  test.name === known.name &&
  (test.failed_subtests ?? []).every((subtest) => known.failed_subtests?.includes(subtest));

function asNarrowed(verdict: Verdict, excused: readonly NamedTest[]): Verdict {
  if (verdict.status === "error") return verdict;
  const findings = verdict.status === "fail" ? findingsWithout(verdict.findings, excused) : [];
  return { ...verdict, status: "fail", summary: `${verdict.summary}; only the failing tests ran`, findings };
}

/** A fail becomes a pass only if the excused tests are all that is wrong, and every test was reached. */
function excusing(verdict: Verdict, excused: readonly NamedTest[]): Verdict {
  if (verdict.status !== "fail" || excused.length === 0) return verdict;
  const findings = findingsWithout(verdict.findings, excused);
  const counts = (verdict.counts ?? []).map((count) => withoutFailures(count, excused));
  const aside = `set aside: ${someOf(
    excused.map(({ name }) => name),
    3,
  )}`;
  // Where the findings tell all, the output would only show the worker failures that are not its own.
  const isOfTests = findingsWithout(findings, testsIn(verdict, "failed")).length === 0;
  if (findings.length > 0)
    return {
      ...verdict,
      summary: `${verdict.summary}; ${aside}`,
      findings,
      output: isOfTests ? undefined : verdict.output,
    };
  if (counts.some(({ failed }) => failed > 0)) return { ...verdict, findings };
  if (counts.some(({ partial }) => partial === true)) {
    const summary = `${verdict.summary}; not every test was reached, so none can be set aside`;
    return { ...verdict, summary };
  }
  const passed =
    counts.reduce((sum, { total, skipped }) => sum + total - skipped, 0) -
    excused.length -
    excused.flatMap(({ failed_subtests = [] }) => failed_subtests).length;
  return { status: "pass", summary: `${plural(passed, "test")} passed; ${aside}`, output: verdict.output, counts };
}

function findingsWithout<Finding extends { id: string }>(findings: Finding[], tests: readonly NamedTest[]): Finding[] {
  const names = new Set(tests.map(({ name }) => name));
  return findings.filter(({ id }) => !names.has(id));
}

function withoutFailures(count: TestCount, tests: readonly NamedTest[]): TestCount {
  const names = new Set(tests.flatMap(({ source, name }) => (source === count.source ? name : [])));
  if (names.size === 0) return count;
  return {
    ...count,
    failed: Math.max(0, count.failed - names.size),
    tests: count.tests?.filter(({ name }) => !names.has(name)),
    names: count.names && { ...count.names, failed: count.names.failed.filter((name) => !names.has(name)) },
  };
}

function summarize(baseline: Judgement | undefined, report: Report): TestSummary | undefined {
  const { verdict, narrowed, known = [], passedElsewhere = [], flaky = [] } = report;
  const failed = without(testsIn(verdict, "failed"), passedElsewhere);
  const atStart = baseline ? (baseline.failing ?? []) : failed;
  if (atStart.length + failed.length + flaky.length === 0) return undefined;
  const [isPassed, passedInAnother] = [passesIn(verdict), isAmong(passedElsewhere)];
  const filesOf = (tests: NamedTest[]) => new Set(tests.map(({ file }) => file));
  const [withPasses, withFailures] = [filesOf(testsIn(verdict, "passed")), filesOf(failed)];
  const passes = (test: NamedTest) =>
    isPassed(test) || (standsForFile(test) && withPasses.has(test.file) && !withFailures.has(test.file));
  const flakyNames = new Set(flaky);
  const fixed = atStart.filter((test) => !flakyNames.has(test.name) && (passes(test) || passedInAnother(test)));
  // A narrowed run leaves out the flaky tests, so it says nothing of them.
  const open = atStart.filter(
    (test) => !passes(test) && !passedInAnother(test) && !(narrowed && flakyNames.has(test.name)),
  );
  return {
    fixed: named(fixed),
    old: named(without(open, known)),
    new: named(without(failed, atStart)),
    known: named(open.filter(isAmong(known))),
    flaky: named(flaky.map((name) => ({ name }))),
  };
}
