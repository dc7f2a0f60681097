// The git remote and the Temporal namespace, checked before anything is recorded.
import { Refusal } from "@bounded-loops/core";
import type { Venue } from "@bounded-loops/core/internal/runs";
import type { Project } from "@bounded-loops/core/internal/system";
import { type Cluster, checkRemote } from "@bounded-loops/fleet";
import type { EngineFlags } from "../placement.ts";
import { printTo, styled } from "../terminal/print.ts";
import { loadTemporal } from "./temporal.ts";

const DEFAULT_QUEUE = "bounded-loops";
const [MIN_HEARTBEAT_S, DEFAULT_HEARTBEAT_S] = [3, 60];

export const remoteFrom = ({ remote }: EngineFlags): string => checkRemote(remote ?? process.env.BOUNDED_LOOPS_REMOTE);

export function queueFrom({ taskQueue }: EngineFlags): string {
  const queue = (taskQueue ?? (process.env.BOUNDED_LOOPS_TASK_QUEUE || DEFAULT_QUEUE)).trim();
  if (queue === "") throw new Refusal("--task-queue is empty");
  return queue;
}

export async function connect(project: Project, flags: EngineFlags): Promise<{ cluster: Cluster; venue: Venue }> {
  const temporal = await loadTemporal(project);
  const { heartbeatTimeout: heartbeat_s = DEFAULT_HEARTBEAT_S } = flags;
  if (heartbeat_s < MIN_HEARTBEAT_S)
    throw new Refusal(`--heartbeat-timeout must be at least ${MIN_HEARTBEAT_S} seconds, got ${heartbeat_s}`);
  const [url, queue] = [remoteFrom(flags), queueFrom(flags)];
  const cluster = await temporal.connect();
  return { cluster, venue: { url, queue, heartbeat_s, address: cluster.address, namespace: cluster.namespace } };
}

/** In any other namespace, a second workflow would be started for the same run. */
export async function reconnect(project: Project, { address, namespace }: Venue): Promise<Cluster> {
  const temporal = await loadTemporal(project);
  const now = temporal.target();
  if (now.address !== address || now.namespace !== namespace)
    throw new Refusal(
      `this was sent to another Temporal than the one that is set now. Set TEMPORAL_ADDRESS=${address} and TEMPORAL_NAMESPACE=${namespace}`,
    );
  return temporal.connect();
}

export const describeVenue = ({ address, namespace, queue, url }: Venue): string =>
  `On Temporal: queue ${queue} in ${namespace} at ${address}. The files and the record go to ${url}`;

export async function warnOfIdleQueues(cluster: Cluster, queues: string[]): Promise<void> {
  for (const queue of new Set(queues)) {
    if (await cluster.hasWorkers(queue)) continue;
    printTo(process.stderr, styled("yellow", `warning: work on ${queue} waits for: bl worker --task-queue ${queue}`));
  }
}
