// The tools that start a graph, and go on with one.
import * as z from "zod";
import { GRAPH_INPUTS, GRAPH_RESUME, GRAPH_TERMS, MANIFEST, RunId } from "../launch/order.ts";
import { RUNS } from "../tool.ts";
import { CONSENT, Outcome, previewOrRun, twoCalls } from "../two-calls.ts";
import { graphTool } from "./graph-tool.ts";
import { GRAPH_RUN } from "./look-tools.ts";
import { refuseUnlessOne } from "./manifest-tools.ts";

/** Unlike a loop, a graph can fire an effect that cannot be undone. */
export const FIRES = { ...RUNS, destructiveHint: true };

const GraphOutcome = Outcome.extend({ ok: z.boolean(), executed: z.boolean().describe("False for a preview") });

const answerWith = (outcome: z.infer<typeof Outcome>) => ({ ok: true, executed: !outcome.preview, ...outcome });

const run = graphTool({
  name: "graph_run",
  title: "Run a graph",
  description: `Run a graph of gated nodes, until it ends or waits for the person. graph_lint shows a manifest. ${twoCalls("graph_status")}`,
  annotations: FIRES,
  input: {
    ...MANIFEST,
    inputs: GRAPH_INPUTS,
    ...GRAPH_TERMS,
    run_id: RunId.optional().describe("A name for the run"),
    ...CONSENT,
  },
  output: GraphOutcome,
  async run({ confirm, confirm_token, wait_s, ...order }, call) {
    refuseUnlessOne(order);
    return answerWith(await previewOrRun(call, { kind: "graph", ...order }, { confirm, confirm_token, wait_s }));
  },
});

const resume = graphTool({
  name: "graph_resume",
  title: "Go on with a graph's run",
  description: `Go on with a graph that was stopped, reached a bound or has a failed node. What it has spent stays spent, and it approves nothing. ${twoCalls("graph_status")}`,
  annotations: FIRES,
  input: { run: GRAPH_RUN, ...GRAPH_RESUME, ...GRAPH_TERMS, ...CONSENT },
  output: GraphOutcome,
  async run({ run: run_id, confirm, confirm_token, wait_s, ...settings }, call) {
    const order = { kind: "graph-resume", run_id, ...settings } as const;
    return answerWith(await previewOrRun(call, order, { confirm, confirm_token, wait_s }));
  },
});

export const START_TOOLS = [run, resume];
