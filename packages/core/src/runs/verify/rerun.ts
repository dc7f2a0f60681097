// Runs a recorded gate again, on the recorded base and result, trusting nothing in the record that can be checked.

import { existsSync } from "node:fs";
import path from "node:path";
import { type Trial, withTrial } from "../../engine/trial/trial.ts";
import type { AnyRun } from "../../ledger/read.ts";
import { type Check, failed, passing } from "../../ledger/receipt/check.ts";
import type { FileTree } from "../../model/file-tree.ts";
import type { Improvement } from "../../model/improvement.ts";
import { describeAt, describeProof, describeTests } from "../../model/text/describe.ts";
import { type Engine, withPlugins } from "../../prepare/config/engine.ts";
import { reliedOn } from "../../prepare/draft.ts";
import { buildGate } from "../../prepare/parts.ts";
import { type Preview, preview } from "../../prepare/preview.ts";
import { isolationOf, requireSandbox } from "../../prepare/require-sandbox.ts";
import { guard } from "../../protect/guard.ts";
import { inferRules } from "../../protect/infer.ts";
import { matcher } from "../../protect/paths/globs.ts";
import { chooseSandbox } from "../../sandbox/sandbox.ts";
import { someOf } from "../../system/format.ts";
import { Refusal } from "../../system/refusal.ts";
import { replayEdits } from "../../workspace/git/merge.ts";
import { withScratch } from "../../workspace/scratch.ts";
import { recordedBase, unpackPackage } from "../../workspace/tree/recorded.ts";
import { snapshotOf } from "../../workspace/tree/snapshot.ts";
import { checkMerged } from "./check-merged.ts";
import { measureAgain } from "./measure-again.ts";
import { openExport, uncommittedNote } from "./open-export.ts";
import { editsOf, type RecordedLoop, type RecordedWork, readSafely, recordedRun, treesOf } from "./recorded.ts";

interface RerunRequest {
  env: string[];
  /** Is shown each gate before it runs, and throws to refuse. */
  confirm(preview: Preview): Promise<void>;
  signal: AbortSignal;
}

/** A check for each loop that the result depends on and, for a graph, for their merged edits. */
export function rerunGates(
  engine: Engine,
  from: { run: AnyRun } | { exported: string },
  request: RerunRequest,
): Promise<Check[]> {
  return withScratch(engine.project, async (scratch) => {
    const work = "run" in from ? recordedRun(from.run) : openExport(engine.project, engine.cwd, from.exported, scratch);
    if (work.loops.length === 0) throw new Refusal("no gate passed in this run, so there is none to run again");
    const checks: Check[] = [];
    for (const loop of work.loops) {
      const check = await rerunLoop(engine, work, loop, request, scratch);
      checks.push(loop.node ? { ...check, detail: `${loop.node}: ${check.detail}` } : check);
    }
    return [...checks, ...(await rerunMerged(engine, work, request, scratch))];
  });
}

/** A graph's result has to be its nodes' edits and nothing else, and to pass each gate that has not just judged it. */
async function rerunMerged(
  engine: Engine,
  work: RecordedWork,
  request: RerunRequest,
  scratch: string,
): Promise<Check[]> {
  const { store, loops, repository, isDone } = work;
  if (!repository || !isDone) return [];
  if (replayEdits(store, repository.base, editsOf(loops), scratch).tree !== repository.result)
    return [failed("rerun", "MISMATCH", "the result is not what the edits of its nodes merge to")];
  const due = loops.filter(({ edits, claim }) => edits && claim.result.tree !== repository.result);
  const { before: base, after: tree } = treesOf(work, repository);
  const how = { ...request, isAgreed: false, onGate: request.confirm };
  const checks = (await checkMerged(engine, { store, base, tree }, due, how)).map(({ gate, verdict }) =>
    (verdict.status === "pass" ? passing : failed)(
      "rerun",
      verdict.status.toUpperCase(),
      `${gate} on the merged result: ${verdict.summary}`,
    ),
  );
  const exempt = due.flatMap(({ node = "", recheck, plan }) => (recheck || plan.task_kind === "tests" ? [] : node));
  const note = `the result is its nodes' edits. The gates of ${someOf(exempt)} are exempt from judging it, by recheck: false`;
  return exempt.length > 0 ? [...checks, passing("rerun", "PASS", note)] : checks;
}

async function rerunLoop(
  base: Engine,
  work: RecordedWork,
  recorded: RecordedLoop,
  { env, confirm, signal }: RerunRequest,
  scratch: string,
): Promise<Check> {
  const { store } = work;
  const { claim } = recorded;
  const leftOut = (recorded.plan.repository && work.leftOut) || [];
  const { before, after } = treesOf({ ...work, leftOut }, { base: recorded.plan.base, result: claim.result.tree });
  const plan = leftOut.length > 0 ? { ...recorded.plan, base: store.putTree(before) } : recorded.plan;
  if (plan.package) readSafely(store, plan.package.tree);
  const engine = await withPlugins(base, plan.plugins);
  const packageDir = await unpackPackage(store, plan, path.join(scratch, "package"));
  const { made: gate, reviews } = await buildGate(engine, plan, packageDir);

  // What is protected is inferred again, so a record that understates it gains nothing.
  const baseFiles = recordedBase(store, plan, before);
  const { rules: inferred } = await inferRules(reliedOn(gate, plan), baseFiles);
  const protection = { ...plan.protection, rules: inferred };
  const options = {
    plan: { ...plan, protection },
    store,
    settings: { ...recorded.settings, env, share: recorded.settings.share?.filter((each) => existsSync(each)) },
    sandbox: chooseSandbox(isolationOf(engine, undefined), engine.project.cacheDir, engine.env),
  };
  await requireSandbox(engine, isolationOf(engine, undefined), options.sandbox);
  // Edits to tests are left to the judge, which runs the old ones as they were.
  const rules = { store, guard: guard(protection, baseFiles), withheld: matcher(plan.held_out), failed: [] };
  const { dropped } = await snapshotOf({ base: before, previous: before, left: after }, rules);
  const edited = someOf(dropped.map((each) => each.path));
  if (dropped.length > 0) return failed("rerun", "PROTECTED_EDITS", `the result edits protected files: ${edited}`);

  const released = Array.from(before.diff(after), (change) => change.path).filter(matcher(plan.protection.allow));
  const notes = [
    ...uncommittedNote(store, plan, before),
    ...(leftOut.length > 0
      ? [`The export leaves out the untracked ${someOf(leftOut, 20)}, so the gate runs without`]
      : []),
    ...(released.length > 0
      ? [`The result edits files that the author released with --allow: ${someOf(released)}`]
      : []),
    ...(reviews.length > 0 ? ["Only the exact checks are run again: no reviewer is asked"] : []),
  ];
  await confirm(preview(engine, { plan: options.plan, gate, baseFiles, hints: notes }, options));
  const approver = claim.approval?.decision === "approved" ? claim.approval.by : undefined;
  const approval = { isReviewed: reviews.length > 0 || plan.task_kind !== undefined, approver };
  return withTrial(engine, { ...options, signal, review: false }, (trial) =>
    judgeAgain(trial, after, { ...approval, claimed: claim.improvement }, notes),
  );
}

async function judgeAgain(
  { workspace, judge, measuring }: Trial,
  result: FileTree,
  { isReviewed, approver, claimed }: { isReviewed: boolean; approver?: string; claimed?: Improvement },
  notes: string[],
): Promise<Check> {
  const baseline = await judge(workspace.base);
  const checked = await judge(result, baseline, { examines: true });
  const judgement = measuring ? await measuring((each) => measureAgain(each, result, checked, claimed)) : checked;
  const { verdict, tests, proof, proposals = [], examinations = [] } = judgement;
  const ran = examinations.filter(({ outcome }) => outcome !== "not run").map(({ name }) => name);
  const open = [...proposals, ...examinations.filter(({ outcome }) => outcome === "doubt")].map(describeAt);
  const detail = [
    `on the base: ${baseline.verdict.status}; on the result: ${verdict.summary}`,
    ...describeTests(tests),
    ...describeProof(proof, baseline.verdict.set_aside),
    ...(ran.length > 0 ? [`Examined: ${ran.join(", ")}`] : []),
    ...(open.length > 0 ? [`For a person to accept: ${someOf(open)}`] : []),
    ...notes,
  ].join(". ");
  if (verdict.status !== "pass") return failed("rerun", verdict.status.toUpperCase(), detail);
  // A second opinion would prove nothing about the first. What stands for a review is a person's approval.
  if (open.length === 0 && !isReviewed) return passing("rerun", "PASS", detail);
  return approver === undefined
    ? failed("rerun", "NOT_APPROVED", `${detail}, and no person has approved this result`)
    : passing("rerun", "PASS", `${detail}. The record says that ${approver} approved the result`);
}
