// What a graph's reviewers have said, taken together. No reviewer can outvote another's finding.
import * as z from "zod";
import { inline, shorten, someOf } from "../../system/format.ts";
import type { NodeState } from "./state.ts";

/** From the most severe to the least. */
export const Severity = z.enum(["S0", "S1", "S2", "S3"]);
export type Severity = z.infer<typeof Severity>;

/** One thing that an audit plan wants looked at, such as security. */
export const AuditCell = z.object({ name: z.string(), mandatory: z.boolean() });
export type AuditCell = z.infer<typeof AuditCell>;

export const AuditFinding = z.object({ severity: Severity, cell: z.string().nullable(), summary: z.string() });
export type AuditFinding = z.infer<typeof AuditFinding>;

export const AuditReview = z.object({
  reviewer: z.string(),
  covered: z.array(z.string()),
  findings: z.array(AuditFinding),
});
export type AuditReview = z.infer<typeof AuditReview>;

export const isBlocking = ({ severity }: AuditFinding): boolean => severity === "S0" || severity === "S1";

export const showFinding = ({ severity, cell, summary }: AuditFinding): string =>
  inline(`${severity}${cell ? ` in ${cell}` : ""}: ${shorten(summary, 300)}`);

/** The most severe finding of one reviewer in a cell. Null if there is none. */
type View = { node: string; reviewer: string; worst: Severity | null };

export interface AuditReport {
  cells: (AuditCell & { reviews: View[] })[];
  findings: (AuditFinding & { node: string; reviewer: string })[];
  /** Where reviewers differ. With no plan there are no cells, and `cell` is null. */
  dissent: { cell: string | null; reviews: View[] }[];
  /** Why the audit blocks effects and DONE. Null if it does not. */
  blocked: string | null;
}

/** Null if none of these nodes is an audit. */
export function auditOf(nodes: Iterable<NodeState>): AuditReport | null {
  const audits = [...nodes].flatMap(({ node, outcome }) => (node.kind === "audit" ? { node, outcome } : []));
  if (audits.length === 0) return null;
  const reviews = audits.flatMap(({ node, outcome }) => (outcome?.review ? { node, ...outcome.review } : []));
  const viewsOn = (cell: string | null): View[] =>
    reviews
      .filter(({ covered }) => cell === null || covered.includes(cell))
      .map(({ node, reviewer, findings }) => {
        const found = findings.filter((finding) => cell === null || finding.cell === cell);
        return { node: node.id, reviewer, worst: found.map(({ severity }) => severity).sort()[0] ?? null };
      });

  const planned = new Map(audits.flatMap(({ node }) => node.cells.map((cell) => [cell.name, cell] as const)));
  const cells = Array.from(planned.values(), (cell) => ({ ...cell, reviews: viewsOn(cell.name) }));
  const findings = reviews
    .flatMap(({ node, reviewer, findings }) => findings.map((finding) => ({ ...finding, node: node.id, reviewer })))
    .sort((a, b) => a.severity.localeCompare(b.severity));
  const dissent = (cells.length > 0 ? [...planned.keys()] : [null])
    .map((cell) => ({ cell, reviews: viewsOn(cell) }))
    .filter((each) => new Set(each.reviews.map(({ worst }) => worst)).size > 1);

  const open = findings.find(isBlocking);
  const missing = cells.filter((cell) => cell.mandatory && cell.reviews.length === 0).map(({ name }) => name);
  const uncovered = missing.length > 0 ? `no review covers ${someOf(missing)}` : null;
  return { cells, findings, dissent, blocked: open ? `${open.node} found ${showFinding(open)}` : uncovered };
}
