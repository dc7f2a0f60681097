import { lastJudgement, type RunState, reasonsToAsk } from "@bounded-loops/core/internal/model";
import { Facts } from "../parts/blocks.tsx";
import { rowsForAPerson, testRows } from "./evidence.tsx";
import { VerdictView } from "./verdict.tsx";

/** What a person is shown when a loop's work waits for approval. */
export function WorkToApprove({ state }: { state: RunState }) {
  const judgement = lastJudgement(state);
  return (
    <Facts
      rows={[
        ["Verdict", <VerdictView verdict={judgement?.verdict} isOpinion={judgement?.review !== undefined} />],
        ["Snapshot", <code>{state.tree.slice(0, 12)}</code>],
        ["Why it needs approval", reasonsToAsk(state).join("; ")],
        ...rowsForAPerson(state),
        ...testRows(judgement?.tests),
        ["After approval", state.plan.contract?.after_approval.join("; ")],
      ]}
    />
  );
}
