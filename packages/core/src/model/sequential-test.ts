// Whether one tree measures better than another: a paired t-test that looks at its data a few times.
import { type Comparison, type Direction, gainOf } from "./measure.ts";
import { margin, mean, standardDeviation, standardError, upperTail } from "./statistics.ts";

/** How many times lap 0 is measured, after a first run that is thrown away. */
export const NOISE_SAMPLES = 5;

export interface Test {
  better: Direction;
  /** The numbers of pairs at which it may decide. */
  looks: readonly number[];
  /** The most that the chance of a false gain may be, over all looks. */
  risk: number;
  /** Set if lap 0 had no noise: this many pairs are enough, as long as neither side varies. */
  exactPairs?: number;
}

/** The nth of any number of tests gets this share of a risk. The shares add up to 1, so no resume can exceed it. */
const share = (nth: number) => 1 / (nth * (nth + 1));

const isConstant = (samples: readonly number[]) => standardDeviation(samples) === 0;

/** For the nth lap that is measured. Over all laps of all candidates, the chance of keeping a false gain is at most 5%. */
export const lapTest = (better: Direction, noise: readonly number[], nth: number, candidates = 1): Test => ({
  better,
  looks: [4, 10, 20],
  risk: (0.05 * share(nth)) / candidates,
  exactPairs: isConstant(noise) ? 2 : undefined,
});

/** For the nth fresh measurement of a result. Over all of them, the chance of confirming a false gain is at most 1%. */
export const confirmingTest = (better: Direction, noise: readonly number[], nth: number): Test => ({
  better,
  looks: [6, 12, 24],
  risk: 0.01 * share(nth),
  exactPairs: isConstant(noise) ? 3 : undefined,
});

/** With rounded numbers, a few pairs can differ by the same amount by chance. */
const LEAST_EQUAL_PAIRS = 10;

/** The answer, or undefined if it needs another pair. */
export function decide(
  { better, looks, risk, exactPairs }: Test,
  before: readonly number[],
  after: readonly number[],
): Pick<Comparison, "outcome" | "interval"> | undefined {
  const pairs = after.length;
  const differences = after.map((value, index) => value - (before[index] ?? value));
  const change = mean(differences);
  const gain = gainOf(better, 0, change);
  if (pairs === exactPairs && isConstant(before) && isConstant(after))
    return { outcome: gain > 0 ? "better" : gain < 0 ? "worse" : "same", interval: [change, change] };

  const look = looks.indexOf(pairs);
  if (look === -1) return undefined;
  const t = gain === 0 ? 0 : gain / standardError(differences);
  if (t === Number.POSITIVE_INFINITY && pairs < LEAST_EQUAL_PAIRS) return undefined;
  const isBetter = upperTail(t, pairs - 1) <= risk / looks.length;
  // Giving up early can lose a gain, but never make a false one.
  if (!isBetter && t > look && look < looks.length - 1) return undefined;
  // The 5% is split over the looks too, so the interval holds wherever the test stopped.
  const width = margin(differences, 0.025 / looks.length);
  return {
    outcome: isBetter ? "better" : gain + width < 0 ? "worse" : "same",
    interval: [change - width, change + width],
  };
}

/** Whether the true mean of these samples is at the goal or past it, with 95% confidence. */
export const reaches = (better: Direction, samples: readonly number[], goal: number): boolean =>
  gainOf(better, goal, mean(samples)) >= margin(samples, 0.05);
