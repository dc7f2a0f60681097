import { showCount, showMoney } from "../system/format.ts";
import type { Caps } from "./default-cap.ts";
import type { Ending, TurnSpend } from "./events.ts";
import type { RunState } from "./state.ts";

/** A sum that is `complete`, or else a lower bound because some turn did not report or was cut short. */
export interface Total {
  amount: number;
  complete: boolean;
}

/** What has been spent, and the caps on it. */
export interface Accounts {
  /** One entry for every turn of a worker or a reviewer, including those that the provider rejected. */
  turns: {
    spend: TurnSpend;
    whole: boolean;
    by?: "reviewer";
    /** The worker's label. */
    worker?: string;
    candidate?: number;
  }[];
  /** How many turns had been taken when the user last resumed with a new worker, cap or answer, which excuses an unmetered one. */
  excused: number;
  settings: Caps;
}

export function totalOf(state: Pick<Accounts, "turns">, measure: keyof TurnSpend): Total {
  return {
    amount: state.turns.reduce((sum, { spend }) => sum + (spend[measure] ?? 0), 0),
    complete: state.turns.every(({ spend, whole }) => whole && spend[measure] !== null),
  };
}

/** The units of spend. `grain` is the smallest amount that can be spent. */
export const MEASURES = [
  { measure: "tokens", cap: "max_tokens", cause: "tokens", name: "token", grain: 1, show: showCount },
  { measure: "cost_usd", cap: "max_cost_usd", cause: "cost", name: "cost", grain: 1e-6, show: showMoney },
] as const;

/** What is left under each cap that is set. */
export function spendLeft(state: Accounts): { tokens?: number; costUsd?: number } {
  const { max_tokens, max_cost_usd } = state.settings.bounds;
  return {
    tokens: max_tokens === null ? undefined : max_tokens - totalOf(state, "tokens").amount,
    costUsd: max_cost_usd === null ? undefined : max_cost_usd - totalOf(state, "cost_usd").amount,
  };
}

/** The tokens of the turns whose cost is unknown. */
export const unpricedIn = ({ turns }: Pick<Accounts, "turns">): number =>
  turns.reduce((sum, { spend }) => sum + (spend.cost_usd === null ? (spend.tokens ?? 0) : 0), 0);

/** How many more tokens may be spent at an unknown price. Undefined unless the cap on cost is the default one. */
export function unpricedLeft(state: Accounts): number | undefined {
  const { bounds, default_cap } = state.settings;
  if (!default_cap) return undefined;
  return bounds.max_tokens === null ? default_cap.unpriced_tokens - unpricedIn(state) : Number.POSITIVE_INFINITY;
}

/** The cap that is used up, or that cannot be kept, and so lets no turn start: a worker's or a reviewer's. */
export function spentCap(state: Accounts): Ending | undefined {
  const { turns, excused } = state;
  // The turns of a race overlap, so any of them may be the one that has just ended.
  const lastWorker = turns.findLastIndex(({ by, candidate }) => by === undefined && candidate === undefined);
  const sinceWorker = turns.slice(Math.max(excused, lastWorker));
  for (const { cause, measure, cap, name, show } of MEASURES) {
    const most = state.settings.bounds[cap];
    if (most === null) continue;
    const spent = totalOf(state, measure).amount;
    if (spent >= most)
      return { status: "HALT", cause, reason: `${name} budget ${show(most)} reached (${show(spent)} spent)` };
    if (measure === "cost_usd" && state.settings.default_cap) return spentUnpriced(state);

    // A turn that was cut short is exempt only if there is no sign that it had spent anything yet.
    const silent = sinceWorker.find(
      ({ spend, whole }) => spend[measure] === null && (whole || Object.values(spend).some(Boolean)),
    );
    if (!silent) continue;
    const reason = `the ${silent.by ?? "worker"} did not report its ${cause}, so the ${name} budget cannot be kept`;
    return { status: "HALT", cause: "unmetered", reason };
  }
  return undefined;
}

function spentUnpriced(state: Accounts): Ending | undefined {
  const left = unpricedLeft(state);
  if (left === undefined || left > 0) return undefined;
  const spent = unpricedIn(state);
  const reason = `default token budget ${showCount(spent + left)} reached (${showCount(spent)} spent at an unknown price)`;
  return { status: "HALT", cause: "tokens", reason };
}

/** The spend cap that keeps another lap from starting, if there is one. */
export function reachedCap(state: RunState): Ending | undefined {
  const used = spentCap(state);
  if (used) return used;
  for (const { cause, measure, cap, name, show } of MEASURES) {
    const most = state.settings.bounds[cap];
    if (most === null) continue;
    const spent = totalOf(state, measure).amount;
    const finished = state.laps.flatMap(({ work }) => (work?.turn.outcome === "finished" ? [work.spend[measure]] : []));
    const cheapest = Math.min(...finished.filter((amount) => amount !== null));
    if (!Number.isFinite(cheapest) || most - spent >= cheapest) continue;
    const sums = `${show(spent)} spent, and the cheapest lap took ${show(cheapest)}`;
    return { status: "HALT", cause, reason: `${name} budget ${show(most)} cannot cover another lap (${sums})` };
  }
  return undefined;
}
