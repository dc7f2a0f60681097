// What has happened in a run, in Markdown, for the next lap's worker and for a person who takes over.

import { inline, shorten, showCount, someOf } from "../../system/format.ts";
import { areUnverified, type Dropped, type Examination, type Proof, type TestSummary } from "../events.ts";
import type { TaskKind } from "../plan.ts";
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
  const describe = ({ number, work, judgement, progressed, revertedTo }: Lap) => {
    const changed = work?.changed.length ? `changed ${someOf(work.changed)}` : "changed nothing";
    const said = judgement
      ? `${judgement.verdict.status}, ${inline(shorten(judgement.verdict.summary, 200))}`
      : "no verdict";
    const notes = work?.turn.outcome === "finished" && work.turn.notes?.trim();
    const cut = work?.turn.outcome === "interrupted" ? `, and was cut short: ${inline(work.turn.reason)}` : "";
    const head = `- Lap ${number} ${changed}${cut}. Gate: ${said}${progressed === false ? " (no progress)" : ""}.${revertedTo === undefined ? "" : ` Put back, to lap ${revertedTo}.`}`;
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
  return Object.entries(TEST_GROUPS).flatMap(([key, title]) =>
    describeGroup(title, tests?.[key as keyof TestSummary], most),
  );
}

function describeGroup(title: string, group: TestSummary["old"] | undefined, most: number): string[] {
  const { count = 0, names = [] } = group ?? {};
  const shown = names.slice(0, most).map(inline);
  const more = count > shown.length ? ` and ${count - shown.length} more` : "";
  return count > 0 ? [`${title}: ${shown.join("; ")}${more}`] : [];
}

/** What a task's tests show, and which checks were left out. */
export const describeProof = (proof: Proof | undefined, setAside: readonly string[] = [], most = 10): string[] => [
  ...describeGroup("Fail without the change", proof?.failing, most),
  ...describeGroup("Do not load without the change", proof?.unloaded, most),
  ...describeGroup("New, but pass without the change too", proof?.passing, most),
  ...(proof?.old === undefined ? [] : [`Old tests that pass as they were written: ${showCount(proof.old)}`]),
  ...describeGroup("Checks that failed at lap 0, set aside", { count: setAside.length, names: [...setAside] }, most),
];

/** A proposal or a doubt on one line. */
export const describeAt = ({ file, line, reason = "" }: Pick<Examination, "file" | "line" | "reason">): string =>
  inline(`${file ? `${[file, line].filter(Boolean).join(":")}: ` : ""}${reason}`);

export const doubtsTitle = (doubts: readonly Partial<Examination>[] | undefined): string =>
  areUnverified(doubts) ? "Changes that the gate cannot verify" : "Doubts about the pass";

export const proposalsTitle = (kind: TaskKind | undefined): string =>
  kind ? "Changes to old tests and to the checks" : "Changes to old tests";
