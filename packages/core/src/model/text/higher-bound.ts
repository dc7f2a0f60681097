// What to offer a user whose run has reached a bound: twice as much, by the name of its flag.
import { DEFAULT_UNPRICED_TOKENS } from "../default-cap.ts";
import type { Ending } from "../events.ts";
import { type LapNeeds, lapNeeds, type Raised } from "../lap-needs.ts";
import type { RunState } from "../state.ts";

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

/** Every bound that a resume has to raise for the loop to take a lap. */
export const higherBound = (state: RunState): Raised => lapNeeds(state).raised;

export const showRaised = (raised: Raised | undefined): string =>
  Object.entries(raised ?? {})
    .map(([flag, value]) => `--${flag} ${value}`)
    .join(" ");

export const showNeeds = ({ raised, needsAnswer, needsMeter }: Partial<LapNeeds>): string =>
  [needsAnswer && '--answer "..."', needsMeter && "--runner NAME", showRaised(raised)].filter(Boolean).join(" ");

/** Why a resume is refused, and the flags to add. `at` names the node, in a graph. */
export function describeLacking(needs: LapNeeds, at = ""): string {
  const why = `could not take a lap: ${needs.reasons.join("; ")}`;
  if (needs.isExhausted) return `${why}. That bound cannot be raised any further, so start a new run.`;
  const meter = needs.needsMeter
    ? ". Name a worker that reports its spend, or lift a cap on cost with --max-cost-usd none"
    : "";
  return `${why}${meter}. Add: ${[at, showNeeds(needs)].filter(Boolean).join(" ")}`;
}
