// The git remote and the Temporal namespace, checked before anything is recorded.
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { Refusal } from "@bounded-loops/core";
import type { Venue } from "@bounded-loops/core/internal/runs";
import type { Project } from "@bounded-loops/core/internal/system";
import { type Cluster, checkRemote, type TemporalModule } from "@bounded-loops/fleet";
import * as z from "zod";
import manifest from "../../package.json" with { type: "json" };
import { installed } from "../installed.ts";
import type { EngineFlags } from "../placement.ts";
import { printWarning } from "../terminal/print.ts";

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
    printWarning(`work on ${queue} waits for: bl worker --task-queue ${queue}`);
  }
}

const NAME = "@bounded-loops/temporal";
const FIX = `It is not on the public registry. In a clone, npm run setup -- --temporal builds it, and npm run pack makes dist/bounded-loops-temporal-${manifest.version}.tgz: install that as you installed bl.`;

/** Loads the optional Temporal package, which is not bundled. */
export async function loadTemporal({ root }: Project): Promise<TemporalModule> {
  const sibling = installed("../temporal");
  const inProject = createRequire(path.join(root, "package.json")).resolve.paths(NAME) ?? [];
  const dir = [sibling, ...inProject.map((modules) => path.join(modules, NAME))].find((each) =>
    existsSync(path.join(each, "dist/workflows.js")),
  );
  if (!dir) throw new Refusal(`this needs ${NAME}, which is not installed. ${FIX}`);
  const { version } = z.object({ version: z.string() }).parse(JSON.parse(readFileSync(`${dir}/package.json`, "utf8")));
  if (version !== manifest.version)
    throw new Refusal(`${dir} is version ${version}, and bl is ${manifest.version}. ${FIX}`);
  const loaded: { temporal: TemporalModule } = await import(pathToFileURL(path.join(dir, "dist/index.js")).href);
  return loaded.temporal;
}
