// A row for each lap of a receipt: what it read, what the worker meant, what changed, and what came of it.
import type { Ending } from "../../model/events.ts";
import type { Lap, RecordedJudgement, RunState } from "../../model/state.ts";
import { shorten } from "../../system/format.ts";
import type { LapRow, Said } from "./statement-schema.ts";

/** Free text as the receipt may hold it: itself, or a mark where the receipt is redacted. */
export type Told = (text: string, instead?: string) => string;

const MOST_DETAIL = 3;
const MOST_REASONS = 40;
const STATED_ERRORS = /(?<![\w.,:])(\d{1,9}) (?:previous )?errors?\b/g;

export function saidBy(
  verdict: RecordedJudgement["verdict"] | undefined,
  told: Told,
  review?: RecordedJudgement["review"],
): Said | null {
  if (!verdict) return null;
  const findings = verdict.status === "fail" ? verdict.findings : [];
  const lines = (verdict.output ?? "").split("\n").filter((line) => line.trim());
  const faults =
    findings.length > 0 ? findings.slice(0, MOST_DETAIL).map(({ message }) => message) : lines.slice(-MOST_DETAIL);
  const reasons = review ? lines.slice(0, MOST_REASONS) : [];
  const detail = verdict.status === "pass" ? reasons : faults;
  const stated = verdict.status === "fail" && [...lines.join("\n").matchAll(STATED_ERRORS)].at(-1);
  return {
    status: verdict.status,
    summary: told(verdict.summary),
    counts: (verdict.counts ?? []).map(({ source, total, failed, skipped }) => ({
      source: told(source),
      total,
      failed,
      skipped,
    })),
    findings: findings.length,
    errors: stated ? Number(stated[1]) : undefined,
    detail: detail.map((text) => told(shorten(text, 400))),
    review: review && { ...review, exact: told(review.exact), doubt: review.doubt && told(review.doubt) },
  };
}

export function lapRows({ laps }: RunState, ending: Ending, told: Told): LapRow[] {
  return laps.map((lap) => {
    const { number, read, work, judgement } = lap;
    const turn = work?.turn.outcome === "finished" ? work.turn : undefined;
    const hypothesis = turn?.hypothesis ?? turn?.notes;
    return {
      lap: number,
      read: { tree: read.tree, sources: read.sources.flatMap(({ digest }) => digest ?? []) },
      hypothesis: hypothesis ? told(shorten(hypothesis, 300)) : null,
      claimed_done: turn?.claimed_done ?? false,
      changed: (work?.changed ?? []).map((path) => told(path)),
      dropped: work?.dropped.length ?? 0,
      spend: work?.spend ?? null,
      verdict: saidBy(judgement?.verdict, told, judgement?.review),
      decision: lap === laps.at(-1) ? ending.cause : wentOn(lap),
    };
  });
}

function wentOn({ judgement, progressed }: Lap): string {
  if (judgement?.examinations?.some(({ outcome }) => outcome === "doubt")) return "doubted";
  if (judgement?.verdict.status === "pass" || judgement?.review?.doubt) return "sent_back";
  return progressed === false ? "retry" : "continue";
}
