import { keepText } from "../../ledger/blobs.ts";
import type { EventOf } from "../../model/events.ts";
import { excerpt, steadyFailure } from "../../model/failure.ts";
import type { Judgement } from "../../model/judgement.ts";
import type { Verdict } from "../../model/verdict.ts";
import { forTheRecord } from "../../model/weigh.ts";
import { shorten } from "../../system/format.ts";
import type { Redact } from "../../system/redact.ts";
import { sha256 } from "../../system/sha256.ts";

const MOST_FINDINGS = 200;
const MOST_OUTPUT_CHARS = 1024 * 1024;

/** A verdict with no secrets in it, and of a size that a ledger can hold, whatever a plugin returned. */
export function cleanVerdict(verdict: Verdict, clean: Redact, mostFindings = Number.POSITIVE_INFINITY): Verdict {
  const short = (text: string) => shorten(clean(text), 2000);
  const shared = {
    summary: short(verdict.summary),
    output: verdict.output && clean(verdict.output.slice(-MOST_OUTPUT_CHARS)),
  };
  if (verdict.status !== "fail") return { ...verdict, ...shared };
  const findings = verdict.findings
    .slice(0, mostFindings)
    .map((each) => ({ ...each, id: short(each.id), message: short(each.message) }));
  return { ...verdict, ...shared, findings };
}

export function cleanReview(review: Judgement["review"], clean: Redact): Judgement["review"] {
  const short = (text: string) => shorten(clean(text), 2000);
  return review && { ...review, exact: short(review.exact), doubt: review.doubt && short(review.doubt) };
}

/** The parts of a `lap.judged` event that come from a judgement. */
export function recordJudgement(
  runDir: string,
  judgement: Judgement,
  clean: Redact,
): Pick<EventOf<"lap.judged">, "verdict" | "output" | "held_out" | "failure" | "review" | "needs"> {
  const verdict = cleanVerdict(forTheRecord(judgement.verdict), clean, MOST_FINDINGS);
  const brief = (full: Verdict) => ({ ...full, output: full.output && excerpt(full.output) });
  const shown = brief(verdict);
  const steady = steadyFailure(judgement.verdict);
  return {
    verdict: shown,
    output: verdict.output && verdict.output !== shown.output ? keepText(runDir, verdict.output) : undefined,
    held_out: judgement.heldOut && brief(cleanVerdict(forTheRecord(judgement.heldOut), clean, MOST_FINDINGS)),
    failure: steady && sha256(steady).slice(0, 32),
    review: cleanReview(judgement.review, clean),
    needs: judgement.needs,
  };
}
