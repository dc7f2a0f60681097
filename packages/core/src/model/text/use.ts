import { showCount, showDuration, showMoney } from "../../system/format.ts";
import { type Total, totalOf } from "../spend.ts";
import { lapsUsed, type RunState } from "../state.ts";

export function showTotal({ amount, complete }: Total, show: (amount: number) => string): string {
  if (complete) return show(amount);
  return amount === 0 ? "unknown" : `at least ${show(amount)}`;
}

export const against = (cap: number | null, show: (amount: number) => string) =>
  cap === null ? " (no cap)" : ` of ${show(cap)}`;

/** What the run has used, beside each bound. */
export function describeUse(state: RunState): Record<"laps" | "time" | "tokens" | "cost", string> {
  const { max_iterations, max_wallclock_s, max_tokens, max_cost_usd } = state.settings.bounds;
  return {
    laps: `${lapsUsed(state)} of ${max_iterations}`,
    time: `${showDuration(state.clockMs)} of ${showDuration(max_wallclock_s * 1000)}`,
    tokens: showTotal(totalOf(state, "tokens"), showCount) + against(max_tokens, showCount),
    cost: showTotal(totalOf(state, "cost_usd"), showMoney) + against(max_cost_usd, showMoney),
  };
}
