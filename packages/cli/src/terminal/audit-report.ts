import { type AuditReport, showFinding } from "@bounded-loops/core/internal/model";
import { type Line, oneLine, styled } from "./print.ts";

const MAX_FINDINGS = 20;

export function describeAudit({ cells, findings, dissent, blocked }: AuditReport): Line[] {
  const more = findings.length - MAX_FINDINGS;
  const lines: Line[] = [
    ...cells.map(({ name, mandatory, reviews }) => {
      const by = reviews.map(({ node }) => node).join(", ");
      return oneLine(`${name}${mandatory ? "" : " (optional)"}: ${by ? `covered by ${by}` : "not covered"}`);
    }),
    ...findings.slice(0, MAX_FINDINGS).map((finding) => oneLine(`${finding.node} found ${showFinding(finding)}`)),
    ...(more > 0 ? [`${more} more findings; --json lists them all`] : []),
    ...dissent.map(({ cell, reviews }) => {
      const views = reviews.map(({ node, worst }) => `${node} found ${worst ?? "nothing"}`).join(", ");
      return styled("yellow", oneLine(`dissent${cell ? ` on ${cell}` : ""}: ${views}`));
    }),
  ];
  if (lines.length === 0) return [];
  return [
    `audit     : ${blocked ? "BLOCKS effects and DONE" : "does not block"}`,
    ...lines.map((line) => ["  ", line].flat()),
  ];
}
