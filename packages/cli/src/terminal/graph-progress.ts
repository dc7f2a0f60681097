// A graph's progress: each line has its node's name.
import { describeGraphUse, type GraphEvent, type GraphState, plural, someOf } from "@bounded-loops/core/internal/model";
import type { GraphOptions } from "@bounded-loops/graph";
import { liveLine } from "./live-line.ts";
import { type Line, oneLine, styled } from "./print.ts";
import { candidateOf, describeEvent, ENDS_OUTPUT } from "./progress.ts";

const MAX_NAME_WIDTH = 24;
const COLOUR = { SUCCEEDED: "green", FAILED: "red", SKIPPED: "dim" } as const;

export function showGraphProgress(
  stream: NodeJS.WriteStream,
): Pick<GraphOptions, "onEvent" | "onActivity" | "onLog"> & { end(): void } {
  let latest: GraphState | undefined;
  let doing = "";
  let width: number | undefined;
  const live = liveLine(stream, () => {
    if (!latest) return undefined;
    const nodes = [...latest.nodes.values()];
    const { tokens, cost } = describeGraphUse(latest);
    const running = someOf(
      nodes.flatMap(({ node, status }) => (status === "RUNNING" ? node.id : [])),
      3,
    );
    return `${nodes.filter(({ outcome }) => outcome).length}/${nodes.length} nodes · ${doing || running} · cost ${cost} · tokens ${tokens}`;
  });
  return {
    onEvent(event, state) {
      latest = state;
      if (event.type.startsWith("node.")) doing = "";
      if (event.type === "node.loop" && ENDS_OUTPUT.includes(event.event.type))
        live.forget({ node: event.node, candidate: candidateOf(event.event) });
      width ??= Math.min(
        MAX_NAME_WIDTH,
        Math.max(
          ...state.plan.nodes.map(({ id, for_each }) => (for_each ? `${id}[${for_each.max_spawns}]` : id).length),
        ),
      );
      const name = "node" in event ? styled("cyan", `${event.node.padEnd(width)}  `) : "";
      live.print(describeGraphEvent(event, state).map((line) => [name, line].flat()));
    },
    onActivity(activity) {
      doing = activity;
    },
    onLog: live.onLog,
    end: live.end,
  };
}

function describeGraphEvent(event: GraphEvent, state: GraphState): Line[] {
  switch (event.type) {
    case "graph.started":
      return [styled("dim", `run ${state.id}`)];
    case "node.started": {
      const title = state.nodes.get(event.node)?.node.loop?.title;
      return title ? [styled("bold", oneLine(title))] : [];
    }
    case "node.loop": {
      const loop = state.nodes.get(event.node)?.attempts.at(-1)?.loop;
      return loop && !loop.plan.must_finish && event.event.type.match(/^(lap|review|egress)\./)
        ? describeEvent(event.event, loop)
        : [];
    }
    case "node.ended": {
      const isRetried = state.nodes.get(event.node)?.status === "PENDING";
      return [
        [styled(COLOUR[event.status], isRetried ? "will be tried again" : event.status), `: ${oneLine(event.reason)}`],
      ];
    }
    case "node.spawned":
      return [oneLine(`${plural(event.items.length, "item")}: ${someOf(event.items.map(({ label }) => label))}`)];
    case "node.held":
      return [styled("yellow", `cannot continue: ${oneLine(event.ending.reason)}`)];
    case "node.asked":
      return [styled("yellow", "waits for a person")];
    case "node.decided":
      return event.decision === "rejected" ? [styled("red", oneLine(`rejected by ${event.by}`))] : [];
    case "repair.started":
      return [
        styled(
          "yellow",
          `repair ${state.round} of ${state.plan.repair_budget}: back to ${state.nodes.get(event.node)?.node.repair}`,
        ),
      ];
    case "stop.requested":
      return [styled("yellow", `stopping: ${oneLine(event.reason)}`)];
    default:
      return [];
  }
}
