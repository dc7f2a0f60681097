// What to offer a user whose run has reached a bound: twice as much, by the name of its flag.
import { DEFAULT_UNPRICED_TOKENS } from "../default-cap.ts";
import type { Ending } from "../events.ts";
import type { RunState } from "../state.ts";

export type Raised = Partial<Record<"max-iterations" | "max-wallclock" | "max-tokens" | "max-cost-usd", number>>;

type Ceilings = Record<"max_wallclock_s" | "max_tokens" | "max_cost_usd", number | null>;

export function higherCeiling(cause: Ending["cause"] | undefined, ceilings: Ceilings): Raised | undefined {
  const twice = (ceiling: number | null) => (ceiling ?? 0) * 2;
  if (cause === "time") return { "max-wallclock": twice(ceilings.max_wallclock_s) };
  if (cause === "tokens") return { "max-tokens": twice(ceilings.max_tokens ?? DEFAULT_UNPRICED_TOKENS) };
  return cause === "cost" ? { "max-cost-usd": twice(ceilings.max_cost_usd) } : undefined;
}

/** Whatever ended the loop, an answer buys nothing once its laps are used up. */
export const higherLaps = (most: number, laps: number): Raised =>
  laps < most ? {} : { "max-iterations": Math.min(1000, most * 2) };

export const higherBound = ({ ending, settings: { bounds }, laps }: RunState): Raised =>
  higherCeiling(ending?.cause, bounds) ?? higherLaps(bounds.max_iterations, laps.length);

export const showRaised = (raised: Raised | undefined): string =>
  Object.entries(raised ?? {})
    .map(([flag, value]) => `--${flag} ${value}`)
    .join(" ");
