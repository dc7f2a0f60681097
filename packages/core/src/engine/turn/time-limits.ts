// When one turn is ended, so that a worker that hangs does not use up the whole run.
import type { Bounds } from "../../model/bounds.ts";
import type { Runner } from "../../plugin/contract.ts";
import { showDuration } from "../../system/format.ts";

const SILENCE_MS = 15 * 60_000;

export interface TimeLimits {
  turnMs?: number;
  /** The longest time with no output and no spend. */
  silenceMs?: number;
}

export function timeLimitsOf({ turn_timeout_s }: Bounds, { meters }: Pick<Runner, "meters">): TimeLimits {
  if (turn_timeout_s === undefined) return { silenceMs: SILENCE_MS };
  // An agent's events show that it is alive. Another command may print only at its end, so its user decides.
  const printsEvents = meters === "tokens" || meters === "cost";
  return { turnMs: turn_timeout_s * 1000, silenceMs: printsEvents ? SILENCE_MS : undefined };
}

/** Why a turn has to end now, if it does. */
export function overdue({ turnMs, silenceMs }: TimeLimits, elapsedMs: number, silentMs: number): string | undefined {
  if (turnMs !== undefined && elapsedMs >= turnMs) return `it passed the turn timeout of ${showDuration(turnMs)}`;
  return silenceMs !== undefined && silentMs >= silenceMs ? `it was silent for ${showDuration(silenceMs)}` : undefined;
}
