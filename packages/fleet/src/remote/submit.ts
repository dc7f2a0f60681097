// The submitter's side: sending a run away, and following it from its own folder.
import { randomBytes } from "node:crypto";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Refusal } from "@bounded-loops/core";
import { type AnyRun, readAnyRun } from "@bounded-loops/core/internal/ledger";
import type { Event, GraphEvent } from "@bounded-loops/core/internal/model";
import { type Link, probeRemote, SharedRecord, type Venue, writeLink } from "@bounded-loops/core/internal/runs";
import { messageOf, type Project, removeAll } from "@bounded-loops/core/internal/system";
import { storeOf } from "@bounded-loops/core/internal/workspace";
import { refuseCredentials } from "../fleet/list.ts";
import type { Cluster, RunAddress, WorkflowMessage } from "./protocol.ts";
import { stripEvent } from "./strip.ts";

const [FIRST_POLL_MS, MAX_POLL_MS] = [500, 3000];
/** Temporal refuses a larger payload, and one event cannot be sent in parts. */
const MAX_EVENT_MB = 2;

/** The git remote as it reads from any folder, once it has answered. */
export function checkRemote(given: string | undefined): string {
  if (!given)
    throw new Refusal(
      "name the git remote that holds the runs, with --remote or BOUNDED_LOOPS_REMOTE. An empty repository will do.",
    );
  refuseCredentials(given, "--remote");
  const url = /^[^/]+:/.test(given) ? given : path.resolve(given);
  const problem = probeRemote(url);
  if (problem !== undefined) throw new Refusal(`the git remote ${url} cannot be reached: ${problem}`);
  return url;
}

/** Fit for a git ref, and unlike the name of any other project's run. */
export const recordName = (id: string): string => `${id.replaceAll(".", "_")}-${randomBytes(6).toString("hex")}`;

function refuseIfTooLarge(event: Event | GraphEvent): void {
  const megabytes = Buffer.byteLength(JSON.stringify(stripEvent(event))) / 1e6;
  if (megabytes > MAX_EVENT_MB)
    throw new Refusal(
      `its plan comes to ${megabytes.toFixed(1)} MB, and Temporal takes ${MAX_EVENT_MB} MB. Split it into smaller runs, or use --engine local.`,
    );
}

/** Pushes a run that has only just been recorded. If that fails, nothing of it is left. */
export function pushRun(project: Project, run: AnyRun, target: Venue, fleet?: string): Link {
  const link = { ...target, record: recordName(run.state.id), fleet };
  try {
    readAnyRun(run.dir, refuseIfTooLarge);
    new SharedRecord(run.dir, storeOf(run), link).begin();
    writeLink(project, run.dir, link);
    return link;
  } catch (error) {
    removeAll(run.dir);
    throw new Refusal(messageOf(error));
  }
}

export const addressOf = (run: AnyRun, { record }: Link): RunAddress => ({ record, format: storeOf(run).format });

/** Hands a message to a run's workflow, which is started if it is not running. */
export const send = (cluster: Cluster, run: AnyRun, link: Link, message: WorkflowMessage): Promise<void> =>
  cluster.send(link.queue, { ...addressOf(run, link), heartbeatMs: link.heartbeat_s * 1000, letters: [] }, message);

/**
 * Calls `poll` now and then until a workflow has closed, and once more after that. `poll` returns whether it found
 * a change. Resolves to why the workflow failed, if it did. When `signal` aborts, the workflow goes on unwatched.
 */
export async function followWorkflow(
  cluster: Cluster,
  workflow: string,
  signal: AbortSignal,
  poll: () => boolean | Promise<boolean>,
): Promise<string | undefined> {
  const closed = new AbortController();
  const closing = cluster.closing(workflow).finally(() => closed.abort());
  closing.catch(() => {});
  const over = AbortSignal.any([signal, closed.signal]);
  for (let waitMs = FIRST_POLL_MS; ; ) {
    await sleep(waitMs, undefined, { signal: over }).catch(() => {});
    const isLast = over.aborted;
    waitMs = (await poll()) ? FIRST_POLL_MS : Math.min(MAX_POLL_MS, waitMs * 1.5);
    if (isLast) return closed.signal.aborted ? closing : undefined;
  }
}
