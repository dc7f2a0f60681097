import type { Ending } from "../events.ts";
import type { Raised } from "../lap-needs.ts";
import type { RunState } from "../state.ts";
import { higherBound, higherCeiling } from "../text/higher-bound.ts";
import type { GraphState } from "./state.ts";
import { attemptsIn, spentIn } from "./status.ts";
import { ceilingsOf } from "./use.ts";

/** The ceiling behind `cause`, and every other that is used up, each doubled until it leaves something. */
export function higherCeilings(
  state: GraphState,
  cause: Ending["cause"] | undefined,
  ceilings: Parameters<typeof higherCeiling>[1] = state.settings,
): Raised | undefined {
  const spent = (measure: "tokens" | "cost_usd") => spentIn(attemptsIn(state), measure).amount;
  const raised = { ...higherCeiling(cause, ceilings) };
  for (const [flag, ceiling, used] of [
    ["max-wallclock", ceilings.max_wallclock_s, state.clockMs / 1000],
    ["max-tokens", ceilings.max_tokens, spent("tokens")],
    ["max-cost-usd", ceilings.max_cost_usd, spent("cost_usd")],
  ] as const)
    if (ceiling && used >= ceiling) raised[flag] = ceiling * 2 ** (Math.floor(Math.log2(used / ceiling)) + 1);
  return Object.keys(raised).length > 0 ? raised : undefined;
}

/** What to raise for tasks that were set aside for this reason, when the budget ran out. */
export function raisedForTasks(state: GraphState, reason: string): Raised | undefined {
  const cause = /wallclock/.test(reason) ? "time" : /token/.test(reason) ? "tokens" : "cost";
  return higherCeilings(state, cause, ceilingsOf(state.settings, true));
}

/** What to raise for a node's loop to take a lap: its own bounds, and any that it shares and the run has used up. */
export function raisedForNode(state: GraphState, loop: RunState): Raised {
  const raised = higherBound(loop);
  const shared = state.plan.shares_caps && higherCeilings(state, undefined, ceilingsOf(state.settings, true));
  for (const [flag, ceiling] of Object.entries(shared || {}) as [keyof Raised, number][])
    raised[flag] = Math.max(ceiling, raised[flag] ?? 0);
  return raised;
}
