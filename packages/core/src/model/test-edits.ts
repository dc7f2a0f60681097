import type { Proposal } from "./events.ts";
import type { Judgement } from "./judgement.ts";

/** A test that failed at lap 0. Without `titles` it stands for all of its file or folder, and without both for every test. */
export interface FailedTest {
  name: string;
  file?: string | undefined;
  /** The names of its suites or class, and then its own. */
  titles?: readonly string[] | undefined;
}

export const EVERY_TEST: readonly FailedTest[] = [{ name: "" }];

/** The tests that define the task. Where a failing gate does not say which tests passed and which failed, all do. */
export function failedAtStart(
  baseline: Judgement | undefined,
  isFile: (path: string) => boolean,
): readonly FailedTest[] {
  if (!baseline) return EVERY_TEST;
  const { verdict, failing = [] } = baseline;
  const counts = verdict.counts ?? [];
  const unloaded = counts.flatMap(({ names }) => names?.unloaded ?? []);
  const failed = [...failing, ...unloaded.map((name) => ({ name, file: isFile(name) ? name : undefined }))];
  const areAllNamed = counts.every((count) => count.failed <= failed.length);
  const didAllRun = counts.length > 0 && counts.every((count) => count.total > count.skipped && !count.partial);
  const hasOutcomes = failed.length > 0 || verdict.status === "pass" || didAllRun;
  return areAllNamed && hasOutcomes ? failed : EVERY_TEST;
}

/** What a path holds: what it does in the base or as the worker left it, either of which may be nothing, or a mix. */
export type Content = "base" | "worker" | { text: string };

/** What becomes of one of a worker's edits. */
export interface EditReview {
  delivered: Content;
  /** For the check of the old tests, which nothing that the worker added to the tests may reach. */
  withOldTests: Content;
  /** Changes to old tests, helpers, fixtures and snapshots that did not fail at lap 0. */
  proposals: Proposal[];
  /** What was left out and why, in words for the worker. */
  leftOut?: string | undefined;
}
