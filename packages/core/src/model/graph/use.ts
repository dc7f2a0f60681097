// What a graph has used and added, over all its nodes.
import { showCount, showDuration, showMoney } from "../../system/format.ts";
import type { RunState } from "../state.ts";
import type { LargeFiles } from "../text/large-files.ts";
import { against, showTotal } from "../text/use.ts";
import type { GraphSettings } from "./plan.ts";
import type { GraphState } from "./state.ts";
import { attemptsIn, spentIn } from "./status.ts";

export function describeGraphUse(state: GraphState): Record<"time" | "tokens" | "cost", string> {
  const { max_wallclock_s, max_tokens, max_cost_usd } = ceilingsOf(state.settings, state.plan.shares_caps);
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

/** The run's ceilings. Where the nodes share their own caps, those are ceilings too. */
export function ceilingsOf(
  settings: GraphSettings,
  isShared = false,
): Pick<GraphSettings, "max_tokens" | "max_cost_usd" | "max_wallclock_s"> {
  const least = (cap: "max_tokens" | "max_cost_usd") => {
    const own = isShared ? Object.values(settings.nodes).map(({ bounds }) => bounds[cap]) : [null];
    const most = Math.min(
      settings[cap] ?? Number.POSITIVE_INFINITY,
      Math.max(...own.map((each) => each ?? Number.POSITIVE_INFINITY)),
    );
    return Number.isFinite(most) ? most : null;
  };
  return {
    max_tokens: least("max_tokens"),
    max_cost_usd: least("max_cost_usd"),
    max_wallclock_s: settings.max_wallclock_s,
  };
}
