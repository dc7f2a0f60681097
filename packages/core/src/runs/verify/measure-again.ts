// For `verify --rerun`: the gain is measured here, with no sample from the record.
import { fail } from "../../engine/check/check.ts";
import { examineGainInDiff, examineHeldOut, examineLabel } from "../../engine/judge/examine-gain.ts";
import { measureResult } from "../../engine/judge/improve.ts";
import { type Measuring, measureNoise } from "../../engine/judge/sampler.ts";
import { describeComparison } from "../../model/describe-gain.ts";
import type { FileTree } from "../../model/file-tree.ts";
import { goalOf, type Improvement } from "../../model/improvement.ts";
import type { Judgement } from "../../model/judgement.ts";
import { reaches } from "../../model/sequential-test.ts";
import { describeNoise } from "../../model/text/measure.ts";

/** `checked` is the judgement of the result's checks, and `claimed` what the record says of its numbers. */
export async function measureAgain(
  measuring: Measuring,
  result: FileTree,
  checked: Judgement,
  claimed: Improvement | undefined,
): Promise<Judgement> {
  if (checked.verdict.status !== "pass") return checked;
  const { measure, workspace } = measuring;
  const noise = await measureNoise(measuring);
  if ("verdict" in noise) return noise;
  const goal = goalOf(measure, noise);
  const isAtGoal = (samples: number[]) => goal !== undefined && reaches(measure.better, samples, goal);
  const saying = (holds: boolean, said: string) =>
    holds ? { ...checked.verdict, summary: `${checked.verdict.summary}; ${said}` } : fail("no gain", said);
  if (workspace.base.diff(result).next().done)
    return {
      ...checked,
      verdict: saying(isAtGoal(noise.samples), `it is the base, measured again: ${describeNoise(noise)}`),
    };

  const found = await measureResult(measuring, result, noise);
  if ("verdict" in found) return found;
  const { comparison, last } = found;
  const examinations = [
    ...(checked.examinations ?? []),
    ...(await examineGainInDiff(measuring, result, noise)),
    ...examineLabel(noise, last),
    ...(await examineHeldOut(
      measuring,
      { before: { lap: 0, tree: workspace.base }, after: result },
      noise,
      comparison,
    )),
  ];
  const cheat = examinations.find(({ outcome }) => outcome === "failed");
  if (cheat) return { ...checked, verdict: saying(false, `the checks pass, but ${cheat.reason}`) };
  // A goal in seconds may hold on one machine and not on another, so missing it is said, and is no failure.
  const missed = claimed?.goal_reached && !isAtGoal(comparison.after) ? ", which is short of the goal here" : "";
  const said = `measured again, ${describeComparison(comparison, noise.unit)}${missed}`;
  return { ...checked, examinations, verdict: saying(comparison.outcome === "better", said) };
}
