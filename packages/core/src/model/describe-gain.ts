// A number and its change in words, as verdicts and endings give them.
import type { Improvement } from "./improvement.ts";
import type { Comparison } from "./measure.ts";
import { mean } from "./statistics.ts";

/** Four significant digits, and all of a whole part. */
export function showValue(value: number, unit?: string): string {
  const digits = Math.abs(value) >= 1000 ? String(Math.round(value * 10) / 10) : String(Number(value.toPrecision(4)));
  const grouped = digits.replace(/^-?\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));
  return unit === undefined ? grouped : `${grouped}${unit === "%" ? "" : " "}${unit}`;
}

const signed = (value: number, unit?: string) => `${value > 0 ? "+" : ""}${showValue(value, unit)}`;

/** Such as "100 ms → 60 ms (-40%; 95% interval -42 ms to -38 ms)". */
function describeChange({
  before,
  after,
  unit,
  interval,
}: Pick<Improvement, "before" | "after" | "unit" | "interval">): string {
  const [low = 0, high = 0] = interval ?? [];
  const details = [
    before !== 0 &&
      after !== before &&
      signed(Number((((after - before) / Math.abs(before)) * 100).toPrecision(3)), "%"),
    low !== high && `95% interval ${signed(low, unit)} to ${signed(high, unit)}`,
  ].filter(Boolean);
  return `${showValue(before, unit)} → ${showValue(after, unit)}${details.length > 0 ? ` (${details.join("; ")})` : ""}`;
}

export function describeComparison({ before, after, interval, outcome }: Comparison, unit: string | undefined): string {
  const same = interval[0] === interval[1] ? "no gain" : "within the noise";
  const change = describeChange({ before: mean(before), after: mean(after), unit, interval });
  return `${outcome === "same" ? same : outcome}: ${change}`;
}

/** One line on where the run stands. */
export function describeImprovement(improvement: Improvement): string {
  const { best_lap, confirmed, pairs, goal, goal_reached, before, unit } = improvement;
  const toGoal = goal === undefined ? "" : `, ${goal_reached ? "at" : "short of"} the goal of ${showValue(goal, unit)}`;
  if (best_lap === 0) return goal_reached ? `${showValue(before, unit)} already${toGoal}` : "no gain was kept";
  const doubt = pairs === undefined ? "not yet confirmed" : "which a fresh measurement did not confirm";
  return `${describeChange(improvement)}${confirmed ? toGoal : `, ${doubt}`}`;
}
