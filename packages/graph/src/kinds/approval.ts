import { effectsBehind, evidenceFor, recordedVerdictOf } from "@bounded-loops/core/internal/model";
import { digestOfJson } from "@bounded-loops/core/internal/system";
import { type AttemptContext, type NodeKind, succeeded } from "./kind.ts";

export const approval: NodeKind<"approval"> = {
  define: ({ declared }) => ({ details: { role: declared.required_role ?? null } }),
  async perform(work) {
    const evidence = evidenceDigest(work);
    const { decision } = work.nodeState;
    if (decision?.evidence !== evidence) return { asks: "approval", evidence };
    return { ...succeeded("approved", `approved by ${decision.by}`, { artifacts: work.inputs }), facts: decision };
  },
};

/** The digest of all that a person is shown. A decision on other evidence no longer applies. */
export const evidenceDigest = ({ ledger: { state }, node: { id }, tree }: AttemptContext): string =>
  digestOfJson([state.id, id, tree, evidenceFor(state, id, recordedVerdictOf), effectsBehind(state, id)]);
