import { type Plugin, Refusal } from "@bounded-loops/core";
import type { Spec } from "@bounded-loops/core/internal/model";
import { Registry } from "@bounded-loops/core/internal/plugin";
import type { Engine } from "@bounded-loops/core/internal/prepare";
import { CHAT, chatRunner } from "../connections/chat-runner.ts";
import { replyGate } from "../model-call/reply-gate.ts";
import { reviewGate } from "../model-call/review.ts";
import { commandRunner, outputsGate } from "./command.ts";
import { quotationsGate } from "./research-claim.ts";
import { routeGate } from "./router.ts";
import { idleRunner } from "./verifier.ts";

/** The gates and runners that nodes are made of. They are ordinary ones, though only the compiler may name them. */
const plugin: Plugin = {
  name: "@bounded-loops/graph",
  apiVersion: 1,
  gates: {
    "graph-outputs": outputsGate,
    "graph-reply": replyGate,
    "graph-route": routeGate,
    "graph-quotations": quotationsGate,
    "graph-review": reviewGate,
  },
  runners: { "graph-command": commandRunner, "graph-idle": idleRunner, [CHAT]: chatRunner() },
};

export const withGraphKinds = (engine: Engine): Engine =>
  engine.registry.plugins.includes(plugin)
    ? engine
    : { ...engine, registry: new Registry([...engine.registry.plugins, plugin]) };

// The graph's own gates and runners are in the registry of every node, but they are not for a manifest, a loop package,
// a config or a flag to name: one sends a key to an endpoint, and others report that nothing was spent.
const RESERVED = new Set(Object.keys({ ...plugin.gates, ...plugin.runners }));

/** Refuses any of them in what a person wrote, however deep. */
export function refuseReserved(written: unknown): void {
  if (typeof written !== "object" || written === null) return;
  if ("kind" in written && typeof written.kind === "string" && RESERVED.has(written.kind))
    throw new Refusal(
      `${written.kind} is the graph's own, and cannot be named. Name another kind, or reach a model over https with connection_slot, --connections and --admitted.`,
    );
  for (const inner of Object.values(written)) refuseReserved(inner);
}

/** A worker may be one of them only if it is the one that the node was `given`, except for its model. */
export function refuseReservedWorker(resolved: Spec, given: Spec | undefined): void {
  const butForModel = (spec: Spec | undefined) => JSON.stringify({ ...spec, model: undefined });
  if (butForModel(resolved) !== butForModel(given)) refuseReserved({ kind: resolved.kind });
}
