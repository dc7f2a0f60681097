import * as z from "zod";
import { plural, showCount, showDuration, showMoney } from "../system/format.ts";

/** Three weeks. A timer cannot be set much further ahead. */
const LONGEST_S = 21 * 24 * 3600;

const Size = z.int().min(2 ** 20, "must be at least 1M");

/** The limits of a run, fixed before it starts. Only the user can change them, on resume. */
export const Bounds = z.object({
  max_iterations: z.int().min(1).max(1000),
  no_progress_window: z.int().min(1),
  max_wallclock_s: z.number().positive().max(LONGEST_S),
  /** Kept from the worker so that the last gate check fits. */
  handoff_reserve_s: z.number().min(0),
  gate_timeout_s: z.number().positive().max(LONGEST_S),
  /** For one turn of the worker. What it has done by then is judged, and the run goes on. */
  turn_timeout_s: z.number().positive().max(LONGEST_S).optional(),
  max_tokens: z.int().min(1).nullable(),
  max_cost_usd: z.number().positive().nullable(),
  /** For one command, with all its processes. Without them, the machine that runs it decides. */
  max_memory_bytes: Size.optional(),
  max_scratch_bytes: Size.optional(),
});
export type Bounds = z.infer<typeof Bounds>;

/** The worst case, in words. */
export const showLimits = ({ max_iterations, max_wallclock_s, max_tokens, max_cost_usd }: Bounds): string =>
  [
    plural(max_iterations, "lap"),
    showDuration(max_wallclock_s * 1000),
    max_tokens === null ? "no cap on tokens" : `${showCount(max_tokens)} tokens`,
    max_cost_usd === null ? "no cap on cost" : showMoney(max_cost_usd),
  ].join(", ");

/** Fills in the defaults, except the cap on cost, which `resolveCaps` adds. Later layers override earlier ones. */
export function resolveBounds(...layers: Partial<Bounds>[]): Bounds {
  const given: Partial<Bounds> = Object.fromEntries(
    layers.flatMap((layer) => Object.entries(layer)).filter(([, value]) => value !== undefined),
  );
  const { max_wallclock_s = 3600, handoff_reserve_s = Number.POSITIVE_INFINITY } = given;
  return {
    max_iterations: 10,
    no_progress_window: 3,
    gate_timeout_s: 600,
    max_tokens: null,
    max_cost_usd: null,
    ...given,
    max_wallclock_s,
    // A reserve that was sized for a longer run shrinks when the time is shortened.
    handoff_reserve_s:
      handoff_reserve_s < max_wallclock_s / 2 ? handoff_reserve_s : Math.min(90, Math.floor(max_wallclock_s / 3)),
  };
}

/** The flag that sets a bound. */
export const flagOf = (bound: string): string =>
  `--${bound
    .replace("no_progress", "stall")
    .replace(/_(s|bytes)$/, "")
    .replaceAll("_", "-")}`;
