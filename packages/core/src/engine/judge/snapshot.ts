// Judges a worker's snapshot: the failing tests, then the whole suite, the old tests in their old form, and the pass itself.

import { assess, type Report } from "../../model/assess.ts";
import type { Judgement } from "../../model/judgement.ts";
import { type NamedTest, passesIn, showsAll, union, without } from "../../model/outcomes.ts";
import type { Verdict } from "../../model/verdict.ts";
import { recordedBase } from "../../workspace/tree/recorded.ts";
import { fail } from "../check/check.ts";
import { examine } from "../examine/examine.ts";
import type { Pass } from "../examine/pass.ts";
import { checkLaterSteps } from "./later-steps.ts";
import { type Proved, proveChange } from "./proof.ts";
import type { SnapshotRequest } from "./request.ts";
import { passingOnRetry, runWhole } from "./retries.ts";
import { judgeOldTests, testEditsOf } from "./test-edits.ts";

export async function judgeSnapshot(request: SnapshotRequest): Promise<Judgement> {
  const { baseline, previous, workspace, snapshot, known, signal } = request;
  const targets = without(baseline.failing ?? [], known);
  const flaky = new Set(previous?.tests?.flaky.names);
  const assessed = (report: Report) => assess(baseline, { known, flaky: [...flaky], ...report });

  const narrowed = await runFailingTests(request, targets, flaky);
  if (narrowed?.failing.length) {
    const judgement = assessed({ verdict: narrowed.verdict, narrowed: true });
    if (request.acceptsNarrowed?.(judgement)) return judgement;
  }

  const edits = await testEditsOf(workspace, snapshot, baseline);
  const whole = await runWhole({ ...request, isOwn: edits.isOwn });
  if (whole.needs) return whole;
  for (const { name } of [...whole.flaky, ...(narrowed?.failing ?? []).filter(passesIn(whole.verdict))])
    flaky.add(name);
  const report = { verdict: whole.verdict, passedElsewhere: whole.flaky, leniency: edits.leniency };
  const judgement = assessed(report);
  if (judgement.verdict.status !== "pass" || signal.aborted) return judgement;

  const later = await checkLaterSteps(request, whole.verdict, narrowed?.verdict);
  if (later.failure) return { ...judgement, verdict: later.failure };

  const old = await judgeOldTests(request, edits, [...known, ...whole.flaky], whole.verdict);
  if ("verdict" in old) return { ...judgement, verdict: old.verdict, failing: old.failing, tests: old.tests };
  const proposals = old.proposals.length > 0 ? old.proposals : undefined;
  if (!request.examines) return { ...judgement, proposals };

  const passed = narrowed && narrowed.failing.length === 0 ? narrowed.verdict : undefined;
  const runs = request.runs.withShortTimeout();
  const pass = { ...request, runs, verdict: whole.verdict, narrowed: passed, targets, flaky, retried: whole.flaky };
  const proved =
    workspace.plan.task_kind &&
    (await proveChange({ ...request, runs }, edits, { result: whole.verdict, old: old.oldRun }));
  const found = await examine(proved ? againstOwnTests(pass, proved) : pass);
  const examinations = later.doubt ? [later.doubt, ...(found ?? [])] : found;
  const cheat = examinations?.find(({ outcome }) => outcome === "failed");
  if (!cheat) return { ...assessed(report), proof: proved?.proof, proposals, examinations };
  const verdict = fail(cheat.name, `the checks pass, but ${cheat.reason}`);
  return { ...assessed(report), verdict: { ...verdict, counts: judgement.verdict.counts }, examinations };
}

/** A task's pass is examined as if its tests had been there, and failing, at lap 0. */
function againstOwnTests(pass: Pass, { tree, before, targets }: Proved): Pass {
  const { store, guard, plan, subfolder } = pass.workspace;
  const workspace = { store, guard, plan, subfolder, baseFiles: recordedBase(store, plan, tree) };
  return { ...pass, workspace, baseline: before, targets, narrowed: undefined };
}

/** Undefined if the whole suite has to run instead. A test that passes on a retry is added to `flaky`. */
async function runFailingTests(
  { previous, known, runs, snapshot }: SnapshotRequest,
  targets: NamedTest[],
  flaky: Set<string>,
): Promise<{ verdict: Verdict; failing: NamedTest[] } | undefined> {
  const isSteady = ({ name }: NamedTest) => !flaky.has(name);
  const lastFailing = without(previous?.failing ?? [], known).filter(isSteady);
  if (lastFailing.length === 0) return undefined;
  const wanted = union(targets.filter(isSteady), lastFailing);
  const verdict = await runs.only(snapshot, wanted);
  if (!verdict || verdict.status === "error" || !showsAll(verdict, wanted)) return undefined;

  const failing = without(wanted, wanted.filter(passesIn(verdict)));
  // The first time that a change fixes only some, the others may have failed at lap 0 by chance.
  const isFirstFix = failing.length < wanted.length && !previous?.tests?.fixed.count;
  for (const { name } of isFirstFix ? await passingOnRetry(runs, snapshot, failing) : []) flaky.add(name);
  return { verdict, failing: failing.filter(isSteady) };
}
