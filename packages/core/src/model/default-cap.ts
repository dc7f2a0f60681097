// The cap on cost that a run has when nobody gave it one. Unlike a cap that was asked for, it tolerates unknown spend.
import { type Bounds, resolveBounds } from "./bounds.ts";
import type { Settings } from "./plan.ts";

export const DEFAULT_COST_USD = 10;
/** What $10 buys at $2 for a million, which lies between the cached and the uncached input of a large model. */
export const DEFAULT_UNPRICED_TOKENS = 5_000_000;

export type Caps = Pick<Settings, "bounds" | "default_cap">;

/** In a manifest, a cap of null is one that was left out. Only the user can lift a cap. */
export const declaredBounds = (bounds: Partial<Bounds>): Partial<Bounds> =>
  Object.fromEntries(Object.entries(bounds).filter(([, value]) => value !== null));

/** As `resolveBounds`, with the default cap unless some layer sets a cap on cost, or lifts it with null. */
export function resolveCaps(...layers: Partial<Bounds>[]): Caps {
  const bounds = resolveBounds(...layers);
  if (layers.some(({ max_cost_usd }) => max_cost_usd !== undefined)) return { bounds };
  return {
    bounds: { ...bounds, max_cost_usd: DEFAULT_COST_USD },
    default_cap: { unpriced_tokens: DEFAULT_UNPRICED_TOKENS },
  };
}

/** The bounds that a manifest results in when no flag or config changes them. */
export const usualBounds = (bounds: Partial<Bounds> = {}): Bounds => resolveCaps(declaredBounds(bounds)).bounds;

/** The bounds without the default cap: those that somebody asked for, and that must hold whatever a worker reports. */
export const askedBounds = ({ bounds, default_cap }: Caps): Bounds =>
  default_cap ? { ...bounds, max_cost_usd: null } : bounds;

/** A cap on cost that is given later, or lifted, replaces the default one. */
export const changeCaps = ({ bounds, default_cap }: Caps, changes: Partial<Bounds>): Caps => ({
  bounds: resolveBounds(bounds, changes),
  default_cap: changes.max_cost_usd === undefined ? default_cap : undefined,
});
