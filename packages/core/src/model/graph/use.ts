// What a graph has used and added, over all its nodes.
import { showCount, showDuration, showMoney } from "../../system/format.ts";
import type { RunState } from "../state.ts";
import type { LargeFiles } from "../text/large-files.ts";
import { against, showTotal } from "../text/use.ts";
import type { GraphState } from "./state.ts";
import { attemptsIn, spentIn } from "./status.ts";

export function describeGraphUse(state: GraphState): Record<"time" | "tokens" | "cost", string> {
  const { max_wallclock_s, max_tokens, max_cost_usd } = state.settings;
  const attempts = attemptsIn(state);
  return {
    time: showDuration(state.clockMs) + (max_wallclock_s === null ? "" : ` of ${showDuration(max_wallclock_s * 1000)}`),
    tokens: showTotal(spentIn(attempts, "tokens"), showCount) + against(max_tokens, showCount),
    cost: showTotal(spentIn(attempts, "cost_usd"), showMoney) + against(max_cost_usd, showMoney),
  };
}

export function largeFilesOf(state: RunState | GraphState): LargeFiles {
  if (!("nodes" in state)) return state.net.large ?? [];
  return [...state.nodes.values()].flatMap(
    ({ node, attempts }) => (node.edits && attempts.at(-1)?.loop?.net.large) || [],
  );
}
