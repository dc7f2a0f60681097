// What has happened in a run, in Markdown, for the next lap's worker and for a person who takes over.

import { inline, shorten, someOf } from "../../system/format.ts";
import type { Dropped, Examination, TestSummary } from "../events.ts";
import type { Lap } from "../state.ts";
import type { Verdict } from "../verdict.ts";
import { fenced } from "./markdown.ts";

const MOST_LISTED = 30;

export function describeVerdict(verdict: Verdict): string {
  const findings = verdict.status === "fail" ? verdict.findings : [];
  const items = findings.slice(0, MOST_LISTED).map(({ file, line, message }) => {
    const location = [file, line].filter(Boolean).join(":");
    return `- ${location && `${inline(location)}: `}${message.replace(/\r\n?|\n/g, "\n  > ")}`;
  });
  if (findings.length > MOST_LISTED) items.push(`- and ${findings.length - MOST_LISTED} more`);
  const output = verdict.output?.trim() && fenced(verdict.output);
  return [`${verdict.status.toUpperCase()}: ${inline(verdict.summary)}`, items.join("\n"), output]
    .filter(Boolean)
    .join("\n\n");
}

export const describeDropped = (dropped: readonly Dropped[]): string =>
  dropped
    .slice(0, MOST_LISTED)
    .map(({ path, why }) => inline(`- ${path}: ${why}`))
    .join("\n");

/** What each lap changed, what the gate said, and the worker's own notes. */
export function describeLaps(laps: readonly Lap[]): string {
  const describe = ({ number, work, judgement, progressed }: Lap) => {
    const changed = work?.changed.length ? `changed ${someOf(work.changed)}` : "changed nothing";
    const said = judgement
      ? `${judgement.verdict.status}, ${inline(shorten(judgement.verdict.summary, 200))}`
      : "no verdict";
    const notes = work?.turn.outcome === "finished" && work.turn.notes?.trim();
    const cut = work?.turn.outcome === "interrupted" ? `, and was cut short: ${inline(work.turn.reason)}` : "";
    const head = `- Lap ${number} ${changed}${cut}. Gate: ${said}${progressed === false ? " (no progress)" : ""}.`;
    return notes ? `${head} The worker's notes, unverified:\n${notes.replace(/^/gm, "  > ")}` : head;
  };
  return laps.map(describe).join("\n");
}

export const TEST_GROUPS = {
  fixed: "Failed at lap 0, now pass",
  old: "Failed at lap 0, still fail",
  new: "New failures",
  known: "Known failures, set aside",
  flaky: "Flaky",
} as const;

/** A line for each group of tests that has any. */
export function describeTests(tests: TestSummary | undefined, most = 10): string[] {
  return Object.entries(TEST_GROUPS).flatMap(([key, title]) => {
    const { count = 0, names = [] } = tests?.[key as keyof TestSummary] ?? {};
    const shown = names.slice(0, most).map(inline);
    const more = count > shown.length ? ` and ${count - shown.length} more` : "";
    return count > 0 ? `${title}: ${shown.join("; ")}${more}` : [];
  });
}

/** A proposal or a doubt on one line. */
export const describeAt = ({ file, line, reason = "" }: Pick<Examination, "file" | "line" | "reason">): string =>
  inline(`${file ? `${[file, line].filter(Boolean).join(":")}: ` : ""}${reason}`);
