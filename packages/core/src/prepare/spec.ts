import { alwaysAsks } from "../model/approval.ts";
import type { Contract } from "../model/contract.ts";
import { usualBounds } from "../model/default-cap.ts";
import type { LoopSpec } from "../model/text/spec-page.ts";
import type { Linted } from "./lint.ts";
import { classOf } from "./package/contract-rules.ts";

/** What `bl spec` says of a package. */
export function specOf({ loop, bounds, needsApproval, gate, reviewers }: Linted): LoopSpec {
  const hasAllowlist = loop.egress ? loop.egress === "allowlist" : Boolean(loop.allow_hosts?.length);
  const contract: Contract = loop.contract ?? {
    class: classOf(gate),
    outcome: loop.description,
    source_of_truth: [],
    scope: [],
    authority: { network: hasAllowlist ? (loop.allow_hosts ?? []) : "open" },
    human_review: [],
    after_approval: [],
  };
  return {
    name: loop.name,
    declared: loop.contract !== undefined,
    contract: { ...contract, scope: [...contract.scope, ...loop.scope] },
    gate: gate.made.label,
    criteria: gate.reviews.flatMap(({ review }) => review.criteria ?? []),
    reviewers: reviewers.map(({ made }) => made.label),
    forbid: loop.forbid,
    bounds: usualBounds(bounds),
    needs_approval: needsApproval || alwaysAsks(contract, reviewers),
  };
}
