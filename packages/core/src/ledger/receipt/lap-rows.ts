// A row for each lap of a receipt: what it read, what the worker intended, what changed, and the result.
import type { Ending } from "../../model/events.ts";
import type { Lap, RecordedJudgement, RunState } from "../../model/state.ts";
import { shorten } from "../../system/format.ts";
import type { LapRow, VerdictSummary } from "./statement-schema.ts";

/** Free text as the receipt may hold it: itself, or a placeholder if the receipt is redacted. */
export type Redactor = (text: string, instead?: string) => string;

const MOST_DETAIL = 3;
const MOST_REASONS = 40;
const STATED_ERRORS = /(?<![\w.,:])(\d{1,9}) (?:previous )?errors?\b/g;

export function verdictSummaryOf(
  verdict: RecordedJudgement["verdict"] | undefined,
  redact: Redactor,
  review?: RecordedJudgement["review"],
): VerdictSummary | null {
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
    summary: redact(verdict.summary),
    counts: (verdict.counts ?? []).map(({ source, total, failed, skipped }) => ({
      source: redact(source),
      total,
      failed,
      skipped,
    })),
    findings: findings.length,
    errors: stated ? Number(stated[1]) : undefined,
    measure: verdict.measure && { value: verdict.measure.value, unit: verdict.measure.unit },
    detail: detail.map((text) => redact(shorten(text, 400))),
    review: review && { ...review, exact: redact(review.exact), doubt: review.doubt && redact(review.doubt) },
  };
}

export function lapRows({ laps, plan }: RunState, ending: Ending, redact: Redactor): LapRow[] {
  return laps.map((lap) => {
    const { number, read, work, judgement } = lap;
    const turn = work?.turn.outcome === "finished" ? work.turn : undefined;
    const hypothesis = turn?.hypothesis ?? turn?.notes;
    return {
      lap: number,
      read: { tree: read.tree, sources: read.sources.flatMap(({ digest }) => digest ?? []) },
      hypothesis: hypothesis ? redact(shorten(hypothesis, 300)) : null,
      claimed_done: turn?.claimed_done ?? false,
      changed: (work?.changed ?? []).map((path) => redact(path)),
      dropped: work?.dropped.length ?? 0,
      spend: work?.spend ?? null,
      verdict: verdictSummaryOf(judgement?.verdict, redact, judgement?.review),
      decision: lap === laps.at(-1) ? ending.cause : decisionAfter(lap, plan),
    };
  });
}

function decisionAfter({ judgement, progressed, revertedTo }: Lap, { measure }: RunState["plan"]): string {
  if (revertedTo !== undefined) return "put_back";
  if (judgement?.examinations?.some(({ outcome }) => outcome === "doubt")) return "doubted";
  if (measure) return "kept";
  if (judgement?.verdict.status === "pass" || judgement?.review?.doubt) return "sent_back";
  return progressed === false ? "retry" : "continue";
}
