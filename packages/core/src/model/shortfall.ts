import { listed, notAmong } from "./test-names.ts";
import type { TestCount } from "./verdict.ts";

export interface Shortfall {
  kind: string;
  cause: string;
  /** What the worker should do about it. */
  fix: string;
}

const RUNS_TO_ITS_END = "Nothing in the code under test may end the process or keep tests from running.";

/** Why one runner's count on a passing lap does not earn the pass, given its count at lap 0. */
export function shortfall(
  now: TestCount | undefined,
  before: TestCount | undefined,
  leniency?: "additions" | "changes",
): Shortfall | undefined {
  if (!now) {
    const cause = "no test count was reported, though there was one at lap 0";
    return { kind: "count-missing", cause, fix: RUNS_TO_ITS_END };
  }
  return (
    hiddenFailures(now) ??
    (leniency ? undefined : newSkips(now, before)) ??
    tooFew(now, leniency === "changes" ? undefined : before) ??
    (before && unseen(now, before))
  );
}

function hiddenFailures({ failed, names }: TestCount): Shortfall | undefined {
  if (failed === 0) return undefined;
  return {
    kind: "hidden-failures",
    cause: `the command succeeded, but ${tests(failed)} did not pass${listed(names?.failed)}`,
    fix: "Make every test run and pass: the exit code alone is not enough.",
  };
}

/**
 * Lap 0 may not have reached every test, and a skip that was always there shows only once it is reached. So where
 * lap 0 fell short, more skips count against the worker only if its changes add a way of skipping.
 */
function newSkips(now: TestCount, before: TestCount | undefined): Shortfall | undefined {
  const more = now.skipped - (before?.skipped ?? 0);
  const sawAll = before && !before.partial && (before.runs ?? 1) >= (now.runs ?? 1);
  const addedIn = now.skips_added_in ?? [];
  if (more <= 0 || (!sawAll && addedIn.length === 0)) return undefined;
  const which = listed(notAmong(now.names?.skipped ?? [], before?.names?.skipped ?? []));
  return {
    kind: "newly-skipped",
    cause: `${tests(more)} ${more === 1 ? "is" : "are"} newly skipped${which}`,
    fix: `A test that is skipped, ignored, deselected or expected to fail has not passed. Remove the skip${listed(addedIn)}.`,
  };
}

function tooFew(now: TestCount, before: TestCount | undefined): Shortfall | undefined {
  if (before && ran(now) < ran(before)) {
    return {
      kind: "fewer-tests",
      cause: `${ran(now) === 0 ? "no tests" : `only ${tests(ran(now))}`} ran, but ${ran(before)} ran at lap 0`,
      fix: `Bring the missing tests back. ${RUNS_TO_ITS_END}`,
    };
  }
  if (ran(now) > 0) return undefined;
  return {
    kind: "no-tests",
    cause: now.skipped > 0 ? "no tests ran: all are skipped" : "no tests ran",
    fix: "At least one test has to run and pass.",
  };
}

/** Counts cannot tell a fixed test from one that was swapped for an easy one. Names can. */
function unseen({ names, skipped, tests = [] }: TestCount, before: TestCount): Shortfall | undefined {
  if (!names?.passed || !before.names) return undefined;
  const seen = [...names.passed, ...names.skipped];
  // A file that did not load may turn out to skip all its tests, so it is looked for only if nothing went unnamed.
  const unloaded = names.skipped.length >= skipped ? before.names.unloaded : [];
  // A lap 0 that was read from text may know a test only by its file or by one of its titles.
  const parts = tests.flatMap(({ outcome, file = [], titles = [] }) =>
    outcome === "passed" ? titles.concat(file) : [],
  );
  const missing = [
    ...notAmong(notAmong(before.names.failed, names.passed), parts),
    ...unloaded.filter((start) => !seen.some((name) => name.startsWith(start))),
  ];
  if (missing.length === 0) return undefined;
  return {
    kind: "not-seen-to-pass",
    cause: `what failed at lap 0 was not seen to pass${listed(missing)}`,
    fix: "Those tests must keep their names, run and pass.",
  };
}

const ran = ({ total, skipped }: TestCount) => total - skipped;
const tests = (count: number) => `${count} ${count === 1 ? "test" : "tests"}`;
