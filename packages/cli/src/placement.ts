// Where a run executes: locally, unless it is sent to Temporal or was sent there before.
import { Refusal } from "@bounded-loops/core";
import type { AnyRun } from "@bounded-loops/core/internal/ledger";
import type { Engine } from "@bounded-loops/core/internal/prepare";
import { isRemote } from "@bounded-loops/core/internal/runs";
import type { Temporal } from "./remote/place.ts";

export interface EngineFlags {
  engine?: "local" | "temporal";
  remote?: string;
  taskQueue?: string;
  heartbeatTimeout?: number;
  detach?: boolean;
  json?: boolean;
  keepWorkspace?: boolean;
}

export interface Placement {
  /** The engine to prepare the run with. */
  engine: Engine;
  /** Absent if the run is driven by this process. */
  temporal?: Temporal;
}

export async function placementOf(engine: Engine, flags: EngineFlags, past?: AnyRun): Promise<Placement> {
  if (past ? isRemote(past.dir) : flags.engine === "temporal")
    return (await import("./remote/place.ts")).onTemporal(engine, flags, past);
  refuseRemoteFlags({ ...flags, detach: undefined });
  return { engine };
}

/** Drives a loop or a graph here, or else records its start, sends it to Temporal and follows it. */
export async function startAt<Options extends { onlyRecord?: boolean; signal?: AbortSignal }>(
  temporal: Temporal | undefined,
  start: (options: Options) => Promise<AnyRun>,
  options: Options,
): Promise<AnyRun> {
  if (!temporal) return start(options);
  const run = await start({ ...options, onlyRecord: true });
  return (await import("./remote/place.ts")).sendAndFollow(temporal, run, options);
}

export function refuseRemoteFlags({ remote, taskQueue, heartbeatTimeout, detach }: EngineFlags): void {
  const flags = { remote, "task-queue": taskQueue, "heartbeat-timeout": heartbeatTimeout, detach };
  const [given] = Object.entries(flags).find(([, value]) => value !== undefined) ?? [];
  if (given) throw new Refusal(`--${given} is for a run that is started with --engine temporal`);
}
