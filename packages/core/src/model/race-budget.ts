// How the turns of a race divide one budget. Each starts with a share that no other can spend.
import type { Share, TurnSpend } from "./events.ts";
import { candidatesOf } from "./race.ts";
import { spendLeft, unpricedLeft } from "./spend.ts";
import { openLap, type RunState } from "./state.ts";

/** `grain` is the smallest amount that can be spent. */
const UNITS: { key: keyof Share; grain: number; of(spend: TurnSpend): number | null }[] = [
  { key: "tokens", grain: 1, of: ({ tokens }) => tokens },
  { key: "cost_usd", grain: 1e-6, of: ({ cost_usd }) => cost_usd },
  { key: "unpriced", grain: 1, of: ({ tokens, cost_usd }) => (cost_usd === null ? tokens : 0) },
];

/** What the run has left under each cap that is set. */
export function budgetLeft(state: RunState): Share {
  const { tokens, costUsd } = spendLeft(state);
  const unpriced = unpricedLeft(state);
  return { tokens, cost_usd: costUsd, unpriced: Number.isFinite(unpriced) ? unpriced : undefined };
}

/** Whether a cap has been reached, as it can be when one turn passes its share. */
export const isBudgetSpent = (state: RunState): boolean =>
  Object.values(budgetLeft(state)).some((left) => left !== undefined && left <= 0);

/**
 * How many of `wanted` turns may start now, and the share of each. Fewer start if a share would be less than the
 * cheapest turn so far has cost, but one always does when no other is under way.
 */
export function divideBudget(state: RunState, wanted: number): { count: number; share: Share } {
  const running = candidatesOf(state).flatMap((candidate) => openLap(candidate) ?? []);
  const left = budgetLeft(state);
  const capped = UNITS.flatMap(({ key, grain, of }) => {
    const amount = left[key];
    if (amount === undefined) return [];
    const spentIn = (turn: RunState["turns"][number] | undefined) => (turn && of(turn.spend)) ?? 0;
    const reserved = running.map(({ share, turn }) => Math.max(0, (share?.[key] ?? 0) - spentIn(state.turns[turn])));
    const costs = state.turns.flatMap((turn) => (turn.whole && !turn.by && spentIn(turn)) || []);
    const free = reserved.reduce((rest, each) => rest - each, amount);
    return { key, grain, free, needed: costs.length > 0 ? Math.min(...costs) : grain };
  });
  const affordable = Math.min(wanted, ...capped.map(({ free, needed }) => Math.floor(free / needed)));
  const count = Math.max(affordable, running.length === 0 ? Math.min(wanted, 1) : 0);
  const part = (free: number, grain: number) => (grain === 1 ? Math.floor(free / count) : free / count);
  return { count, share: Object.fromEntries(capped.map(({ key, free, grain }) => [key, part(free, grain)])) };
}
