// The graph's own gates and runners are in the registry of every node, but they are not for a manifest, a loop package,
// a config or a flag to name: one sends a key to an endpoint, and others report that nothing was spent.
import { Refusal } from "@bounded-loops/core";
import type { Spec } from "@bounded-loops/core/internal/model";
import { plugin } from "./plugin.ts";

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
