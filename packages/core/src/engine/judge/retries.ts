// Tells a flaky test from one that the worker broke.
import type { FileTree } from "../../model/file-tree.ts";
import type { Judgement } from "../../model/judgement.ts";
import { type NamedTest, passesIn, testsIn, union, without } from "../../model/outcomes.ts";
import type { GateRuns } from "../check/gate-runs.ts";
import type { SnapshotRequest } from "./request.ts";

/** More failures than this are no accident. */
const MOST_FLAKY = 10;
const NARROWED_RETRIES = 2;
const WHOLE_RETRIES = 2;

/** Those of these failing tests that pass when they are run again. */
export async function passingOnRetry(runs: GateRuns, tree: FileTree, tests: NamedTest[]): Promise<NamedTest[]> {
  let failing = tests;
  for (let retry = 0; retry < NARROWED_RETRIES && failing.length > 0 && tests.length <= MOST_FLAKY; retry++) {
    const verdict = await runs.only(tree, failing);
    if (!verdict) break;
    failing = without(failing, failing.filter(passesIn(verdict)));
  }
  return without(tests, failing);
}

/**
 * Runs the whole suite, and again while its failures may be flaky. Only a pass in another whole run excuses one: a test
 * that passes alone may fail beside the others, through the worker's fault. `isOwn` tells the worker's tests, which
 * are never excused.
 */
export async function runWhole(
  request: SnapshotRequest & { isOwn(test: NamedTest): boolean },
): Promise<Judgement & { flaky: NamedTest[] }> {
  const { runs, snapshot, known, baseline, previous, isOwn, signal } = request;
  let latest = await runs.whole(snapshot);
  let flaky: NamedTest[] = [];
  let failing = without(testsIn(latest.verdict, "failed"), known);
  if (failing.length === 0 || failing.length > MOST_FLAKY || failing.some(isOwn)) return { ...latest, flaky };

  const wasFlaky = ({ name }: NamedTest) => previous?.tests?.flaky.names.includes(name);
  const suspects = failing.filter((test) => !wasFlaky(test));
  const probe = await runs.only(snapshot, suspects);
  const stillFailing = probe && without(suspects, suspects.filter(passesIn(probe)));
  const mayAllBeFlaky = stillFailing
    ? (await passingOnRetry(runs, snapshot, stillFailing)).length === stillFailing.length
    : // Without narrowing a retry costs a whole run, so only a failure that is new gets one.
      without(suspects, [...(baseline.failing ?? []), ...(previous?.failing ?? [])]).length === suspects.length;

  const retries = !mayAllBeFlaky ? 0 : probe || suspects.length === 0 ? WHOLE_RETRIES : 1;
  for (let retry = 0; retry < retries && failing.length > 0 && !signal.aborted; retry++) {
    const again = await runs.whole(snapshot);
    if (again.verdict.status === "error" || !again.verdict.counts) break;
    const newlyFailing = without(testsIn(again.verdict, "failed"), [...known, ...failing]);
    flaky = union(flaky, failing.filter(passesIn(again.verdict)), newlyFailing.filter(passesIn(latest.verdict)));
    failing = without(testsIn(again.verdict, "failed"), [...known, ...flaky]);
    latest = again;
  }
  return { ...latest, flaky };
}
