// Sends a loop or a graph to Temporal, and follows it there.

import { Refusal } from "@bounded-loops/core";
import { type AnyRun, isGraph } from "@bounded-loops/core/internal/ledger";
import type { Engine } from "@bounded-loops/core/internal/prepare";
import { linkOf } from "@bounded-loops/core/internal/runs";
import { messageOf, type Project, removeAll } from "@bounded-loops/core/internal/system";
import { pushRun, send } from "@bounded-loops/fleet";
import type { EngineFlags, Placement } from "../placement.ts";
import { logStream, printTo } from "../terminal/print.ts";
import { connect, describeVenue, reconnect, warnOfIdleQueues } from "./connect.ts";
import { type Following, followRun } from "./follow.ts";

export interface Temporal extends Awaited<ReturnType<typeof connect>> {
  project: Project;
  /** Set if the run was sent there before. */
  known: ReturnType<typeof linkOf> | undefined;
  detach: boolean | undefined;
}

export async function onTemporal(local: Engine, flags: EngineFlags, past?: AnyRun): Promise<Placement> {
  const { project } = local;
  if (flags.keepWorkspace) throw new Refusal("--keep-workspace is for a run on this machine");
  const known = past && linkOf(project, past);
  const { cluster, venue } = known
    ? { cluster: await reconnect(project, known), venue: known }
    : await connect(project, flags);
  printTo(logStream(flags), describeVenue(venue));
  const temporal = { project, cluster, venue, known, detach: flags.detach };
  return { engine: { ...local, remote: "submitter" }, temporal };
}

export async function sendAndFollow(temporal: Temporal, run: AnyRun, options: Following): Promise<AnyRun> {
  const { project, cluster, venue, known, detach } = temporal;
  const link = known ?? pushRun(project, run, venue);
  await send(cluster, run, link, { type: "look" }).catch((error) => {
    throw new Error(`Temporal did not take the run: ${messageOf(error)}. Try again with: bl resume ${run.state.id}`);
  });
  const named = isGraph(run) ? run.state.plan.nodes.flatMap(({ queue }) => queue ?? []) : [];
  await warnOfIdleQueues(cluster, [venue.queue, ...named]);
  if (detach) return run;

  const ended = await followRun(project, cluster, run, options);
  const { state } = ended;
  if (known || state.ending?.cause !== "already_passing" || "nodes" in state || state.turns.length > 0) return ended;
  removeAll(ended.dir);
  throw new Refusal(`${state.ending.reason}. Add a test that fails until it is, and run this again.`);
}
