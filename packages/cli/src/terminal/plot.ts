// The number of `bl improve`, lap by lap.
import {
  improvementOf,
  type MeasuredLap,
  measuredLaps,
  type RunState,
  showValue,
} from "@bounded-loops/core/internal/model";
import { type Line, styled } from "./print.ts";

const WIDTH = 30;
const MOST_ROWS = 25;

/** A bar for each lap, from zero. Of a long run, only the laps that were kept. */
export function plotLaps(state: RunState, prefix: string): Line[] {
  const improvement = improvementOf(state);
  if (!improvement) return [];
  const { unit, best_lap, better } = improvement;
  const laps: MeasuredLap[] = [...improvement.laps.slice(0, 1), ...measuredLaps(state)];
  const shown = (laps.length > MOST_ROWS ? laps.filter(({ kept }) => kept) : laps).slice(-MOST_ROWS);
  if (shown.length < 2) return [];
  const values = shown.flatMap(({ value }) => value ?? []);
  const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
  const labels = shown.map(({ value }) => (value === undefined ? "-" : showValue(value, unit)));
  const labelWidth = Math.max(...labels.map(({ length }) => length));
  const rows = shown.map(({ lap, value, kept, candidate, isBeaten }, index): Line => {
    const length = value === undefined ? 0 : Math.round((WIDTH * (value - low)) / (high - low || 1));
    const fate = kept ? (lap === best_lap ? "kept, the best" : "kept") : isBeaten ? "another was kept" : "put back";
    const whose = state.race ? (candidate ? `#${candidate}` : "").padEnd(4) : "";
    return [
      `  ${whose}${`lap ${lap}`.padEnd(7)} ${labels[index]?.padStart(labelWidth)} `,
      styled(kept ? "green" : "dim", (kept ? "█" : "░").repeat(length).padEnd(WIDTH)),
      styled("dim", ` ${lap === 0 ? "base" : fate}`),
    ];
  });
  return [`${prefix}By lap (${better} is better):`, ...rows];
}
