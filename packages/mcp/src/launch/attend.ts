// The run's end of a launch: prepare the order, offer it, and on the word run that very preparation.
import { Socket } from "node:net";
import path from "node:path";
import type { Engine } from "@bounded-loops/core/internal/prepare";
import { problemIn } from "@bounded-loops/graph";
import { failureOf } from "../failure.ts";
import { channelOn } from "./channel.ts";
import { CHANNEL_FD, GO, Order, type Report } from "./order.ts";
import type { Host, Proposal } from "./proposal.ts";
import { proposeDecision, proposeGraph, proposeGraphResume } from "./propose-graph.ts";
import { proposeLoop } from "./propose-loop.ts";

export async function attend(host: Host): Promise<void> {
  const socket = new Socket({ fd: CHANNEL_FD });
  const channel = channelOn<Report>(socket);
  try {
    const order = Order.parse(await channel.next());
    const engine = await host.openEngine();
    const { preview, seal, run } = await propose(host, engine, order);
    channel.send({ type: "offer", preview, seal });
    if ((await channel.next()) !== GO) return;
    await run((run_id) => channel.send({ type: "started", run_id, dir: path.join(engine.project.runsDir, run_id) }));
  } catch (error) {
    const { type, message } = failureOf(error);
    channel.send({ type: "failed", error_type: type, message, problem: problemIn(error) });
  } finally {
    await new Promise<void>((resolve) => socket.end(resolve));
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
