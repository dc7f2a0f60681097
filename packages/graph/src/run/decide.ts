// A person's decision on what a graph asks.
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { Refusal } from "@bounded-loops/core";
import { type GraphRun, isLocked, post, readGraphRun, refuseIfBroken } from "@bounded-loops/core/internal/ledger";
import {
  type Decision,
  finalFailure,
  openQuestion,
  questionsOf,
  someOf,
  tasksOf,
} from "@bounded-loops/core/internal/model";
import type { Engine } from "@bounded-loops/core/internal/prepare";
import { findNode, recordedReason } from "@bounded-loops/core/internal/runs";
import type { GraphOptions } from "./driver.ts";
import { prepareGraphResume, resumeGraph } from "./resume.ts";
import type { GraphRequest } from "./settings.ts";

const MIN_EVIDENCE_LENGTH = 8;
const GRACE_PERIOD_MS = 60_000;

export interface DecideRequest extends GraphRequest, Pick<Decision, "decision" | "by" | "reason"> {
  /** For a review: the tasks to leave out, each by its node or by its number in the list. */
  drop?: readonly string[];
  /** It may be left out while only one node asks. */
  node?: string;
  /** The digest that the person was shown, or its start. Without it, the decision is on what the run asks now. */
  evidence?: string;
}

export interface Decided {
  run: GraphRun;
  decision: Decision;
  /** True if the same decision was on record already, so that this call changed nothing. */
  idempotent: boolean;
}

/** What the request decides, and whether that is on record. It refuses one that answers no question of this run. */
export function decisionOn(run: GraphRun, request: DecideRequest): Omit<Decided, "run"> {
  const { node, evidence, decision, by } = request;
  const { state } = refuseIfBroken(run);
  const waiting = questionsOf(state).map((question) => question.node);
  const id = node ?? (waiting.length === 1 ? waiting[0] : undefined);
  if (id === undefined)
    throw new Refusal(
      waiting.length > 0 ? `say which with --node: ${someOf(waiting)}` : `run ${state.id} is not waiting for approval`,
    );
  const { decision: past, status } = findNode(run, id);
  const question = openQuestion(state, id);
  const final = question || past ? undefined : finalFailure(state);
  if (final)
    throw new Refusal(`${id} takes no decision, since the run is over. ${final.node.id}: ${final.outcome?.reason}`);
  const current = (question ?? past)?.evidence;
  if (current === undefined) throw new Refusal(`${id} is not waiting for approval: it is ${status}`);

  const shown = evidence
    ?.trim()
    .toLowerCase()
    .replace(/^sha256:/, "");
  if (shown !== undefined && (shown.length < MIN_EVIDENCE_LENGTH || !current.startsWith(`sha256:${shown}`)))
    throw new Refusal(`that is not the evidence that ${id} has now. Look at it again: bl status ${state.id}`);
  const dropped = tasksToDrop(run, id, request);
  if (question || !past) {
    const own = { reason: recordedReason(request.reason), dropped, ticket: randomUUID() };
    return { decision: { node: id, evidence: current, decision, by, ...own }, idempotent: false };
  }
  if (past.decision !== decision || `${past.dropped}` !== `${dropped}`)
    throw new Refusal(`${id} was ${past.decision} by ${past.by}, and that is final`);
  return { decision: past, idempotent: true };
}

function tasksToDrop(run: GraphRun, id: string, { drop = [], decision }: DecideRequest): string[] | undefined {
  if (drop.length === 0) return undefined;
  const { node } = findNode(run, id);
  if (node.kind !== "review" || decision !== "approved")
    throw new Refusal("--drop leaves single tasks out when the review of a list is approved");
  const tasks = tasksOf(run.state, node);
  const finished = tasks.filter(({ status }) => status === "SUCCEEDED").map((each) => each.node.id);
  const named = drop.map((name) => (/^\d+$/.test(name) ? tasks[Number(name) - 1]?.node.id : undefined) ?? name);
  const unknown = named.find((name) => !finished.includes(name));
  if (unknown)
    throw new Refusal(`${unknown} is not a finished task of this review. These are: ${someOf(finished, 20)}`);
  const dropped = finished.filter((name) => named.includes(name));
  if (dropped.length === finished.length) throw new Refusal("that drops every task. Use --decision rejected.");
  return dropped;
}

/** Whether this exact request was recorded, and not another for the same decision. */
export const isOnRecord = ({ state }: GraphRun, { node, ticket = "" }: Decision): boolean =>
  state.nodes.get(node)?.tickets?.includes(ticket) ?? false;

/** Records a decision and carries the run on. If another process is driving it, that one is handed the decision. */
export async function decideGraph(
  engine: Engine,
  seen: GraphRun,
  request: DecideRequest,
  options?: GraphOptions,
): Promise<Decided> {
  const first = decisionOn(seen, request);
  if (first.idempotent) return { ...first, run: seen };
  const { decision } = first;
  const decisionIn = (run: GraphRun): Decided =>
    isOnRecord(run, decision)
      ? { run, decision, idempotent: false }
      : { run, ...decisionOn(run, { ...decision, drop: decision.dropped }) };
  let isPosted = false;
  for (let run = seen, until = Date.now() + GRACE_PERIOD_MS; Date.now() < until; run = readGraphRun(seen.dir)) {
    const now = decisionIn(run);
    if (now.idempotent || isOnRecord(run, decision)) return now;
    if (isLocked(run.dir)) {
      if (!isPosted) post(run.dir, { type: "node.decided", ...decision });
      isPosted = true;
      await sleep(100);
      continue;
    }
    const after = await prepareGraphResume(engine, run, { ...request, node: undefined, decision })
      .then((prepared) => resumeGraph(prepared, options))
      .catch((error) => {
        // Losing the race for the lock is no reason to drop the decision.
        const wasOvertaken = isLocked(run.dir) || readGraphRun(run.dir).chain.head !== run.chain.head;
        if (!(error instanceof Refusal && wasOvertaken)) throw error;
      });
    // A decision that was waiting in the inbox comes before this one.
    if (after) return decisionIn(after);
  }
  throw new Error(`run ${seen.state.id} was handed the decision, but has not recorded it yet`);
}
