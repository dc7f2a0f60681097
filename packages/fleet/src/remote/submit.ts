// The submitter's side: sending a run away, and following it from its own folder.
import { randomBytes } from "node:crypto";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Refusal } from "@bounded-loops/core";
import { type AnyRun, readAnyRun } from "@bounded-loops/core/internal/ledger";
import type { Event, GraphEvent } from "@bounded-loops/core/internal/model";
import {
  type Link,
  probeRemote,
  readLink,
  SharedRecord,
  type Venue,
  writeLink,
} from "@bounded-loops/core/internal/runs";
import { messageOf, type Project, removeAll } from "@bounded-loops/core/internal/system";
import { storeOf } from "@bounded-loops/core/internal/workspace";
import { refuseCredentials } from "../fleet/list.ts";
import { outlineOf } from "./outline.ts";
import type { Address, Cluster, InboxMessage } from "./protocol.ts";

const [FIRST_LOOK_MS, LONGEST_LOOK_MS] = [500, 3000];
/** Temporal refuses a larger payload, and one event cannot be sent in parts. */
const MOST_EVENT_MB = 2;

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
  const megabytes = Buffer.byteLength(JSON.stringify(outlineOf(event))) / 1e6;
  if (megabytes > MOST_EVENT_MB)
    throw new Refusal(
      `its plan comes to ${megabytes.toFixed(1)} MB, and Temporal takes ${MOST_EVENT_MB} MB. Split it into smaller runs, or use --engine local.`,
    );
}

/** Pushes a run that has only just been recorded. If that fails, nothing of it is left. */
export function pushRun(project: Project, run: AnyRun, venue: Venue, fleet?: string): Link {
  const link = { ...venue, record: recordName(run.state.id), fleet };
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

export function linkOf(project: Project, { dir, state }: AnyRun): Link {
  const link = readLink(project, dir);
  if (link) return link;
  throw new Refusal(`run ${state.id} was sent to Temporal by someone else, and only they can go on with it`);
}

export const addressOf = (run: AnyRun, { record }: Link): Address => ({ record, format: storeOf(run).format });

/** Hands a letter to a run's workflow, which is started if it is not running. */
export const send = (cluster: Cluster, run: AnyRun, link: Link, letter: InboxMessage): Promise<void> =>
  cluster.send(link.queue, { ...addressOf(run, link), heartbeatMs: link.heartbeat_s * 1000, letters: [] }, letter);

/**
 * Calls `look` now and then until a workflow has closed, and once more after that. `look` returns whether it saw
 * news. Resolves to why the workflow failed, if it did. When `signal` aborts, the workflow goes on unwatched.
 */
export async function follow(
  cluster: Cluster,
  workflow: string,
  signal: AbortSignal,
  look: () => boolean | Promise<boolean>,
): Promise<string | undefined> {
  const closed = new AbortController();
  const closing = cluster.closing(workflow).finally(() => closed.abort());
  closing.catch(() => {});
  const over = AbortSignal.any([signal, closed.signal]);
  for (let waitMs = FIRST_LOOK_MS; ; ) {
    await sleep(waitMs, undefined, { signal: over }).catch(() => {});
    const isLast = over.aborted;
    waitMs = (await look()) ? FIRST_LOOK_MS : Math.min(LONGEST_LOOK_MS, waitMs * 1.5);
    if (isLast) return closed.signal.aborted ? closing : undefined;
  }
}
