// Runs the gate on each case.
import { lstatSync } from "node:fs";
import { checkJob, type Judgement, type Trial, type TrialRequest, tryJob } from "@bounded-loops/core/internal/engine";
import { someOf } from "@bounded-loops/core/internal/model";
import type { Engine, Job } from "@bounded-loops/core/internal/prepare";
import { messageOf } from "@bounded-loops/core/internal/system";
import { summaryWithFinding } from "../audit.ts";
import { startingFrom } from "./jobs.ts";
import type { PlacedCase } from "./place.ts";
import type { JudgedCase } from "./score.ts";

type Judged = Pick<JudgedCase, "answer" | "summary">;

export const answerTo = ({ verdict, review, barredBy }: Pick<Judgement, "verdict" | "review" | "barredBy">): Judged =>
  review?.doubt
    ? { answer: "referred", summary: review.doubt }
    : { answer: barredBy ? "unjudged" : verdict.status, summary: summaryWithFinding(verdict) };

export interface Calibration {
  job: Job;
  cases: PlacedCase[];
  /** Its `turns` are shared by every case's trial, so that the caps hold over all of them. */
  request: TrialRequest & Required<Pick<TrialRequest, "turns">>;
  attempts?: boolean;
  onCase(number: number): void;
}

export async function judgeCases(engine: Engine, calibration: Calibration): Promise<JudgedCase[]> {
  const { job, request, attempts } = calibration;
  if (!attempts) {
    return inTurn(calibration, async (each) => answerTo(await checkJob(engine, startingFrom(job, each), request)));
  }
  // Laps are compared with the exact checks on the base, so no reviewer is paid to read that.
  const baseline = await checkJob(engine, job, { ...request, review: false });
  const { status, summary } = baseline.verdict;
  if (status === "error") throw new Error(`the gate could not judge the loop's own files: ${summary}`);
  return tryJob(engine, job, request, (trial) => inTurn(calibration, (each) => judgeAttempt(trial, baseline, each)));
}

/** A cap, a provider's limit or a stop leaves the rest unjudged, and keeps the answers that were paid for. */
async function inTurn({ cases, request, onCase }: Calibration, judge: (each: PlacedCase) => Promise<Judged>) {
  const samples: JudgedCase[] = [];
  let judged: Judged | undefined;
  for (const each of cases) {
    if (judged?.answer !== "unjudged") {
      onCase(samples.length + 1);
      judged = await judge(each).catch(
        (error): Judged => ({ answer: request.signal?.aborted ? "unjudged" : "error", summary: messageOf(error) }),
      );
    }
    const { name, label, note, labelled_by } = each;
    samples.push({ name, label, note, labelled_by, ...judged });
  }
  return samples;
}

/** Judges a case as a lap in which a worker wrote these files over the base. */
async function judgeAttempt(trial: Trial, baseline: Judgement, { overlay }: PlacedCase): Promise<Judged> {
  const { base, store } = trial.workspace;
  const left = base.with(Array.from(overlay, ([path, file]) => [path, store.putFile(file, lstatSync(file))]));
  const { tree, dropped } = await trial.snapshot(left);
  const { answer, summary } = answerTo(await trial.judge(tree, baseline));
  const lost = dropped.length > 0 ? ` (after dropping its edits to ${someOf(dropped.map(({ path }) => path))})` : "";
  return { answer, summary: summary + lost };
}
