// Where a run of `bl improve` stands: its best lap, its goal, and whether a fresh measurement has confirmed them.
import * as z from "zod";
import { type Comparison, Direction, type Measure, type Noise } from "./measure.ts";
import { convert } from "./numbers.ts";
import { lostLaps } from "./race.ts";
import { confirmingTest, NOISE_SAMPLES, reaches } from "./sequential-test.ts";
import type { Lap, RecordedJudgement, RunState } from "./state.ts";
import { mean, standardDeviation } from "./statistics.ts";

/** Under a measure, only a gain passes. */
export const isKept = ({ judgement }: Lap): boolean => judgement?.verdict.status === "pass";

export const isDoubted = (judgement: Pick<RecordedJudgement, "examinations"> | undefined): boolean =>
  judgement?.examinations?.some(({ outcome }) => outcome === "doubt") ?? false;

/** Undefined while the base is the best. */
export const bestKept = ({ laps }: RunState): Lap | undefined => laps.findLast(isKept);

/** In the unit of lap 0. Undefined if there is no goal, or its unit is of another kind. */
export const goalOf = ({ goal }: Measure, { unit }: Pick<Noise, "unit">): number | undefined =>
  goal && (goal.unit === undefined ? goal.value : convert(goal, unit));

/** The fresh measurement of the best lap. A tree gets only one, so it cannot be measured until it passes. */
export function confirmationOf(state: RunState): RunState["confirmations"][number] | undefined {
  const tree = bestKept(state)?.judgement?.tree;
  return state.confirmations.find((each) => each.tree === tree);
}

/** Whether the best lap's own samples put it at the goal, which is worth a fresh measurement. */
export function seemsAtGoal(state: RunState): boolean {
  const samples = bestKept(state)?.judgement?.comparison?.after;
  return isAtGoal(state, samples && [mean(samples)]);
}

export function isAtGoal({ plan: { measure }, baseline }: RunState, samples: readonly number[] | undefined): boolean {
  const goal = measure && baseline?.noise && goalOf(measure, baseline.noise);
  return measure !== undefined && goal !== undefined && samples !== undefined && reaches(measure.better, samples, goal);
}

/** The time to allow for a fresh measurement: that of its most pairs and half again, up to a quarter of the bound. */
export function confirmingMs({ plan: { measure }, baseline, laps, settings }: RunState): number {
  if (!measure || !baseline?.noise) return 0;
  const { exactPairs, looks } = confirmingTest(measure.better, baseline.noise.samples, 1);
  const latest = laps.findLast(({ judgement }) => judgement?.comparison)?.judgement?.comparison;
  const pairMs = latest ? latest.duration_ms / latest.after.length : (2 * baseline.duration_ms) / (NOISE_SAMPLES + 1);
  return Math.min(1.5 * pairMs * (exactPairs ?? Math.max(...looks)), (settings.bounds.max_wallclock_s * 1000) / 4);
}

/** A run's numbers, as `--json` and the receipt give them. */
export const Improvement = z.object({
  better: Direction,
  unit: z.string().optional(),
  /** The means of the base and of the best lap. They are the fresh measurement's, once there is one. */
  before: z.number(),
  after: z.number(),
  /** The standard deviation at lap 0. */
  noise: z.number(),
  best_lap: z.int(),
  confirmed: z.boolean(),
  /** Of the fresh measurement: its pairs, and the 95% confidence interval of after minus before. */
  pairs: z.int().optional(),
  interval: z.tuple([z.number(), z.number()]).optional(),
  goal: z.number().optional(),
  goal_reached: z.boolean().optional(),
  /** A lap that has no value changed nothing, failed the checks or could not be measured. */
  laps: z.array(z.object({ lap: z.int(), value: z.number().optional(), kept: z.boolean() })),
});
export type Improvement = z.infer<typeof Improvement>;

function measured(lap: Lap): Improvement["laps"][number] {
  const samples = lap.judgement?.comparison?.after;
  return { lap: lap.number, value: samples && mean(samples), kept: isKept(lap) };
}

export type MeasuredLap = Improvement["laps"][number] & {
  candidate?: number;
  /** It was a gain, but the race went on from another candidate's lap. */
  isBeaten?: boolean;
};

/** Every judged lap of every candidate, in the order in which they began. */
export function measuredLaps(state: RunState): MeasuredLap[] {
  const lost = new Set(lostLaps(state));
  return [...state.laps, ...lost]
    .filter(({ judgement }) => judgement)
    .sort((a, b) => a.turn - b.turn)
    .map((lap) => ({
      ...measured(lap),
      ...(lost.has(lap) && { kept: false, isBeaten: isKept(lap) }),
      candidate: state.turns[lap.turn]?.candidate,
    }));
}

/** Undefined until lap 0 has been measured. */
export function improvementOf(state: RunState): Improvement | undefined {
  const { measure } = state.plan;
  const noise = state.baseline?.noise;
  if (!measure || !noise) return undefined;
  const best = bestKept(state);
  const fresh: Comparison | undefined = confirmationOf(state)?.comparison;
  const goal = goalOf(measure, noise);
  const laps = state.laps.filter(({ judgement }) => judgement).map(measured);
  return {
    better: measure.better,
    unit: noise.unit,
    before: mean(fresh?.before ?? noise.samples),
    after: mean(fresh?.after ?? best?.judgement?.comparison?.after ?? noise.samples),
    noise: standardDeviation(noise.samples),
    best_lap: best?.number ?? 0,
    confirmed: fresh?.outcome === "better",
    pairs: fresh?.after.length,
    interval: fresh?.interval,
    goal,
    goal_reached: goal === undefined ? undefined : isAtGoal(state, best ? fresh?.after : noise.samples),
    laps: [{ lap: 0, value: mean(noise.samples), kept: true }, ...laps],
  };
}
