// The child's end of a launch: prepare the run, send its preview and, once confirmed, start it.
import path from "node:path";
import type { Engine } from "@bounded-loops/core/internal/prepare";
import { connectToParent } from "@bounded-loops/core/internal/system";
import { problemIn } from "@bounded-loops/graph";
import { failureOf } from "../failure.ts";
import type { LaunchHost, Proposal } from "./proposal.ts";
import { proposeDecision, proposeGraph, proposeGraphResume } from "./propose-graph.ts";
import { proposeImprove, proposeLoop, proposeLoopDecision } from "./propose-loop.ts";
import { proposeTask } from "./propose-task.ts";
import { type LaunchMessage, LaunchRequest } from "./protocol.ts";

export async function serveLaunch(host: LaunchHost): Promise<void> {
  const parent = connectToParent();
  const send = (report: LaunchMessage) => parent.send(report);
  try {
    const launch = LaunchRequest.parse(await parent.next());
    const engine = await host.openEngine();
    const { preview, digest, run } = await propose(host, engine, launch);
    if (!(await parent.isConfirmed({ type: "offer", preview, digest } satisfies LaunchMessage))) return;
    await run((run_id) => send({ type: "started", run_id, dir: path.join(engine.project.runsDir, run_id) }));
  } catch (error) {
    const { type, message } = failureOf(error);
    await send({ type: "failed", error_type: type, message, problem: problemIn(error) });
  } finally {
    parent.close();
  }
}

async function propose(host: LaunchHost, engine: Engine, launch: LaunchRequest): Promise<Proposal> {
  switch (launch.kind) {
    case "graph":
      return proposeGraph(host, engine, launch);
    case "graph-resume":
      return proposeGraphResume(host, engine, launch);
    case "graph-decide":
      return proposeDecision(host, engine, launch);
    case "do":
      return proposeTask(host, engine, launch);
    case "improve":
      return proposeImprove(host, engine, launch);
    case "decide":
      return proposeLoopDecision(engine, launch);
    default:
      return proposeLoop(host, engine, launch);
  }
}
