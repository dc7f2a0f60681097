// A join has no work of its own: the scheduler checks its parents, and their trees are merged and gated.
import { latestAttempt, nodeIn, parentsOf, plural } from "@bounded-loops/core/internal/model";
import { refuse } from "../manifest/problem.ts";
import { type AttemptContext, type AttemptResult, type NodeKind, succeeded } from "./kind.ts";

export const join: NodeKind<"join"> = {
  // Behind a router, some parents are meant to be skipped.
  define: ({ declared }, { hasRouter }) => ({
    details: { mode: declared.mode ?? (hasRouter ? "all_selected" : "all_successful") },
  }),
  perform: gather,
};

export const subgraph: NodeKind<"subgraph"> = {
  define({ inner, declared, place }) {
    if (!inner) refuse("package_not_found", place, "was not found", "Name it with graph: PATH.");
    const notes =
      declared.budget.max_attempts > 1 ? ["it is not retried as a whole: its nodes have their own attempts"] : [];
    return { details: { digest: inner.manifest.digest }, notes };
  },
  perform: gather,
};

async function gather({ node, nodeState, ledger, inputs }: AttemptContext): Promise<AttemptResult> {
  const parents = parentsOf(node).map((id) => [id, nodeIn(ledger.state, id).status]);
  const tally = `${parents.filter(([, status]) => status === "SUCCEEDED").length} of ${parents.length} succeeded`;
  const checks = latestAttempt(nodeState)?.merge?.checks.length;
  const result = checks
    ? succeeded("passed", `${tally}, and their merged tree passed ${plural(checks, "gate")}`, { artifacts: inputs })
    : succeeded("completed", tally, { artifacts: inputs });
  return { ...result, facts: { parents: Object.fromEntries(parents) } };
}
