import { someOf } from "../system/format.ts";
import { type Contract, lowConfidence } from "./contract.ts";
import { lastJudgement, type RunState } from "./state.ts";

/** Whether every pass will wait for a person, whatever the work turns out to be. */
export const alwaysAsks = (contract: Contract | undefined, reviewers: readonly unknown[]): boolean =>
  [reviewers, contract?.human_review, contract?.after_approval].some((some) => some?.length);

/** Why the latest snapshot, having passed every exact check, still needs approval. Empty if it does not. */
export function reasonsToAsk(state: RunState): string[] {
  const { plan, laps } = state;
  const { contract } = plan;
  const review = lastJudgement(state)?.review;
  const deleted = contract ? state.net.deleted : [];
  return [
    (review || plan.reviewers?.length) && (review?.doubt ?? "it was judged by a model"),
    contract?.human_review.length && `left to you: ${contract.human_review.join("; ")}`,
    contract?.after_approval.length && `yours to do afterwards: ${contract.after_approval.join("; ")}`,
    deleted.length > 0 && `it deletes ${someOf(deleted)}`,
    lowConfidence(contract, laps.at(-1)?.work?.turn),
  ].filter((reason) => typeof reason === "string");
}
