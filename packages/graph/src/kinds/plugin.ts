import type { Plugin } from "@bounded-loops/core";
import { Registry } from "@bounded-loops/core/internal/plugin";
import type { Engine } from "@bounded-loops/core/internal/prepare";
import { CHAT, chatRunner } from "../connections/chat-runner.ts";
import { replyGate } from "../model-call/reply-gate.ts";
import { reviewGate } from "../model-call/review.ts";
import { commandRunner, outputsGate } from "./command.ts";
import { quotationsGate } from "./research-claim.ts";
import { routeGate } from "./router.ts";
import { idleRunner } from "./verifier.ts";

/** The gates and runners that nodes are made of. They are ordinary ones, though only the compiler may name them. */
export const plugin: Plugin = {
  name: "@bounded-loops/graph",
  apiVersion: 1,
  gates: {
    "graph-outputs": outputsGate,
    "graph-reply": replyGate,
    "graph-route": routeGate,
    "graph-quotations": quotationsGate,
    "graph-review": reviewGate,
  },
  runners: { "graph-command": commandRunner, "graph-idle": idleRunner, [CHAT]: chatRunner() },
};

export const withGraphKinds = (engine: Engine): Engine =>
  engine.registry.plugins.includes(plugin)
    ? engine
    : { ...engine, registry: new Registry([...engine.registry.plugins, plugin]) };
