import { evidenceFor, releasedBy } from "@bounded-loops/core/internal/model";
import { digestOfJson } from "@bounded-loops/core/internal/system";
import { type Kind, succeeded, type Work } from "./kind.ts";

export const approval: Kind<"approval"> = {
  shape: ({ declared }) => ({ details: { role: declared.required_role ?? null } }),
  async perform(work) {
    const evidence = evidenceOf(work);
    const { decision } = work.standing;
    if (decision?.evidence !== evidence) return { asks: "approval", evidence };
    return { ...succeeded("approved", `approved by ${decision.by}`, { artifacts: work.inputs }), facts: decision };
  },
};

/** The digest of all that a person is shown. A decision on other evidence has lapsed. */
export const evidenceOf = ({ ledger: { state }, node: { id }, tree }: Work): string =>
  digestOfJson([state.id, id, tree, evidenceFor(state, id), releasedBy(state, id)]);
