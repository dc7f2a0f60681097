// Runs the worker's tests on the base's code, to find those that need its change.
import { posix } from "node:path";
import { assess } from "../../model/assess.ts";
import type { Proof } from "../../model/events.ts";
import type { FileTree } from "../../model/file-tree.ts";
import type { Judgement } from "../../model/judgement.ts";
import { type NamedTest, named, passesIn, showsAll, standsForFile, testsIn, union } from "../../model/outcomes.ts";
import { didNotLoad, isProven, newTestsIn, proofOf, THE_CHECKS } from "../../model/proof.ts";
import type { Verdict } from "../../model/verdict.ts";
import { isTestMaterial } from "../../protect/task-review.ts";
import { mergeTrees } from "../../workspace/git/merge.ts";
import { withScratch } from "../../workspace/scratch.ts";
import type { GateRuns } from "../check/gate-runs.ts";
import type { SnapshotRequest } from "./request.ts";
import type { TestEdits } from "./test-edits.ts";

export interface Proved {
  proof: Proof;
  /** The tests that need the change. */
  targets: NamedTest[];
  /** The base with the worker's tests, and how they fail there. It stands for lap 0 when the pass is examined. */
  tree: FileTree;
  before: Judgement;
}

const isSame = (one: FileTree, other: FileTree) => [...one.diff(other)].length === 0;

export async function proveChange(
  request: Omit<SnapshotRequest, "runs"> & { runs: GateRuns },
  edits: TestEdits,
  { result, old }: Record<"result" | "old", Verdict>,
): Promise<Proved> {
  const { workspace, snapshot, baseline, runs, known } = request;
  const passed = testsIn(result, "passed");
  const fixed = [
    ...(baseline.failing ?? []).filter(passesIn(result)),
    ...passed.filter((test) => baseline.failing?.some((each) => standsForFile(each) && each.name === test.file)),
  ];
  const candidates = union(passed.filter(edits.isOwn), newTestsIn(result, old), fixed);
  const files = new Set(candidates.map(({ file = "" }) => posix.join(workspace.subfolder, file)));
  const tree = await withTestsOnly(request, edits, files);
  const changed = Array.from(workspace.baseFiles.tree.diff(tree), ({ path }) => path);

  function provedBy(verdict: Verdict, failing = testsIn(verdict, "failed")): Proved {
    const found = proofOf({ result, old, candidates, before: { verdict, failing } });
    return { ...found, tree, before: { verdict, failing: isProven(found.proof) ? found.targets : undefined } };
  }
  /** A whole run may fail without naming a test, as a script or a compiler does. */
  function orByChecks(proved: Proved, hasFailed: boolean): Proved {
    if (isProven(proved.proof) || !hasFailed) return proved;
    const { verdict } = proved.before;
    const isOfFiles = testsIn(verdict, "failed").some(standsForFile) || (verdict.counts?.length && didNotLoad(verdict));
    const proof = { ...proved.proof, [isOfFiles ? "unloaded" : "failing"]: named([THE_CHECKS]) };
    return { ...proved, proof, before: { ...proved.before, failing: [] } };
  }

  if (isSame(tree, snapshot)) return provedBy(result);
  const narrowed = await runs.only(tree, candidates);
  const isTelling =
    narrowed &&
    (didNotLoad(narrowed) || testsIn(narrowed, "failed").some(standsForFile) || showsAll(narrowed, candidates));
  const first = isTelling ? provedBy(narrowed) : undefined;
  if (first && isProven(first.proof)) return first;
  if (changed.length === 0) {
    const isUnnamed = baseline.verdict.status === "fail" && fixed.length === 0;
    return orByChecks(first ?? provedBy(baseline.verdict, baseline.failing), isUnnamed);
  }
  // A changed fixture or helper may make a test fail in a file that did not change.
  if (first && changed.every((path) => files.has(path))) return first;
  const { verdict } = await runs.whole(tree);
  return orByChecks(provedBy(verdict), assess(undefined, { verdict, known }).verdict.status === "fail");
}

/** The base with the worker's edits to tests, those inside source files too, and none of its other edits. */
async function withTestsOnly(
  { workspace, snapshot }: Pick<SnapshotRequest, "workspace" | "snapshot">,
  { oldForm = snapshot }: TestEdits,
  testFiles: ReadonlySet<string>,
): Promise<FileTree> {
  const base = workspace.baseFiles.tree;
  const sides = { base: oldForm, ours: base, theirs: snapshot };
  const { tree } = await withScratch(workspace.project, async (scratch) => mergeTrees(workspace.store, sides, scratch));
  const whole = [...tree.diff(snapshot)].filter(({ path, before, after }) => {
    const isNewTestFile = !before && testFiles.has(path) && oldForm.leaf(path)?.oid === after?.oid;
    return after && !tree.obstructs(path) && (isTestMaterial(path) || isNewTestFile);
  });
  return tree.with(whole.map(({ path, after }) => [path, after]));
}
