import {
  type Bar,
  judgeCases,
  mistakeIn,
  NO_MISTAKE,
  type PlaceOptions,
  placeCases,
  readCases,
  score,
  withoutCases,
} from "@bounded-loops/audit";
import { tryJob } from "@bounded-loops/core/internal/engine";
import { plural, showCount, showMoney, showTotal, totalOf } from "@bounded-loops/core/internal/model";
import { packageJob, readLoopPackage } from "@bounded-loops/core/internal/prepare";
import { findLoop } from "../catalog.ts";
import type { ExitCode } from "../exit.ts";
import { engineFor } from "../plugins.ts";
import { type RunFlags, trialRequestFrom } from "../run-flags.ts";
import { consent } from "../terminal/preview.ts";
import { isTerminal, printResult } from "../terminal/print.ts";
import { barFrom, conclusion, describeScore, exitFor } from "../terminal/score.ts";

type Flags = RunFlags & Bar & PlaceOptions & { input?: Record<string, string> };

const ATTEMPTS_HINT =
  "each case was judged on its own. To judge them as a worker's edits of the loop's files, add --attempts";

export async function calibrate(loop: string, given: string, flags: Flags): Promise<ExitCode> {
  const engine = await engineFor(flags);
  const found = readLoopPackage(findLoop(engine.project, loop));
  const { cases: listed, paths, notes } = readCases(given);
  const job = withoutCases(packageJob(engine, found, { inputs: flags.input }), paths);

  // Ask once for all cases, after each has been mapped to an input.
  let isPaid = false;
  async function review() {
    isPaid = true;
  }
  const request = { ...trialRequestFrom(flags), turns: [], review };
  const cases = await tryJob(engine, job, request, async (trial) => {
    const placed = placeCases(trial, listed, flags);
    const what = `the gate of ${job.name} on ${plural(placed.length, "case")}`;
    const title = isPaid
      ? `About to calibrate ${what}, paying for up to that many reviews under one set of caps`
      : `Calibrating ${what}`;
    await consent(title, trial.preview(), { ...flags, yes: flags.yes || !isPaid });
    return placed;
  });

  const onCase = (number: number) =>
    isTerminal(process.stderr) && process.stderr.write(`  case ${number} of ${cases.length}\r`);
  const samples = await judgeCases(engine, { job, cases, request, attempts: flags.attempts, onCase });
  if (isTerminal(process.stderr)) process.stderr.clearLine(0);

  const result = score(samples, barFrom(flags) ?? NO_MISTAKE);
  const disagreements = samples.filter(mistakeIn);
  const spent = { tokens: totalOf(request, "tokens"), cost_usd: totalOf(request, "cost_usd") };
  const unjudged = samples.find((sample) => sample.answer === "unjudged");
  if (unjudged) notes.push(`stopped at ${unjudged.name}: ${unjudged.summary}`);
  if (disagreements.length > 0 && !flags.attempts) notes.push(ATTEMPTS_HINT);
  const bill = isPaid
    ? `tokens ${showTotal(spent.tokens, showCount)}; cost ${showTotal(spent.cost_usd, showMoney)}`
    : undefined;
  printResult(
    flags,
    { subcommand: "calibrate", loop: job.name, ...result, disagreements, cases: samples, spent, notes },
    () => [...describeScore(samples, result, notes, bill), "", conclusion(result)],
  );
  return exitFor(result);
}
