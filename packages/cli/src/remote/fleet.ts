// Sends a fleet to Temporal, and follows it there.

import { Refusal } from "@bounded-loops/core";
import { readRun } from "@bounded-loops/core/internal/ledger";
import type { Engine } from "@bounded-loops/core/internal/prepare";
import { fetchRun, linkOf, readLink } from "@bounded-loops/core/internal/runs";
import {
  addressOf,
  asMember,
  beginFleet,
  type FleetOptions,
  type FleetPlan,
  followWorkflow,
  pushRun,
  readMember,
  recordName,
  runDirsOf,
  saveFleet,
} from "@bounded-loops/fleet";
import type { FleetDriver, FleetFlags } from "../commands/fleet.ts";
import { warnOfStale } from "../locate.ts";
import { logStream, printTo } from "../terminal/print.ts";
import { connect, describeVenue, reconnect, warnOfIdleQueues } from "./connect.ts";

const STOP_TIMEOUT_MS = 120_000;

export async function fleetOnTemporal(local: Engine, flags: FleetFlags, past?: FleetPlan): Promise<FleetDriver> {
  const { project } = local;
  // A table is read from the git remote alone, so Temporal is not asked until it has to be.
  let opened = past ? undefined : await connect(project, flags);
  if (opened) printTo(logStream(flags), describeVenue(opened.venue));
  async function open(plan: FleetPlan) {
    if (opened) return opened;
    const [venue] = runDirsOf(project, plan).flatMap((dir) => readLink(project, dir) ?? []);
    // A fleet that was interrupted before any run was sent uses the current flags and variables.
    if (!venue && plan.loop) opened = await connect(project, flags);
    if (opened) return opened;
    if (!venue) throw new Refusal(`fleet ${plan.id} has no run that you sent to Temporal`);
    opened = { venue, cluster: await reconnect(project, venue) };
    return opened;
  }

  /** Why one of them could not be fetched, if so. The others are then not tried. */
  function refresh(dirs: string[]): string | undefined {
    for (const dir of dirs) {
      const problem = fetchRun(project, dir);
      if (problem) return problem;
    }
    return undefined;
  }
  const isRunning = async (plan: FleetPlan) => (await open(plan)).cluster.isOpen(plan.workflow ?? "");

  async function watch(plan: FleetPlan, { signal, onEnded }: FleetOptions) {
    const { cluster } = await open(plan);
    const { workflow = "" } = plan;
    const dirs = runDirsOf(project, plan);
    const awaited = new Map(dirs.entries());
    const failure = await followWorkflow(cluster, workflow, signal, async () => {
      const unsettled = new Set((await cluster.unsettled(workflow)) ?? awaited.keys());
      const ended = [...awaited].filter(([index]) => !unsettled.has(index));
      for (const [index, dir] of ended) {
        const before = readRun(dir).chain.lines;
        if (fetchRun(project, dir)) continue;
        awaited.delete(index);
        const run = readRun(dir);
        if (run.state.ending && run.chain.lines > before) onEnded(run);
      }
      return ended.length > 0;
    });
    const problem = refresh([...awaited.values()]);
    if (problem) throw new Error(`${problem}. Once that is fixed: bl fleet --status ${plan.id}`);
    if (failure !== undefined)
      throw new Error(`the fleet's workflow failed: ${failure}. Then: bl fleet --resume ${plan.id}`);
  }

  return {
    engine: { ...local, remote: "submitter" },
    workflowOf: recordName,
    send: (run, fleet) => void (opened && pushRun(project, run, opened.venue, fleet)),
    isRunning,
    refresh(plan) {
      const problem = refresh(runDirsOf(project, plan));
      // What is left of a budget cannot be worked out from old ledgers.
      if (problem && flags.resume !== undefined) throw new Refusal(problem);
      if (problem) warnOfStale(problem);
    },
    async drive(plan, options) {
      const { cluster, venue } = await open(plan);
      if (!(await isRunning(plan))) {
        const runs = runDirsOf(project, plan).map(readMember);
        const stop = options.signal.aborted ? String(options.signal.reason) : undefined;
        await cluster.startFleet(venue.queue, plan.workflow ?? "", {
          heartbeatMs: venue.heartbeat_s * 1000,
          runs: runs.map((run) => addressOf(run, linkOf(project, run))),
          state: { ...beginFleet(plan.budget, runs.map(asMember)), stop },
        });
        saveFleet(project, plan);
      }
      await warnOfIdleQueues(cluster, [venue.queue]);
      if (!flags.detach) await watch(plan, options);
    },
    async stop(plan) {
      const { cluster } = await open(plan);
      const message = { type: "stop.requested", reason: "stopped with bl fleet --stop" } as const;
      if (!(await cluster.signal(plan.workflow ?? "", message))) return;
      await watch(plan, { signal: AbortSignal.timeout(STOP_TIMEOUT_MS), onEnded() {} });
      if (await isRunning(plan)) throw new Error(`fleet ${plan.id} was asked to stop, but has not ended yet`);
    },
  };
}
