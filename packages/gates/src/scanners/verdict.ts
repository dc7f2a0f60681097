import type { Finding, Verdict } from "@bounded-loops/core";
import { oneLine } from "@bounded-loops/kit";
import { CannotJudge, type Hit } from "./scanner.ts";

/** A tool's output, cut to fit a message. */
export const excerpt = (text: string) => oneLine(text).slice(0, 400);

export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Ids leave out the line, so that they survive edits above it. */
export function failure(tool: string, hits: Hit[]): Verdict {
  const seen = new Map<string, number>();
  const findings = hits.map(({ rule, file, line, subject, message }): Finding => {
    const id = [tool, rule, file, subject].filter(Boolean).join(":");
    const nth = (seen.get(id) ?? 0) + 1;
    seen.set(id, nth);
    return { id: nth > 1 ? `${id}#${nth}` : id, file, line: line || undefined, message: excerpt(message) };
  });
  return { status: "fail", summary: `${tool}: ${counted(findings.length, "finding")}`, findings };
}

export function errorOf(thrown: unknown): Verdict {
  if (thrown instanceof CannotJudge) return { status: "error", summary: thrown.message, output: thrown.output };
  throw thrown;
}

export const tampered = (file: string): Hit => ({
  rule: "tampered",
  file,
  subject: "",
  message: "Undo your change to this file. It is part of the check.",
});
