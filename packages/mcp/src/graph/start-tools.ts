// The tools that start a graph, and continue one.
import * as z from "zod";
import { CONSENT, previewOrRun, StartResult, twoCalls } from "../confirm.ts";
import { GRAPH_INPUTS, GRAPH_RESUME, GRAPH_SETTINGS, MANIFEST, RunId } from "../launch/protocol.ts";
import { RUNS } from "../tool.ts";
import { graphTool } from "./graph-tool.ts";
import { refuseUnlessOne } from "./manifest-tools.ts";
import { GRAPH_RUN } from "./read-tools.ts";

/** Unlike a loop, a graph can fire an effect that cannot be undone. */
export const HAS_EFFECTS = { ...RUNS, destructiveHint: true };

const GraphStartResult = StartResult.extend({ ok: z.boolean(), executed: z.boolean().describe("False for a preview") });

const answerWith = (outcome: z.infer<typeof StartResult>) => ({ ok: true, executed: !outcome.preview, ...outcome });

const run = graphTool({
  name: "graph_run",
  title: "Run a graph",
  description: `Run a graph of gated nodes, until it ends or waits for the person. graph_lint shows a manifest. ${twoCalls("graph_status")}`,
  annotations: HAS_EFFECTS,
  input: {
    ...MANIFEST,
    inputs: GRAPH_INPUTS,
    ...GRAPH_SETTINGS,
    run_id: RunId.optional().describe("A name for the run"),
    ...CONSENT,
  },
  output: GraphStartResult,
  async run(launch, call) {
    refuseUnlessOne(launch);
    return answerWith(await previewOrRun(call, { kind: "graph", ...launch }));
  },
});

const resume = graphTool({
  name: "graph_resume",
  title: "Resume a graph's run",
  description: `Resume a graph that was stopped, reached a bound or has a failed node. What it has spent stays spent, and it approves nothing. ${twoCalls("graph_status")}`,
  annotations: HAS_EFFECTS,
  input: { run: GRAPH_RUN, ...GRAPH_RESUME, ...GRAPH_SETTINGS, ...CONSENT },
  output: GraphStartResult,
  run: async ({ run: run_id, ...settings }, call) =>
    answerWith(await previewOrRun(call, { kind: "graph-resume", run_id, ...settings })),
});

export const GRAPH_START_TOOLS = [run, resume];
