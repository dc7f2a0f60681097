// Where a run is carried out: here, unless it is sent to Temporal or was sent there before.
import { Refusal } from "@bounded-loops/core";
import type { AnyRun } from "@bounded-loops/core/internal/ledger";
import type { Engine } from "@bounded-loops/core/internal/prepare";
import { isRemote } from "@bounded-loops/core/internal/runs";

export interface EngineFlags {
  engine?: "local" | "temporal";
  remote?: string;
  taskQueue?: string;
  heartbeatTimeout?: number;
  detach?: boolean;
  json?: boolean;
  keepWorkspace?: boolean;
}

/** A prepared loop or graph. */
export interface Startable {
  start(options?: { signal?: AbortSignal; onlyRecord?: boolean }): Promise<AnyRun>;
}

export interface Placement {
  /** The engine to prepare the run with. */
  engine: Engine;
  /** The same run, whose `start` drives it here, or else sends it away and follows it. */
  place<Prepared extends Startable>(prepared: Prepared): Prepared;
}

export async function placementOf(engine: Engine, flags: EngineFlags, past?: AnyRun): Promise<Placement> {
  if (past ? isRemote(past.dir) : flags.engine === "temporal")
    return (await import("./remote/place.ts")).onTemporal(engine, flags, past);
  refuseRemoteFlags(flags);
  return { engine, place: (prepared) => prepared };
}

export function refuseRemoteFlags({ remote, taskQueue, heartbeatTimeout, detach }: EngineFlags): void {
  const flags = { remote, "task-queue": taskQueue, "heartbeat-timeout": heartbeatTimeout, detach };
  const [given] = Object.entries(flags).find(([, value]) => value !== undefined) ?? [];
  if (given) throw new Refusal(`--${given} is for a run that is started with --engine temporal`);
}
