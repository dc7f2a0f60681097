// A verifier is a gate with no worker. Its tree holds one artifact and its own files, so it cannot know how that was made.
import { posix } from "node:path";
import { defineRunner, Refusal } from "@bounded-loops/core";
import { someOf } from "@bounded-loops/core/internal/model";
import { isWithin } from "@bounded-loops/core/internal/system";
import * as z from "zod";
import { commandOf } from "../compile/base-files.ts";
import { driveLoop, resultOfLoop } from "../run/node-loop.ts";
import { defineCommand } from "./command.ts";
import { failed, type NodeKind } from "./kind.ts";

export const idleRunner = defineRunner({
  description: "Does nothing, so that a graph's verifier judges an artifact as it came.",
  options: z.strictObject({}),
  create: () => ({
    label: "none: only its gate runs",
    meters: "totals",
    work: async () => ({ outcome: "finished", total: { tokens: 0, costUsd: 0 } }),
  }),
});

export const verifier: NodeKind<"verifier"> = {
  define(node, compiling) {
    const { verify: gate = [], uses = [] } = node.declared;
    const nodeBase = compiling.baseFiles.folderOf(node);
    const holding = (name: string) => nodeBase.source.files.tree.paths((file) => isWithin(posix.normalize(name), file));
    const missing = uses.filter((name) => holding(name).length === 0);
    if (missing.length > 0) throw new Refusal(`it uses ${someOf(missing)}, which is not in the manifest's folder`);
    const named = gate.flatMap((each) => commandOf(each).flat()).map(posix.normalize);
    const seen = new Set([...named, ...uses.flatMap(holding)]);
    const files = nodeBase.source.files.filter((file) => seen.has(file));

    const alone = { ...nodeBase, source: { ...nodeBase.source, files } };
    const { job, paths } = defineCommand({ ...node, declared: { ...node.declared, gate } }, [], null, {
      baseFiles: { forCommand: () => alone },
    });
    const runner = { spec: { kind: "graph-idle" }, where: () => node.place.where(node.place.path) };
    return {
      details: {},
      job: { ...job, task: "Verify an artifact", runner },
      paths,
      notes: [`sees only ${someOf([...Object.values(paths?.inputs ?? {}), ...files.tree.paths()], 8)}`],
    };
  },

  async perform(work) {
    const [port = ""] = Object.keys(work.node.inputs);
    if (!work.inputs[port]) return failed("artifact_unverified", `nothing reached its input ${port}`);
    const result = resultOfLoop(work, await driveLoop(work));
    const isPassed = "ended" in result && result.ended.status === "SUCCEEDED";
    return isPassed ? { ended: { ...result.ended, artifacts: work.inputs } } : result;
  },
};
