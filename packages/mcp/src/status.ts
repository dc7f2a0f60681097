// Waits for a run that another process drives, and reports its status.
import { existsSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isGraph, isLocked, readAnyRun } from "@bounded-loops/core/internal/ledger";
import { lapsUsed, lastJudgement, shorten, someOf } from "@bounded-loops/core/internal/model";
import { isRemote } from "@bounded-loops/core/internal/runs";
import * as z from "zod";
import { ask, type Bl, read } from "./bl.ts";
import { Failure, failureOf } from "./failure.ts";
import type { Call } from "./tool.ts";

const NO_RECORD = "A run that was given a task leaves no record if its gate passes before any work.";
const POLL_MS = 200;
/** Each look at a run on Temporal fetches from its git remote. */
const REMOTE_POLL_MS = 3000;
/** Some clients reset their timeout at each progress notification, so one is sent even during a silent turn. */
const PROGRESS_MS = 10_000;
const HANDOFF_CHARS = 8000;

/** Under the 60 seconds after which many clients give up on a call. */
export const WAIT_S = 45;
export const waitArgument = (seconds: number) =>
  z.number().min(0).max(3600).default(seconds).describe("Seconds to wait for the run to end before answering RUNNING");

export const RunStatus = z.looseObject({
  status: z.string().describe("DONE, HALT, PAUSE, KILLED, ERROR, RUNNING, INTERRUPTED or BROKEN. Only DONE is a pass"),
  reason: z.string(),
  laps: z.int(),
  run_id: z.string(),
  ledger_path: z.string(),
  ledger_head: z.string(),
  tests: z.looseObject({}).optional().describe("The tests that were fixed, and the old, new, known and flaky failures"),
  proof: z
    .looseObject({})
    .optional()
    .describe("Of a task: the tests that fail without its change. The worker wrote them"),
  improvement: z.looseObject({}).optional().describe("Of bl_improve: the number before and after, and by lap"),
  summary: z.string().optional().describe("Of a task: the worker's own account, which nothing has checked"),
  proposals: z.array(z.looseObject({})).optional().describe("Changes to old tests. Only the person can accept them"),
  doubts: z.array(z.looseObject({})).optional().describe("Doubts about the pass. Only the person can accept them"),
  left_out: z.array(z.looseObject({})).optional().describe("The worker's edits that the result lacks. Tell the person"),
  receipt: z.string().optional().describe("Markdown, for the person, once the run has ended"),
  handoff: z.string().optional().describe("What was tried and what still fails, if it did not end DONE"),
  next: z.string().optional(),
});
export type RunStatus = z.infer<typeof RunStatus>;

/** Waits until the run has ended, the time is up or the call is cancelled. True if it has ended. */
export async function waitForEnd({ bl, progress }: Call, dir: string, seconds: number): Promise<boolean> {
  const deadline = Date.now() + seconds * 1000;
  let told = { size: 0, atMs: 0 };
  for (; ; await sleep(POLL_MS)) {
    const hasEnded = !isLocked(dir);
    const size = statSync(path.join(dir, "ledger.jsonl"), { throwIfNoEntry: false })?.size;
    if (size && (size !== told.size || Date.now() - told.atMs > PROGRESS_MS)) {
      told = { size, atMs: Date.now() };
      progress(progressText(dir));
    }
    if (hasEnded || Date.now() >= deadline || bl.signal.aborted) return hasEnded;
  }
}

function progressText(dir: string): string {
  const run = readAnyRun(dir);
  if (isGraph(run)) {
    const nodes = [...run.state.nodes.values()];
    const running = nodes.flatMap(({ node, status }) => (status === "RUNNING" ? node.id : []));
    const ended = `run ${run.state.id}, ${nodes.filter(({ outcome }) => outcome).length} of ${nodes.length} nodes ended`;
    return running.length > 0 ? `${ended}; running ${someOf(running)}` : ended;
  }
  const { state } = run;
  const verdict = lastJudgement(state)?.verdict;
  const lap = `run ${state.id}, lap ${lapsUsed(state)} of ${state.settings.bounds.max_iterations}`;
  return verdict ? `${lap}; last verdict ${verdict.status}: ${shorten(verdict.summary, 200)}` : lap;
}

export const summaryOf = (bl: Bl, id: string | undefined): Promise<RunStatus> =>
  ask(bl, { words: ["status"], operands: [id] }, RunStatus).catch((error) => {
    const { type, message } = failureOf(error);
    throw message.startsWith("there ") && id ? new Failure(type, `${message} ${NO_RECORD}`) : error;
  });

/** A run's status once it has ended, or the time is up. */
export async function waitForStatus(call: Call, id: string | undefined, seconds: number): Promise<RunStatus> {
  const deadline = Date.now() + seconds * 1000;
  let summary = await summaryOf(call.bl, id);
  while (summary.status === "RUNNING" && Date.now() < deadline) {
    const dir = path.dirname(summary.ledger_path);
    await waitForEnd(call, dir, (deadline - Date.now()) / 1000);
    // No process here holds its lock, so there was nothing to wait on.
    if (isRemote(dir)) await sleep(Math.max(0, Math.min(REMOTE_POLL_MS, deadline - Date.now())));
    summary = await summaryOf(call.bl, summary.run_id);
  }
  return withNextStep(call.bl, summary);
}

/** A summary with all that the agent needs to report the run, or to go on. */
export async function withNextStep(bl: Bl, { subcommand, ...summary }: RunStatus): Promise<RunStatus> {
  const { status, run_id, ledger_path } = summary;
  const next = nextStepAfter(summary);
  if (["BROKEN", "RUNNING", "INTERRUPTED"].includes(status)) return { ...summary, next };
  const handoff = path.join(path.dirname(ledger_path), "HANDOFF.md");
  return {
    ...summary,
    receipt: await read(bl, { words: ["receipt"], operands: [run_id] }),
    handoff: existsSync(handoff) ? readFileSync(handoff, "utf8").slice(0, HANDOFF_CHARS) : undefined,
    next,
  };
}

function nextStepAfter({ status, run_id, cause, nodes, task, base_tree, result_tree }: RunStatus): string {
  // A list is a graph too, but the tools for a task serve it.
  const isOfGraph = nodes !== undefined && task === undefined;
  if (status === "BROKEN") return "Tell the person that this record cannot be trusted.";
  if (status === "RUNNING")
    return `It goes on by itself. Call ${isOfGraph ? "graph_status" : "bl_status"} for ${run_id} with wait_s ${WAIT_S}.`;
  if (status === "DONE" && base_tree === result_tree) return "Show the person the receipt.";
  if (status === "DONE")
    return `Show the person the receipt. bl_diff shows the change; their files are untouched until: bl apply ${run_id}`;
  if (cause === "approval" && isOfGraph) return "It is not done until the person decides: graph_approve asks them.";
  if (cause === "approval")
    return `It is not done until the person decides. Show them the evidence and bl_diff. Then bl_approve asks them, or they type bl review ${run_id} or bl approve ${run_id}. Never run those yourself.`;
  return `The work is not done: tell the person so. ${isOfGraph ? "graph_resume" : "bl_resume"} resumes it.`;
}
