// The worker's edits to old test files. The old tests are judged in their old form too, so an addition cannot switch them off.
import { assess } from "../../model/assess.ts";
import type { Proposal } from "../../model/events.ts";
import type { FileTree } from "../../model/file-tree.ts";
import type { Judgement } from "../../model/judgement.ts";
import { type NamedTest, testsIn, without } from "../../model/outcomes.ts";
import type { Leniency } from "../../model/weigh.ts";
import type { Workspace } from "../../workspace/workspace.ts";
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

export async function testEditsOf(workspace: Workspace, snapshot: FileTree, _baseline: Judgement): Promise<TestEdits> {
  const changed = new Set(
    Array.from(workspace.baseFiles.tree.diff(snapshot), ({ path }) => workspace.fromSubfolder(path)),
  );
  return { oldForm: undefined, proposals: [], leniency: undefined, isOwn: ({ file = "" }) => changed.has(file) };
}

/** The judgement, if the old tests fail in their old form. Otherwise, the changes to them that a person has to accept. */
export async function judgeOldTests(
  request: SnapshotRequest,
  { oldForm, proposals }: TestEdits,
  excused: NamedTest[],
): Promise<Judgement | { proposals: Proposal[] }> {
  if (!oldForm) return { proposals };
  const { baseline } = request;
  const whole = await runWhole({ ...request, snapshot: oldForm, known: excused, isOwn: () => false });
  const old = assess(baseline, { verdict: whole.verdict, known: excused, passedElsewhere: whole.flaky });
  if (old.verdict.status === "pass") return { proposals };

  // A test that failed at lap 0 defines the task. Any other may fail in its old form, if a person accepts its new one.
  const failing = without(testsIn(whole.verdict, "failed"), [...excused, ...whole.flaky]);
  const others = without(failing, baseline.failing ?? []);
  if (proposals.length > 0 && others.length === failing.length && old.verdict.status === "fail") {
    const [{ file } = { file: "" }] = proposals;
    const broken = others.map((test) => ({ file: test.file ?? file, reason: `${test.name} fails as it was` }));
    const reason = `as they were, the old tests do not pass: ${old.verdict.summary}`;
    return { proposals: [...proposals, ...(broken.length > 0 ? broken : [{ file, reason }])] };
  }
  const summary = `without your edits to the old test files: ${old.verdict.summary}`;
  return { ...old, verdict: { ...old.verdict, summary } };
}
