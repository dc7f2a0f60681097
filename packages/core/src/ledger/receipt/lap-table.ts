// The laps of a receipt, as a table.

import { showValue } from "../../model/describe-gain.ts";
import { markdownTable, plain } from "../../model/text/markdown.ts";
import { plural, someOf } from "../../system/format.ts";
import type { LapRow, VerdictSummary } from "./statement-schema.ts";

const DECISIONS: Record<string, string> = {
  continue: "go on",
  retry: "go on, without progress",
  kept: "keep it, and go on",
  put_back: "put it back",
  doubted: "go on, with a doubt",
  sent_back: "a person sent it back",
  passed: "done",
  approval: "ask a person to approve",
  blocked: "ask a person",
  needs_flag: "pause: the gate needs a flag",
  drift: "pause: the source of truth moved",
  limited: "pause for a provider's limit",
  rejected: "a person rejected it",
  stopped: "a person stopped it",
  stall: "halt: no progress",
  unmetered: "halt: unknown spend",
  ...Object.fromEntries(["laps", "time", "tokens", "cost"].map((bound) => [bound, `halt at the bound on ${bound}`])),
};

export const showVerdict = (verdict: VerdictSummary | null): string =>
  verdict ? `${verdict.status}: ${plain(verdict.summary)}` : "no verdict";

/** What a verdict can be measured by, best first. */
const MEASURES: [unit: string, of: (verdict: VerdictSummary) => number | undefined][] = [
  ["points short of the rubric", ({ review }) => review?.shortfall],
  [
    "failing tests",
    ({ counts }) => (counts.length > 0 ? counts.reduce((sum, { failed }) => sum + failed, 0) : undefined),
  ],
  ["errors", ({ status, findings, errors }) => (status === "pass" || findings > 0 ? findings : errors)],
];

/** How far a lap moved, such as "5 → 2 errors". */
export function delta(before: VerdictSummary | null | undefined, after: VerdictSummary | null): string {
  if (!before || !after) return "";
  if (after.review && !before.review) {
    const { shortfall } = after.review;
    return `the exact checks now pass${shortfall ? `; ${plural(shortfall, "point")} short of the rubric` : ""}`;
  }
  if (before.review && !after.review) return "the exact checks no longer pass";
  if (before.measure && after.measure)
    return [before.measure, after.measure].map(({ value, unit }) => plain(showValue(value, unit))).join(" → ");
  for (const [unit, of] of MEASURES) {
    const [from, to] = [of(before), of(after)];
    if (from !== undefined && to !== undefined && (from > 0 || to > 0)) return `${from} → ${to} ${unit}`;
  }
  return `${before.status} → ${after.status}`;
}

/** Under a measure, a verdict says how far the number moved. */
export function lapTable(laps: LapRow[], base: VerdictSummary | null, isMeasured: boolean): string {
  const firstFinding = (verdict: VerdictSummary | null) =>
    verdict?.findings && verdict.detail[0] !== verdict.summary ? verdict.detail.slice(0, 1).map(plain) : [];
  const short = (digest: string) => `\`${digest.slice(0, 8)}\``;
  const rows = laps.map(({ read, verdict, changed, dropped, ...lap }, index) => [
    String(lap.lap),
    `tree ${short(read.tree)}${read.sources.length > 0 ? `, sources ${read.sources.map(short).join(" ")}` : ""}`,
    plain(lap.hypothesis ?? "none stated") + (lap.claimed_done ? "; claimed done" : ""),
    (plain(someOf(changed, 3)) || "nothing") + (dropped > 0 ? `; ${plural(dropped, "edit")} dropped` : ""),
    [showVerdict(verdict), ...firstFinding(verdict)].join(". "),
    isMeasured || laps[index - 1]?.decision === "put_back"
      ? ""
      : delta(index === 0 ? base : laps[index - 1]?.verdict, verdict),
    DECISIONS[lap.decision] ?? "stop on an error",
  ]);
  const head = ["Lap", "State read", "Hypothesis (unverified)", "Change", "Result and evidence", "Delta", "Decision"];
  return rows.length > 0 ? markdownTable(head, rows) : "";
}
