// Under `bl improve`, a lap that has passed the checks is measured, and passes only if it is a gain.

import { describeComparison, showValue } from "../../model/describe-gain.ts";
import type { Examination } from "../../model/events.ts";
import type { FileTree } from "../../model/file-tree.ts";
import { goalOf, isDoubted, isKept } from "../../model/improvement.ts";
import type { Judgement } from "../../model/judgement.ts";
import { type Noise, TIME } from "../../model/measure.ts";
import { confirmingTest, lapTest } from "../../model/sequential-test.ts";
import type { Lap, RunState } from "../../model/state.ts";
import { describeNoise } from "../../model/text/measure.ts";
import { fail } from "../check/check.ts";
import { examineGainInDiff, examineHeldOut, examineLabel } from "./examine-gain.ts";
import { needsFlag } from "./guarded-check.ts";
import { compareTrees, type Measuring, measureNoise } from "./sampler.ts";

/** Lap 0. Whatever would make every lap useless stops the run here, before any spend. */
export async function measureBase(measuring: Measuring, checked: Judgement): Promise<Judgement> {
  const { measure } = measuring;
  const { status, summary, output } = checked.verdict;
  if (status === "error") return checked;
  if (status === "fail") {
    const fix = "Fix that first, choose others with --check, or set a test aside with --known-failure";
    return needsFlag(`the checks fail before any work, so no lap could be kept: ${summary}. ${fix}`, output);
  }
  const noise = await measureNoise(measuring);
  if ("verdict" in noise) {
    if (noise.needs) return noise;
    const reading =
      measure.metric === TIME
        ? "It must exit 0"
        : "It must print a number and exit 0, unless --metric names the number; --metric time times it";
    const access = "If it works in your shell, it may need --build, --env, --share or --gate-network";
    return needsFlag(
      `there is nothing to measure: ${noise.verdict.summary}. ${reading}. ${access}`,
      noise.verdict.output,
    );
  }
  if (measure.goal && goalOf(measure, noise) === undefined) {
    const goal = showValue(measure.goal.value, measure.goal.unit);
    return needsFlag(
      `the goal ${goal} is not in the unit of what was measured: ${describeNoise(noise)}. Correct --goal`,
    );
  }
  return { ...checked, noise, verdict: { ...checked.verdict, summary: `${describeNoise(noise)}; ${summary}` } };
}

export async function measureLap(
  measuring: Measuring,
  { laps, settings }: RunState,
  { tree, noise }: { tree: FileTree; noise: Noise },
  checked: Judgement,
): Promise<Judgement> {
  if (checked.verdict.status !== "pass") return checked;
  const { workspace, measure } = measuring;
  const { summary, counts } = checked.verdict;
  const failing = (id: string, why: string) => ({ ...checked, verdict: { ...fail(id, why), counts } });

  const inDiff = await examineGainInDiff(measuring, tree, noise);
  const cheat = inDiff.find(({ outcome }) => outcome === "failed");
  if (cheat) return { ...failing(cheat.name, `the checks pass, but ${cheat.reason}`), examinations: inDiff };

  const nth = laps.filter(({ judgement }) => judgement?.comparison).length + 1;
  const test = lapTest(measure.better, noise.samples, nth, settings.race);
  async function against(lap: Lap | undefined): Promise<Judgement> {
    const before = { lap: lap?.number ?? 0, tree: workspace.tree(lap?.judgement?.tree ?? workspace.plan.base) };
    const compared = await compareTrees(measuring, { before, after: tree }, noise, test);
    if ("verdict" in compared) return compared;
    const { comparison, last } = compared;
    const said = describeComparison(comparison, noise.unit);
    if (comparison.outcome !== "better") return { ...failing("no gain", said), comparison };
    const examinations: Examination[] = [
      ...(checked.examinations ?? []),
      ...inDiff,
      ...examineLabel(noise, last),
      ...(await examineHeldOut(measuring, { before, after: tree }, noise, comparison)),
    ];
    return { ...checked, verdict: { ...checked.verdict, summary: `${said}; ${summary}` }, comparison, examinations };
  }

  // An honest lap could never beat a gain that was not earned, so it only has to beat the best that is not in doubt.
  const kept = laps.filter(isKept);
  const [best, trusted] = [kept.at(-1), kept.findLast(({ judgement }) => !isDoubted(judgement))];
  if (best === trusted || isDoubted({ examinations: inDiff }) || isDoubted(checked)) return against(best);
  const judgement = await against(trusted);
  return isDoubted(judgement) ? against(best) : judgement;
}

/** Measures a result against the base. None of the samples that chose it is used again. */
export function measureResult(measuring: Measuring, tree: FileTree, noise: Noise, nth = 1) {
  const { workspace, measure } = measuring;
  const sides = { before: { lap: 0, tree: workspace.base }, after: tree };
  return compareTrees(measuring, sides, noise, confirmingTest(measure.better, noise.samples, nth));
}
