// All that a report's page can ask for. What matters most comes first, in case there is not room for all.
import { type AnyRun, isGraph, textsOf } from "@bounded-loops/core/internal/ledger";
import { type Event, type GraphEvent, resultTreeOf } from "@bounded-loops/core/internal/model";
import type { AnyEvent } from "../protocol.ts";
import { droppedEdits, editsOfNode, keptEdits, type Pair, pairKey, pairOf } from "../view-model/pairs.ts";
import { lapsOf, loopsByNode, timeline } from "../view-model/timeline.ts";

/** The task, then the latest texts first. */
export function blobsIn(events: readonly AnyEvent[]): string[] {
  const texts = [...events.slice(0, 1), ...events.toReversed()].flatMap(textsOf);
  return [...new Set(texts.flatMap((text) => (typeof text === "string" ? [] : text.blob)))];
}

/** The result, each node's edits, then each lap's edits from the latest back. */
export function pairsIn(run: AnyRun, events: readonly AnyEvent[]): Pair[] {
  const [base, result] = isGraph(run)
    ? [run.state.plan.repository?.base, resultTreeOf(run.state)]
    : [run.state.plan.base, run.state.tree];
  const loops = isGraph(run) ? [...loopsByNode(events as GraphEvent[]).values()].flat() : [events as Event[]];
  const laps = loops.flatMap((loop) => lapsOf(timeline(loop))).reverse();
  const pairs = [
    base ? pairOf(base, result) : undefined,
    ...(isGraph(run) ? Array.from(run.state.nodes.values(), editsOfNode) : []),
    ...laps.flatMap((lap) => [keptEdits(lap), droppedEdits(lap)]),
  ];
  return [...new Map(pairs.flatMap((pair) => (pair ? [[pairKey(pair), pair] as const] : []))).values()];
}
