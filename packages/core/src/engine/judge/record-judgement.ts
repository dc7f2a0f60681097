import * as z from "zod";
import { keepText, readText } from "../../ledger/blobs.ts";
import type { EventOf } from "../../model/events.ts";
import { excerpt, steadyFailure, steadyTestFailure } from "../../model/failure.ts";
import type { Judgement } from "../../model/judgement.ts";
import { NamedTest } from "../../model/outcomes.ts";
import type { RecordedJudgement } from "../../model/state.ts";
import { timingsIn } from "../../model/trend.ts";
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

const MOST_PROPOSALS = 100;

type Details = Pick<Judgement, "narrowed" | "failing" | "tests" | "proof" | "proposals" | "examinations">;

/** What a judgement says of single tests and of its pass, with no secrets in it. */
export function cleanDetails(judgement: Judgement, clean: Redact): Details {
  const { narrowed, failing, tests, proof, proposals, examinations } = judgement;
  const details = { narrowed, failing, tests, proof, proposals: proposals?.slice(0, MOST_PROPOSALS), examinations };
  return JSON.parse(
    JSON.stringify(details, (_, value) => (typeof value === "string" ? shorten(clean(value), 2000) : value)),
  );
}

export function digestsOf({ verdict, failing = [] }: Judgement): Pick<RecordedJudgement, "failure" | "test_failure"> {
  const digest = (text: string | undefined) => text && sha256(text).slice(0, 32);
  return { failure: digest(steadyFailure(verdict)), test_failure: digest(steadyTestFailure(verdict, failing)) };
}

/** The part of a recorded judgement that later ones build on. */
export function restoreJudgement(runDir: string, { verdict, held_out, failing, tests }: RecordedJudgement): Judgement {
  const listed = failing === undefined ? undefined : z.array(NamedTest).parse(JSON.parse(readText(runDir, failing)));
  return { verdict, heldOut: held_out, failing: listed, tests };
}

/** The parts of a `lap.judged` event that come from a judgement. */
export function recordJudgement(
  runDir: string,
  judgement: Judgement,
  clean: Redact,
): Omit<EventOf<"lap.judged">, "type" | "ts" | "clock_ms" | "lap" | "tree" | "duration_ms"> {
  const verdict = cleanVerdict(judgement.verdict, clean, MOST_FINDINGS);
  const brief = (full: Verdict) => forTheRecord({ ...full, output: full.output && excerpt(full.output) });
  const shown = brief(verdict);
  const { noise } = judgement;
  const { failing, ...details } = cleanDetails(judgement, clean);
  return {
    verdict: shown,
    output: verdict.output && verdict.output !== shown.output ? keepText(runDir, verdict.output) : undefined,
    held_out: judgement.heldOut && brief(cleanVerdict(judgement.heldOut, clean, MOST_FINDINGS)),
    ...digestsOf(judgement),
    ...details,
    timings: judgement.comparison ? undefined : timingsIn(verdict),
    noise: noise && { ...noise, output: noise.output && clean(noise.output) },
    comparison: judgement.comparison,
    failing: failing && keepText(runDir, JSON.stringify(failing)),
    review: cleanReview(judgement.review, clean),
    needs: judgement.needs,
  };
}
