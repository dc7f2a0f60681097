import { showCommand } from "@bounded-loops/core";
import { isExternal } from "../compile/rules.ts";
import { refuse } from "../manifest/problem.ts";
import { callModel, unchecked } from "../model-call/call.ts";
import { callsModel, defineCall } from "../model-call/definition.ts";
import { fireCommand } from "../run/effect.ts";
import { driveLoop, resultOfLoop } from "../run/node-loop.ts";
import { defineCommand } from "./command.ts";
import type { NodeKind } from "./kind.ts";

export const tool: NodeKind<"tool"> = {
  define(node, compiling) {
    const { run, effects = [] } = node.declared;
    if (!run && callsModel(node, compiling))
      return { ...defineCall(node, compiling, { gate: { kind: "graph-reply" } }), details: {} };
    if (!run)
      refuse("invalid_value", node.place, "has nothing to run", "Give it run: COMMAND, or prompt: TEXT for a model.");
    const fires = effects.some(isExternal) ? `run ${showCommand(run)}` : null;
    return { ...defineCommand(node, run, fires, compiling), details: {} };
  },
  async perform(work) {
    const { loop, fires } = work.node;
    if (loop?.reply)
      return callModel(work, loop.gate.spec.kind === "graph-reply" ? unchecked : (_, ended) => ({ ended }));
    return fires === null ? resultOfLoop(work, await driveLoop(work)) : fireCommand(work);
  },
};
