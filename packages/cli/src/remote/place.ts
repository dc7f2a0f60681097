// Sends a loop or a graph to Temporal, and follows it there.
import { Refusal } from "@bounded-loops/core";
import { type AnyRun, isGraph } from "@bounded-loops/core/internal/ledger";
import type { Engine } from "@bounded-loops/core/internal/prepare";
import { messageOf, removeAll } from "@bounded-loops/core/internal/system";
import { linkOf, pushRun, send } from "@bounded-loops/fleet";
import type { EngineFlags, Placement, Startable } from "../placement.ts";
import { narration, printTo } from "../terminal/print.ts";
import { type Following, followRun } from "./follow.ts";
import { describeVenue, openVenue, reopenVenue, warnOfIdleQueues } from "./venue.ts";

export async function onTemporal(local: Engine, flags: EngineFlags, past?: AnyRun): Promise<Placement> {
  const { project } = local;
  if (flags.keepWorkspace) throw new Refusal("--keep-workspace is for a run on this machine");
  const known = past && linkOf(project, past);
  const { cluster, venue } = known
    ? { cluster: await reopenVenue(project, known), venue: known }
    : await openVenue(project, flags);
  printTo(narration(flags), describeVenue(venue));

  async function start(prepared: Startable, options: Following): Promise<AnyRun> {
    const run = await prepared.start({ ...options, onlyRecord: true });
    const link = known ?? pushRun(project, run, venue);
    await send(cluster, run, link, { type: "look" }).catch((error) => {
      throw new Error(`Temporal did not take the run: ${messageOf(error)}. Try again with: bl resume ${run.state.id}`);
    });
    const named = isGraph(run) ? run.state.plan.nodes.flatMap(({ queue }) => queue ?? []) : [];
    await warnOfIdleQueues(cluster, [venue.queue, ...named]);
    if (flags.detach) return run;

    const ended = await followRun(project, cluster, run, options);
    const { state } = ended;
    if (past || state.ending?.cause !== "already_passing" || "nodes" in state || state.turns.length > 0) return ended;
    removeAll(ended.dir);
    throw new Refusal(`${state.ending.reason}. Add a test that fails until it is, and run this again.`);
  }
  return {
    engine: { ...local, remote: "submitter" },
    place: (prepared) => ({ ...prepared, start: (options = {}) => start(prepared, options) }),
  };
}
