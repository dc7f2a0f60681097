// The reviews that a graph must have before any of its effects: those of its audit plan, and of its own policy.
import { type GraphNode, parentsOf, reach, someOf } from "@bounded-loops/core/internal/model";
import type { SideFiles } from "../connections/side-files.ts";
import { refuse, within } from "../manifest/problem.ts";
import type { Manifest } from "../manifest/read.ts";
import type { Compiled } from "./compile.ts";

export function checkAudits({ policies, place }: Manifest, compiled: Compiled[], plan: SideFiles["auditPlan"]): void {
  const profile = policies.required_audit_profile;
  if (!profile && !plan) return;
  const audits = compiled.flatMap(({ node }) => (node.kind === "audit" ? node : []));
  const required = audits.filter((node) => node.profile === profile).map(({ id }) => id);
  if (profile && required.length === 0)
    refuse(
      "audit",
      within(place, "policies", "required_audit_profile"),
      "is the profile of no node",
      `Add one with kind: audit and audit_profile: ${profile}.`,
    );

  const assigned = audits.filter(({ cells }) => cells.length > 0);
  for (const [index, { name, mandatory }] of plan?.value.mandatory_cells.entries() ?? []) {
    if (!plan || !mandatory || assigned.some(({ cells }) => cells.some((cell) => cell.name === name))) continue;
    const fix =
      audits.length > 0
        ? `Add an assignment whose model_id is the model or the id of an audit node: ${someOf(audits.map(({ id }) => id))}.`
        : "Add a node with kind: audit.";
    refuse("audit", within(plan.place, "mandatory_cells", index), `is missing coverage: no node reviews ${name}`, fix);
  }

  const nodes = new Map<string, GraphNode>(compiled.map(({ node }) => [node.id, node]));
  for (const { node, place: at } of compiled) {
    if (node.fires === null || node.kind === "audit") continue;
    const before = reach(node.id, (id) => parentsOf(nodes.get(id) ?? node));
    const isRequiredMet = !profile || required.some((id) => before.has(id));
    const late = assigned.find(({ id }) => !before.has(id))?.id ?? (isRequiredMet ? undefined : required[0]);
    if (late) refuse("audit", at, `could fire before ${late} has reviewed the work`, `Add ${late} to its needs.`);
  }
}
