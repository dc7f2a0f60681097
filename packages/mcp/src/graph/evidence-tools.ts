import { existsSync, realpathSync } from "node:fs";
import { Refusal } from "@bounded-loops/core";
import { readGraphRun } from "@bounded-loops/core/internal/ledger";
import { runDirOf, summarizeGraph } from "@bounded-loops/core/internal/runs";
import { findProject } from "@bounded-loops/core/internal/system";
import * as z from "zod";
import type { Bl } from "../bl.ts";
import { defineTool, READS } from "../tool.ts";
import {
  CONTRACT,
  CONTRACT_V2,
  ExecutionEvidence,
  executionEvidenceOf,
  hasFinished,
  Name,
  RunEvidence,
  runEvidenceOf,
  TerminalRun,
} from "./evidence.ts";
import { graphRuns } from "./read-tools.ts";

const terminalRuns = defineTool({
  name: "bl_graph_terminal_runs",
  title: "List finished graph runs",
  description: `For programs: the graph runs that have evidence under ${CONTRACT}, by name, descending.`,
  annotations: READS,
  input: { limit: z.int().min(1).max(10_000).default(100) },
  output: z.object({ status: z.literal("ok"), contract: z.literal(CONTRACT), runs: z.array(TerminalRun) }),
  async run({ limit }, { bl }) {
    const runs = (await graphRuns(bl))
      .filter(({ status }) => hasFinished(status))
      .flatMap((run) => TerminalRun.safeParse({ ...run, run_ref: run.run, terminal_at: run.updated_at }).data ?? [])
      .sort((a, b) => (a.run_ref < b.run_ref ? 1 : -1));
    return { status: "ok", contract: CONTRACT, runs: runs.slice(0, limit) } as const;
  },
});

const Answer = z.object({
  status: z.enum(["ok", "unavailable"]),
  evidence: RunEvidence.optional(),
  contract: z.literal(CONTRACT).optional(),
  reason: z.string().optional(),
});

const evidence = defineTool({
  name: "bl_graph_evidence",
  title: "Evidence of a finished graph run",
  description: `For programs: a finished graph run under ${CONTRACT}. It holds digests and states, and no path or free text.`,
  annotations: READS,
  input: { run_ref: z.string().describe("From bl_graph_terminal_runs") },
  output: Answer,
  run: async ({ run_ref }, { bl }) => answerFor(bl, run_ref),
});

const executionEvidence = defineTool({
  name: "bl_graph_execution_evidence",
  title: "Evidence of a graph run that gates decided",
  description: `For programs: a finished graph run under ${CONTRACT_V2}, if it was no demonstration and its gates decided how it ended.`,
  annotations: READS,
  input: { run_ref: z.string().describe("From bl_graph_terminal_runs") },
  output: Answer.extend({ evidence: ExecutionEvidence.optional(), contract: z.literal(CONTRACT_V2).optional() }),
  async run({ run_ref }, { bl }) {
    const { evidence: found, reason = "the run is not eligible for learning" } = answerFor(bl, run_ref);
    const evidence = found && executionEvidenceOf(found);
    return evidence
      ? ({ status: "ok", evidence } as const)
      : ({ status: "unavailable", contract: CONTRACT_V2, reason } as const);
  },
});

/** The reasons are fixed sentences, since the engine's own name files. */
function answerFor({ cwd, env }: Bl, ref: string): z.infer<typeof Answer> {
  const unavailable = (reason: string) => ({ status: "unavailable", contract: CONTRACT, reason }) as const;
  const project = findProject(cwd, env);
  const dir = runDirOf(project, ref);
  if (!Name.safeParse(ref).success || !existsSync(dir)) return unavailable("there is no such run");
  try {
    const run = readGraphRun(dir);
    const summary = summarizeGraph(run);
    if (summary.status === "BROKEN") return unavailable("the run's ledger was altered");
    if (!hasFinished(summary.status)) return unavailable("the run has not finished");
    const evidence = runEvidenceOf(summary, {
      ref,
      workspace: existsSync(project.dir) ? realpathSync(project.dir) : project.dir,
      events: run.chain.lines,
    });
    return evidence ? { status: "ok", evidence } : unavailable("the run cannot be stated in this contract");
  } catch (error) {
    if (error instanceof Refusal) return unavailable("that is not a readable run of a graph");
    throw error;
  }
}

export const EVIDENCE_TOOLS = [terminalRuns, evidence, executionEvidence];
