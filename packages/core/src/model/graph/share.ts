// How the nodes of a graph, or the runs of a fleet, divide one budget. No share can be spent by another.
import type { MEASURES } from "../spend.ts";

interface ShareRequest {
  /** What is neither spent nor reserved. */
  free: number;
  /** Whether others are running, and so may give back part of what they reserved. */
  othersRunning: boolean;
  /** How many could start now, this one included. */
  starting: number;
  /** The smallest share that is worth giving. */
  minimum: number;
  /** This one's own cap, and what it has spent of it. */
  cap: number | null;
  used: number;
  /** Its previous allowance, if it stopped because that ran out. */
  exhausted: number | undefined;
}

/** The most that it may spend in all, `used` included. Undefined if the budget has too little for it now. */
export function allowanceFrom(
  { measure, grain }: (typeof MEASURES)[number],
  { free, othersRunning, starting, minimum, cap, used, exhausted }: ShareRequest,
): number | undefined {
  if (cap !== null && cap - used <= free) return cap;
  // One that has a cap of its own, or has used up a share, waits for what the others give back.
  const needsAll = cap !== null || exhausted !== undefined;
  if (free < minimum || (needsAll && othersRunning)) return undefined;
  const total = used + (needsAll ? free : Math.max(minimum, free / starting));
  const allowance = measure === "tokens" ? Math.floor(total) : total;
  return allowance - Math.max(used, exhausted ?? 0) < grain ? undefined : allowance;
}
