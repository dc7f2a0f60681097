// The run's end of a launch: prepare the order, offer it, and on the word run that very preparation.
import path from "node:path";
import type { Engine } from "@bounded-loops/core/internal/prepare";
import { connectToParent } from "@bounded-loops/core/internal/system";
import { problemIn } from "@bounded-loops/graph";
import { failureOf } from "../failure.ts";
import { Order, type Report } from "./order.ts";
import type { Host, Proposal } from "./proposal.ts";
import { proposeDecision, proposeGraph, proposeGraphResume } from "./propose-graph.ts";
import { proposeLoop } from "./propose-loop.ts";

export async function attend(host: Host): Promise<void> {
  const parent = connectToParent();
  const send = (report: Report) => parent.send(report);
  try {
    const order = Order.parse(await parent.next());
    const engine = await host.openEngine();
    const { preview, seal, run } = await propose(host, engine, order);
    if (!(await parent.isConfirmed({ type: "offer", preview, seal } satisfies Report))) return;
    await run((run_id) => send({ type: "started", run_id, dir: path.join(engine.project.runsDir, run_id) }));
  } catch (error) {
    const { type, message } = failureOf(error);
    await send({ type: "failed", error_type: type, message, problem: problemIn(error) });
  } finally {
    parent.close();
  }
}

async function propose(host: Host, engine: Engine, order: Order): Promise<Proposal> {
  switch (order.kind) {
    case "graph":
      return proposeGraph(host, engine, order);
    case "graph-resume":
      return proposeGraphResume(host, engine, order);
    case "graph-decide":
      return proposeDecision(host, engine, order);
    default:
      return proposeLoop(host, engine, order);
  }
}
