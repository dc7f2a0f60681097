import { inline, someOf } from "../system/format.ts";
import { type Contract, lowConfidence } from "./contract.ts";
import { isUnproven } from "./proof.ts";
import { lastJudgement, type RunState } from "./state.ts";

/** Whether every pass will wait for a person, whatever the work turns out to be. */
export const alwaysAsks = (contract: Contract | undefined, reviewers: readonly unknown[]): boolean =>
  [reviewers, contract?.human_review, contract?.after_approval].some((some) => some?.length);

/** Whether a person may answer a pass with a note, in place of a decision. */
export function takesNotes(state: RunState): boolean {
  const judgement = lastJudgement(state);
  return Boolean(
    state.plan.task_kind ?? judgement?.review ?? state.plan.contract ?? state.doubts ?? judgement?.proposals,
  );
}

/** Why the latest snapshot, having passed every exact check, still needs approval. Empty if it does not. */
export function reasonsToAsk(state: RunState): string[] {
  const { plan, laps } = state;
  const { contract } = plan;
  const judgement = lastJudgement(state);
  const { review, proposals = [], examinations = [] } = judgement ?? {};
  const changed = someOf([...new Set(proposals.map(({ file }) => file))]);
  const doubt = examinations.find(({ outcome, unverified }) => outcome === "doubt" && !unverified);
  const hasUnverified = examinations.some(({ unverified }) => unverified);
  const deleted = contract ? state.net.deleted : [];
  return [
    judgement && isUnproven(plan, judgement) && "it is unproven, since no test fails without the change",
    hasUnverified && "the gate cannot verify every change",
    state.doubts &&
      (doubt || !hasUnverified) &&
      (doubt ? `the pass is in doubt: ${doubt.reason}` : `the pass of lap ${state.doubts.since} was in doubt`),
    proposals.length > 0 && `it changes old tests${plan.task_kind ? " or the checks" : ""} in ${changed}`,
    (review || plan.reviewers?.length) && (review?.doubt ?? "it was judged by a model"),
    contract?.human_review.length && `left to you: ${contract.human_review.join("; ")}`,
    contract?.after_approval.length && `yours to do afterwards: ${contract.after_approval.join("; ")}`,
    deleted.length > 0 && `it deletes ${someOf(deleted)}`,
    lowConfidence(contract, laps.at(-1)?.work?.turn),
  ].filter((reason) => typeof reason === "string");
}

export const describeRejection = ({ by, reason }: { by: string; reason?: string }): string =>
  `rejected by ${by}${reason ? `: ${inline(reason)}` : ""}`;
