// The form of an auditor's reply: how it is asked for, read and judged.
import { AuditCell, type AuditReview, isBlocking, Severity, someOf } from "@bounded-loops/core/internal/model";
import * as z from "zod";
import { gateOnReply, jsonIn, rejected } from "./reply-gate.ts";

const MAX_FINDINGS = 200;

const cellName = z.string().trim().toLowerCase().normalize();
const Reply = z.object({
  covered: z.array(cellName).default([]),
  findings: z.array(
    z.object({
      severity: z.string().trim().toUpperCase().pipe(Severity),
      cell: cellName.nullish(),
      summary: z.string().trim().catch(""),
    }),
  ),
});

export function reviewForm(cells: AuditCell[]): string {
  const names = cells.map(({ name }) => name).join(", ");
  const [covered, cell] = names ? ['"covered": [ASPECT, ...], ', '"cell": ASPECT, '] : ["", ""];
  return [
    names && `Examine these aspects, and list under "covered" only those that you did examine: ${names}.`,
    "Reply with one JSON object and nothing else:",
    `{${covered}"findings": [{${cell}"severity": SEVERITY, "summary": WHAT IS WRONG AND WHERE}, ...]}`,
    'SEVERITY is "S0" if it would do serious harm, "S1" if it must be fixed before release, "S2" if it should be fixed, or "S3" for a remark. With nothing to report, "findings" is [].',
  ]
    .filter(Boolean)
    .join("\n");
}

/** Undefined if the reply is not in the form. A reviewer covers only cells that it was given. */
export function readReview(reply: string, cells: AuditCell[]): Omit<AuditReview, "reviewer"> | undefined {
  const { data } = Reply.safeParse(jsonIn(reply));
  if (!data) return undefined;
  const findings = data.findings
    .map(({ severity, cell, summary }) => ({
      severity,
      cell: cell?.slice(0, 100) || null,
      summary: summary.slice(0, 1000),
    }))
    .sort((a, b) => a.severity.localeCompare(b.severity));
  const looked = new Set([...data.covered, ...findings.map(({ cell }) => cell)]);
  const covered = cells.map(({ name }) => name).filter((name) => looked.has(name));
  return { covered, findings: findings.slice(0, MAX_FINDINGS) };
}

export const reviewGate = gateOnReply({
  description: "Passes a review that can be read, and that covers what it must.",
  options: z.object({ cells: z.array(AuditCell) }),
  label: ({ cells }) =>
    `the review ${cells.length > 0 ? `covers ${someOf(cells.map(({ name }) => name))}` : "can be read"}; an S0 or S1 finding fails the node`,
  judge(reply, { cells }) {
    const review = readReview(reply, cells);
    if (!review) {
      // Prose that may hold a finding must not go by as if it held none.
      const isPlainProse = cells.length === 0 && !/\bS[01]\b|"(findings|severity)"/i.test(reply);
      return isPlainProse
        ? { status: "pass", summary: "the review is prose" }
        : rejected("the review is not the JSON object that was asked for");
    }
    const missing = cells.filter(({ name, mandatory }) => mandatory && !review.covered.includes(name));
    // A rejected review is requested again, and a blocking finding must not be lost that way.
    if (missing.length > 0 && !review.findings.some(isBlocking))
      return rejected(`the review does not cover ${someOf(missing.map(({ name }) => name))}`);
    return { status: "pass", summary: "the review is in the form asked for" };
  },
});
