// One loop's work as a person judges it: the evidence, beside the change.
import {
  describeImprovement,
  doubtsTitle,
  improvementOf,
  isUnproven,
  lastJudgement,
  latestTests,
  proposalsTitle,
  type RunState,
  reasonsToAsk,
  showCount,
} from "@bounded-loops/core/internal/model";
import { pairOf } from "../../view-model/pairs.ts";
import { Diff } from "../loop/diff.tsx";
import { listOf, TestNames, testRows } from "../loop/evidence.tsx";
import { VerdictView } from "../loop/verdict.tsx";
import { type FactRows, Facts } from "../parts/blocks.tsx";
import type { IconName } from "../parts/icon.tsx";

export function Work({ loop }: { loop: RunState }) {
  const pair = pairOf(loop.plan.base, loop.tree);
  const proposed = lastJudgement(loop)?.proposals?.flatMap(({ file }) => file || []);
  return (
    <div class="work">
      <Facts rows={evidenceOf(loop)} />
      <div>{pair ? <Diff pair={pair} first={proposed} /> : <p class="card blank">It changed nothing.</p>}</div>
    </div>
  );
}

function evidenceOf(loop: RunState): FactRows {
  const { plan, baseline, doubts, summary, ending } = loop;
  const judgement = lastJudgement(loop);
  const { proof, proposals, examinations = [] } = judgement ?? {};
  const isDoubted = examinations.some(({ outcome }) => outcome === "doubt");
  const tests = (group: { count: number; names: string[] } | undefined, mark: IconName) =>
    group?.count ? <TestNames {...group} mark={mark} /> : null;
  const improvement = improvementOf(loop);
  const setAside = baseline?.verdict.set_aside ?? [];
  // A reason that quotes a doubt would only repeat the list above it.
  const reasons = reasonsToAsk(loop).filter(
    (each) => !doubts?.all.some(({ reason }) => reason && each.endsWith(reason)),
  );
  const hidden = plan.held_out.map((glob) => glob.replace(/^\//, "")).join(", ");
  return [
    [proposalsTitle(plan.task_kind), listOf(proposals)],
    [isDoubted ? doubtsTitle(doubts?.all) : "Doubts about an earlier pass", listOf(doubts?.all)],
    ["The pass was not earned", listOf(examinations.filter(({ outcome }) => outcome === "failed"))],
    ["Why it needs a person", ending?.cause === "approval" && reasons.join("; ")],
    ["The number, from the base to the result", improvement && describeImprovement(improvement)],
    [
      improvement ? `Checks and gain at lap ${improvement.best_lap}` : plan.task_kind ? "Checks" : "Gate",
      <div class="stack close">
        <code>{plan.gate.label}</code>
        <VerdictView verdict={judgement?.verdict} isOpinion={judgement?.review !== undefined} />
      </div>,
    ],
    [
      "Proof",
      judgement && isUnproven(plan, judgement) && <span class="warn">None: no test fails without the change</span>,
    ],
    ["Fail without the change", tests(proof?.failing, "unjudged")],
    ["Do not load without the change", tests(proof?.unloaded, "unjudged")],
    ["New, but pass without the change too", tests(proof?.passing, "skipped")],
    ["Old tests that pass as they were written", proof?.old !== undefined && showCount(proof.old)],
    ...testRows(latestTests(loop)),
    ["Checks that failed at lap 0, set aside", tests({ count: setAside.length, names: setAside }, "skipped")],
    ["Hidden from the worker", plan.task_kind === "implement" && (hidden || "no test")],
    ["With the held-out files", judgement?.held_out && <VerdictView verdict={judgement.held_out} isOpinion={false} />],
    ["Yours to do afterwards", plan.contract?.after_approval.join("; ")],
    ["The worker's summary (unverified)", summary && <blockquote>{summary.trim()}</blockquote>],
  ];
}
