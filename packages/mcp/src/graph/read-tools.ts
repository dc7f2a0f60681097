// The tools that read graph runs.
import path from "node:path";
import { readGraphRun } from "@bounded-loops/core/internal/ledger";
import { findRunDir, summarizeGraph } from "@bounded-loops/core/internal/runs";
import { findProject } from "@bounded-loops/core/internal/system";
import * as z from "zod";
import { ask, type Bl } from "../bl.ts";
import { RunId } from "../launch/protocol.ts";
import { RunStatus, waitArgument, waitForStatus } from "../status.ts";
import { READS } from "../tool.ts";
import { graphTool } from "./graph-tool.ts";
import { stateMarkdown } from "./state-markdown.ts";

export const GRAPH_RUN = RunId.describe("The run's name, from graph_runs");

const Row = z.object({
  run_id: z.string(),
  name: z.string(),
  status: z.string(),
  run_state: z.string(),
  reason: z.string(),
  updated_at: z.string(),
  awaiting_approval: z.array(z.string()),
});

/** The project's graph runs, the latest first. `run` is the name of the folder. */
export async function graphRuns(bl: Bl) {
  const { runs } = await ask(bl, { words: ["runs"] }, z.object({ runs: z.array(z.unknown()) }));
  const listed = runs.flatMap((run) => Row.extend({ out: z.string() }).safeParse(run).data ?? []);
  return listed.map(({ out, ...row }) => ({ run: path.basename(out), ...row }));
}

export const graphSummary = ({ cwd, env }: Bl, run: string) =>
  summarizeGraph(readGraphRun(findRunDir(findProject(cwd, env), run)));

const runs = graphTool({
  name: "graph_runs",
  title: "List graph runs",
  description: "List the project's graph runs, the latest first, with the nodes that wait for a person.",
  annotations: READS,
  input: { limit: z.int().min(1).max(1000).default(20) },
  output: z.object({ ok: z.boolean(), runs: z.array(Row.extend({ run: z.string() })), total: z.int() }),
  async run({ limit }, { bl }) {
    const all = await graphRuns(bl);
    return { ok: true, runs: all.slice(0, limit), total: all.length };
  },
});

const status = graphTool({
  name: "graph_status",
  title: "A graph run's status",
  description: "Each node's state and verdict, the spend, and what a person is asked. With wait_s, it first waits.",
  annotations: READS,
  input: { run: GRAPH_RUN, wait_s: waitArgument(0) },
  output: RunStatus.extend({ ok: z.boolean() }),
  async run({ run, wait_s }, call) {
    graphSummary(call.bl, run);
    return { ok: true, ...(await waitForStatus(call, run, wait_s)) };
  },
});

const state = graphTool({
  name: "graph_state_md",
  title: "A graph's run, for a person",
  description: "A graph run's status, as Markdown to show the person.",
  annotations: READS,
  input: { run: GRAPH_RUN },
  output: z.object({ ok: z.boolean(), markdown: z.string() }),
  run: async ({ run }, { bl }) => ({ ok: true, markdown: stateMarkdown(graphSummary(bl, run)) }),
});

const Rate = z.looseObject({ count: z.int(), of: z.int() });
const Metrics = z.looseObject({ agreement: Rate, false_accepts: Rate, false_rejects: Rate });

const metrics = graphTool({
  name: "graph_metrics",
  title: "How often a graph's gates were right",
  description: "Score the gates' verdicts against the labels that a person gave with bl graph label.",
  annotations: READS,
  input: { run: GRAPH_RUN.optional().describe("The run (default: all of the project's)") },
  output: Metrics.extend({ ok: z.boolean() }),
  run: async ({ run }, { bl }) => ({
    ok: true,
    ...(await ask(bl, { words: ["graph", "metrics"], flags: { run } }, Metrics)),
  }),
});

export const READ_TOOLS = [runs, status, state, metrics];
