// A run at some point in its ledger, by the engine's own fold.
import {
  advance,
  advanceGraph,
  type Event,
  type GraphEvent,
  type GraphState,
  type RunState,
} from "@bounded-loops/core/internal/model";
import { useRef } from "preact/hooks";
import type { AnyEvent, RunBrief } from "../../protocol.ts";
import type { IconName } from "../parts/icon.tsx";

export type Folded =
  { kind: "loop"; state: RunState; events: Event[] } | { kind: "graph"; state: GraphState; events: GraphEvent[] };

export type ShownStatus = Pick<RunBrief, "status" | "reason" | "cause">;

/** The fold of the first `count` events. Going forward, it takes in only the events that are new to it. */
export function useFold(all: readonly AnyEvent[], count: number): Folded {
  const kept = useRef<{ events: AnyEvent[]; loop?: RunState; graph?: GraphState }>({ events: [] });
  const { length } = kept.current.events;
  if (length > count || (length > 0 && kept.current.events[length - 1] !== all[length - 1]))
    kept.current = { events: [] };

  // A ledger holds a loop's events or a graph's, and its first event says which.
  const fold = kept.current;
  const fresh = all.slice(fold.events.length, count);
  if (fresh.length > 0) fold.events = [...fold.events, ...fresh];
  for (const event of fresh) {
    if (all[0]?.type === "graph.started") fold.graph = advanceGraph(fold.graph, event as GraphEvent);
    else fold.loop = advance(fold.loop, event as Event);
  }
  if (fold.graph) return { kind: "graph", state: fold.graph, events: fold.events as GraphEvent[] };
  if (fold.loop) return { kind: "loop", state: fold.loop, events: fold.events as Event[] };
  throw new Error("the ledger holds no run");
}

const MARKS: Record<string, IconName | undefined> = {
  DONE: "pass",
  HALT: "fail",
  PAUSE: "waiting",
  KILLED: "stopped",
  ERROR: "error",
  RUNNING: "running",
  INTERRUPTED: "warning",
  BROKEN: "error",
} satisfies Record<RunBrief["status"], IconName>;

export const markOfRun = (status: string): IconName => MARKS[status] ?? "note";
