// The number of `bl improve`, lap by lap.
import { type Improvement, showValue } from "@bounded-loops/core/internal/model";
import { type Line, styled } from "./print.ts";

const WIDTH = 30;
const MOST_ROWS = 25;

/** A bar for each lap, from zero. Of a long run, only the laps that were kept. */
export function plotLaps({ laps, unit, best_lap, better }: Improvement, prefix: string): Line[] {
  const shown = (laps.length > MOST_ROWS ? laps.filter(({ kept }) => kept) : laps).slice(-MOST_ROWS);
  if (shown.length < 2) return [];
  const values = shown.flatMap(({ value }) => value ?? []);
  const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
  const labels = shown.map(({ value }) => (value === undefined ? "-" : showValue(value, unit)));
  const labelWidth = Math.max(...labels.map(({ length }) => length));
  const rows = shown.map(({ lap, value, kept }, index): Line => {
    const length = value === undefined ? 0 : Math.round((WIDTH * (value - low)) / (high - low || 1));
    const note = lap === 0 ? "base" : lap === best_lap ? "kept, the best" : kept ? "kept" : "put back";
    return [
      `  ${`lap ${lap}`.padEnd(7)} ${labels[index]?.padStart(labelWidth)} `,
      styled(kept ? "green" : "dim", (kept ? "█" : "░").repeat(length).padEnd(WIDTH)),
      styled("dim", ` ${note}`),
    ];
  });
  return [`${prefix}By lap (${better} is better):`, ...rows];
}
