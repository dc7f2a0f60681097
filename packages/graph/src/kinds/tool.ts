import { showCommand } from "@bounded-loops/core";
import { isExternal } from "../compile/rules.ts";
import { refuse } from "../manifest/problem.ts";
import { callModel, unchecked } from "../model-call/call.ts";
import { callsModel, modelCallDefinition } from "../model-call/definition.ts";
import { fireCommand } from "../run/effect.ts";
import { resultOfLoop, runNodeLoop } from "../run/node-loop.ts";
import { commandDefinition } from "./command.ts";
import type { NodeKind } from "./kind.ts";

export const tool: NodeKind<"tool"> = {
  define(node, compiling) {
    const { run, effects = [] } = node.declared;
    if (!run && callsModel(node, compiling))
      return { ...modelCallDefinition(node, compiling, { gate: { kind: "graph-reply" } }), details: {} };
    if (!run)
      refuse("invalid_value", node.place, "has nothing to run", "Give it run: COMMAND, or prompt: TEXT for a model.");
    const fires = effects.some(isExternal) ? `run ${showCommand(run)}` : null;
    return { ...commandDefinition(node, run, fires, compiling), details: {} };
  },
  async perform(work) {
    const { loop, fires } = work.node;
    if (loop?.reply)
      return callModel(work, loop.gate.spec.kind === "graph-reply" ? unchecked : (_, ended) => ({ ended }));
    return fires === null ? resultOfLoop(work, await runNodeLoop(work)) : fireCommand(work);
  },
};
