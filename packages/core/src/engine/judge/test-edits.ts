// The worker's edits to old test files. The old tests are judged in their old form too, so an addition cannot switch them off.

import { posix } from "node:path";
import type { Journal } from "../../ledger/ledger.ts";
import { assess } from "../../model/assess.ts";
import type { Proposal } from "../../model/events.ts";
import type { FileTree } from "../../model/file-tree.ts";
import type { Judgement } from "../../model/judgement.ts";
import { isAmong, type NamedTest, testsIn, without } from "../../model/outcomes.ts";
import { failedAtStart } from "../../model/test-edits.ts";
import type { Verdict } from "../../model/verdict.ts";
import type { Leniency } from "../../model/weigh.ts";
import { someOf } from "../../system/format.ts";
import { oldTestsOf } from "../../workspace/tree/snapshot.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { restoreJudgement } from "./record-judgement.ts";
import type { SnapshotRequest } from "./request.ts";
import { runWhole } from "./retries.ts";

export interface TestEdits {
  /** The snapshot with its old tests as they were. Undefined if that is the snapshot itself. */
  oldForm: FileTree | undefined;
  proposals: Proposal[];
  leniency: Leniency | undefined;
  /** Whether a test is in a file that the worker wrote or edited. */
  isOwn(test: NamedTest): boolean;
}

/** The tests that define the work, and so cannot change. A task has none, unless they were written for it. */
export function failedIn({ base, subfolder, plan }: Workspace, baseline: Judgement | undefined) {
  if (plan.task_kind && plan.task_kind !== "implement") return [];
  return failedAtStart(baseline, (file) => base.leaf(posix.join(subfolder, file)) !== undefined);
}

export const failedInRun = ({ dir, state: { baseline } }: Journal, workspace: Workspace) =>
  failedIn(workspace, baseline && restoreJudgement(dir, baseline));

export async function testEditsOf(workspace: Workspace, snapshot: FileTree, baseline: Judgement): Promise<TestEdits> {
  const { baseFiles, store, guard } = workspace;
  const changed = new Set(Array.from(baseFiles.tree.diff(snapshot), ({ path }) => workspace.fromSubfolder(path)));
  const rules = { store, guard, failed: failedIn(workspace, baseline) };
  const { tree, proposals } = await oldTestsOf({ base: baseFiles.tree, tree: snapshot }, rules);
  // A gate that counted no tests may be asking for the new files.
  const hadTests = baseline.verdict.counts?.some(({ total, partial }) => total > 0 || partial);
  const differs = [...snapshot.diff(tree)].some(({ path }) => hadTests || baseFiles.tree.leaf(path));
  return {
    oldForm: differs ? tree : undefined,
    proposals,
    leniency: proposals.length > 0 ? "changes" : differs ? "additions" : undefined,
    isOwn: ({ file = "" }) => changed.has(file),
  };
}

/** Without the new tests, a gate may fail though every old one passes: on coverage, or for what it asked at lap 0. */
export function byItsTests(verdict: Verdict, baseline: Judgement): Verdict {
  const { status, summary, output, counts = [] } = verdict;
  const allPass = counts.length > 0 && counts.every(({ failed, partial }) => failed === 0 && !partial);
  const failedLikeThis =
    baseline.verdict.status === "fail" && baseline.verdict.counts?.every(({ failed }) => failed === 0);
  const isExplained = failedLikeThis || /coverage/i.test(output ?? "");
  return status === "fail" && allPass && isExplained ? { status: "pass", summary, output, counts } : verdict;
}

interface OldTests {
  /** The changes to them that a person has to accept. */
  proposals: Proposal[];
  /** The whole run in which they stood as they were. */
  oldRun: Verdict;
}

/** The judgement, if the old tests fail in their old form and no person may accept that. */
export async function judgeOldTests(
  request: SnapshotRequest,
  { oldForm, proposals }: TestEdits,
  excused: NamedTest[],
  delivered: Verdict,
): Promise<Judgement | OldTests> {
  if (!oldForm) return { proposals, oldRun: delivered };
  const { baseline } = request;
  const whole = await runWhole({ ...request, snapshot: oldForm, known: excused, isOwn: () => false });
  const old = assess(baseline, {
    verdict: byItsTests(whole.verdict, baseline),
    known: excused,
    passedElsewhere: whole.flaky,
  });
  if (old.verdict.status === "pass") {
    const nowSkipped = testsIn(delivered, "skipped").filter(isAmong(testsIn(whole.verdict, "passed")));
    const skips = nowSkipped.map(({ name, file = "" }) => ({ file, reason: `${name} is now skipped` }));
    return { proposals: [...proposals, ...skips], oldRun: whole.verdict };
  }

  // A test that failed at lap 0 defines the task. Any other may fail in its old form, if a person accepts its new one.
  const failing = without(testsIn(whole.verdict, "failed"), [...excused, ...whole.flaky]);
  const others = without(failing, baseline.failing ?? []);
  const edited = Array.from(oldForm.diff(request.snapshot), ({ path }) => path);
  const isAcceptable = request.workspace.plan.task_kind || (proposals.length > 0 && old.verdict.status === "fail");
  if (isAcceptable && others.length === failing.length) {
    const file = proposals[0]?.file ?? edited[0] ?? "";
    const broken = others.map((test) => ({ file: test.file ?? file, reason: `${test.name} fails as it was` }));
    const reason = `as they were, the old tests do not pass: ${old.verdict.summary}`;
    return { proposals: [...proposals, ...(broken.length > 0 ? broken : [{ file, reason }])], oldRun: whole.verdict };
  }
  const summary = `without the edits to ${someOf(edited)}: ${old.verdict.summary}. If the fix belongs there, only --allow releases it`;
  return { ...old, verdict: { ...old.verdict, summary } };
}
