import { inline } from "../../system/format.ts";
import { describeRejection } from "../approval.ts";
import { advance } from "../fold.ts";
import { isEarned, isReadyForReview } from "../lap-rule.ts";
import { reasonToSkip } from "./edges.ts";
import { type GraphEvent, type GraphEventOf, Outcome } from "./events.ts";
import { discardItems, itemsOf, spawn } from "./items.ts";
import {
  type Attempt,
  attemptsOfRound,
  descendantsOf,
  type GraphState,
  inside,
  latestAttempt,
  type NodeState,
  nodeIn,
  parentsOf,
} from "./state.ts";
import { isSentBack, unapprovedMerge } from "./status.ts";
import { maySendBack, reviewerOf, reviewOf } from "./tasks.ts";

/** Failures that another attempt may fix. A reviewer's finding is not retried. */
const RETRIED: Outcome["cause"][] = ["gate_rejected", "worker_fault"];

/** Takes one event into a graph's state, in place, as `advance` does for a loop. */
export function advanceGraph(state: GraphState | undefined, event: GraphEvent): GraphState {
  if (event.type === "graph.started") {
    if (state) throw new Error("a run can start only once");
    return begin(event);
  }
  if (!state) throw new Error("the first event must be graph.started");
  state.updatedAt = event.ts;
  state.clockMs = event.clock_ms;
  if ("node" in event) advanceNode(state, nodeIn(state, event.node), event);
  else if (event.type === "graph.resumed") resume(state, event);
  else if (event.type === "run.ended")
    state.ending = { status: event.status, cause: event.cause, reason: event.reason };
  else if (event.type === "stop.requested") state.stop = event.reason;
  else if (event.type === "guidance.given") state.guidance.push(event.text);
  else event.type satisfies "run.alive";
  return state;
}

function begin({ run_id, ts, clock_ms, plan, terms: settings }: GraphEventOf<"graph.started">): GraphState {
  const state: GraphState = {
    id: run_id,
    startedAt: ts,
    updatedAt: ts,
    clockMs: clock_ms,
    plan,
    settings,
    nodes: new Map(),
    open: new Set(),
    runnable: new Set(),
    held: new Set(),
    skips: new Map(),
    failed: new Set(),
    round: 0,
    unmetered: {},
    guidance: [],
  };
  for (const node of plan.nodes) {
    for (const parent of parentsOf(node)) nodeIn(state, parent).children.push(node.id);
    const blank = { attempts: [], firstOfRound: 0, children: [], awaited: 0, position: 0, guidance: [] };
    state.nodes.set(node.id, { node, status: "PENDING", ...blank });
  }
  reindex(state);
  return state;
}

function resume(state: GraphState, { terms: settings, answers = {} }: GraphEventOf<"graph.resumed">): void {
  const metering = ({ max_tokens, max_cost_usd, nodes }: GraphState["settings"]) =>
    JSON.stringify([max_tokens, max_cost_usd, Object.values(nodes).map(({ runner }) => runner)]);
  if (metering(settings) !== metering(state.settings)) state.unmetered = {};
  state.settings = settings;
  state.ending = undefined;
  state.stop = undefined;
  for (const [id, answer] of Object.entries(answers)) {
    const node = Object.assign(nodeIn(state, id), { answer });
    // What was approved rested on the source of truth as it was.
    if (latestAttempt(node)?.loop?.ending?.cause === "drift") node.decision = undefined;
  }
  for (const id of state.open) {
    const node = Object.assign(nodeIn(state, id), { held: undefined });
    if (node.question && isSentBack(state, node)) Object.assign(node, { question: undefined, status: "RUNNING" });
  }
  indexOpenNodes(state);
}

function advanceNode(state: GraphState, node: NodeState, event: Extract<GraphEvent, { node: string }>): void {
  switch (event.type) {
    case "node.started":
      start(state, node, event);
      return;
    case "node.merged":
      attemptInProgress(node).merge = event;
      return;
    case "node.spawned":
      spawn(state, node, event);
      reindex(state);
      return;
    case "node.loop":
      takeLoopEvent(state, node, event);
      return;
    case "node.called":
      takeCall(attemptInProgress(node), event);
      return;
    case "node.held":
      node.held = event.ending;
      state.held.add(event.node);
      return;
    case "node.asked":
      if (event.problem !== undefined) {
        node.decision = undefined;
        attemptInProgress(node).isMergeApproved = false;
      }
      node.question = event;
      node.status = "AWAITING_APPROVAL";
      state.runnable.delete(event.node);
      return;
    case "node.decided":
      decide(state, node, event);
      return;
    case "node.ended":
      end(state, node, Outcome.parse(event), event.ts);
      return;
    case "node.reopened":
      reopen(state, node, event.afresh);
      return;
    case "effect.intended":
      if (node.effect) throw new Error(`the effect of ${event.node} was intended already`);
      node.effect = { intent: event };
      return;
    case "effect.ended":
      if (!node.effect) throw new Error(`the effect of ${event.node} was never intended`);
      node.effect = event.outcome === "unsent" ? undefined : { ...node.effect, end: event };
      return;
    case "repair.started":
      repair(state, node);
      return;
    default:
      event satisfies never;
  }
}

function attemptInProgress(node: NodeState): Attempt {
  const attempt = node.status === "RUNNING" ? latestAttempt(node) : undefined;
  if (!attempt) throw new Error(`${node.node.id} has no attempt in progress`);
  return attempt;
}

function start(state: GraphState, node: NodeState, { ts, allowance }: GraphEventOf<"node.started">): void {
  if (!state.open.has(node.node.id)) throw new Error(`${node.node.id} is not ready`);
  // A started attempt is spent even after a crash, so resuming cannot buy attempts.
  if (node.status === "PENDING") node.attempts.push({ round: state.round, startedAt: ts, allowance });
  node.status = "RUNNING";
  node.held = undefined;
  state.held.delete(node.node.id);
  state.skips.delete(node.node.id);
  attemptInProgress(node).allowance = allowance;
}

function takeLoopEvent(state: GraphState, node: NodeState, { event }: GraphEventOf<"node.loop">): void {
  const attempt = attemptInProgress(node);
  attempt.loop = advance(attempt.loop, event);
  if (event.type === "run.resumed") node.answer = undefined;
  if (event.type !== "lap.worked" && event.type !== "review.ended") return;
  if (event.turn.outcome !== "finished" || !node.node.spends) return;
  for (const measure of ["tokens", "cost_usd"] as const)
    if (event.spend[measure] === null) state.unmetered[measure] = node.node.id;
}

function takeCall(attempt: Attempt, { node, most }: GraphEventOf<"node.called">): void {
  if (!attempt.loop?.turns.length) throw new Error(`${node} has no turn in progress`);
  attempt.calls = [...(attempt.calls ?? []), { turn: attempt.loop.turns.length - 1, most }];
}

function decide(state: GraphState, node: NodeState, event: GraphEventOf<"node.decided">): void {
  const { question } = node;
  const { evidence, decision, by, reason, dropped, ticket } = event;
  if (question?.evidence !== evidence) throw new Error(`${event.node} did not ask about that evidence`);
  node.decision = { node: event.node, evidence, decision, by, reason, dropped };
  if (ticket) node.tickets = [...(node.tickets ?? []), ticket];
  node.question = undefined;
  node.answer = undefined;
  node.status = "RUNNING";
  indexOpenNodes(state);
  if (decision === "approved") {
    if (unapprovedMerge(node)) attemptInProgress(node).isMergeApproved = true;
    return;
  }
  const failure =
    question.about === "approval"
      ? ({ cause: "approval_rejected", reason: describeRejection(event) } as const)
      : ({ cause: "effect_failed", reason: `${by} says that it did not take place` } as const);
  end(state, node, { status: "FAILED", ...failure }, event.ts);
}

function end(state: GraphState, node: NodeState, outcome: Outcome, ts: string): void {
  const { id } = node.node;
  if (!state.open.has(id)) throw new Error(`${id} is not ready`);
  if (outcome.status === "SUCCEEDED" && !isSuccessBacked(state, node))
    throw new Error(`${id} has not earned a success`);
  if (outcome.status === "SKIPPED" && node.question) Object.assign(node, { question: undefined, status: "RUNNING" });
  if (node.status !== "PENDING") Object.assign(attemptInProgress(node), { outcome, endedAt: ts });
  if (RETRIED.includes(outcome.cause) && node.node.loop && attemptsOfRound(node).length < node.node.max_attempts) {
    node.status = "PENDING";
    node.guidance = [
      ...node.guidance.slice(-2),
      `An earlier attempt failed and was discarded: ${inline(outcome.reason)}`,
    ];
    return;
  }
  node.status = outcome.status;
  node.outcome = outcome;
  for (const index of [state.open, state.runnable, state.held, state.skips]) index.delete(id);
  if (outcome.status === "FAILED") state.failed.add(id);
  for (const child of node.children) if (--nodeIn(state, child).awaited === 0) visit(state, nodeIn(state, child));
}

/** Called when all of a node's parents have ended. Whether it is to run is decided here, once. */
function visit(state: GraphState, each: NodeState): void {
  const { id, needs } = each.node;
  each.followsFailureOrAudit = needs
    .map(({ from }) => nodeIn(state, from))
    .some(
      ({ node, status, followsFailureOrAudit }) =>
        followsFailureOrAudit || status === "FAILED" || node.kind === "audit",
    );
  if (each.outcome) return;
  state.open.add(id);
  state.runnable.add(id);
  const skip = each.status === "PENDING" && reasonToSkip(state, each);
  if (skip) state.skips.set(id, skip);
}

/** A success needs a passing loop, an approval or an effect that fired. No other event can replace those. */
function isSuccessBacked(graph: GraphState, state: NodeState): boolean {
  const { node, decision, effect } = state;
  const { loop, merge } = attemptInProgress(state);
  if (merge?.checks.some(({ verdict }) => verdict.status !== "pass") || unapprovedMerge(state)) return false;
  if (node.for_each) return !!state.items && itemsOf(graph, state).every(({ status }) => status === "SUCCEEDED");
  if (node.fires !== null) return effect?.end?.outcome === "fired" || (!!effect && decision?.decision === "approved");
  if (node.kind === "approval" || node.kind === "review") return decision?.decision === "approved";
  if (node.loop === null) return true;
  return loop !== undefined && (isEarned(loop) || (reviewerOf(graph, node) !== undefined && isReadyForReview(loop)));
}

function repair(state: GraphState, { node, status, outcome }: NodeState): void {
  if (status !== "FAILED" || node.repair === null || state.round >= state.plan.repair_budget)
    throw new Error(`no repair is due for ${node.id}`);
  // A subgraph's work is that of its nodes.
  const targets = [
    ...inside(node.repair, state.nodes.values()).filter(({ item }) => !item),
    nodeIn(state, node.repair),
  ];
  state.round += 1;
  reset(state, [...targets, ...descendantsOf(state, node.repair)]);
  for (const target of targets)
    target.guidance = [`This work is being done again because ${node.id} failed: ${inline(outcome?.reason ?? "")}`];
}

/** Whatever followed from the node is undone. The tasks after a task keep their work, which its review merges again. */
function reopen(state: GraphState, node: NodeState, afresh: boolean): void {
  const attempt = latestAttempt(node);
  if (node.status !== "FAILED" && !maySendBack(state, node)) throw new Error(`${node.node.id} has not failed`);
  if (attempt && !afresh) {
    Object.assign(attempt, { outcome: undefined, endedAt: undefined });
    Object.assign(node, { status: "RUNNING", outcome: undefined });
  }
  const review = reviewOf(state, node.node);
  const after = review ? [review, ...descendantsOf(state, review.node.id)] : descendantsOf(state, node.node.id);
  reset(state, [...(node.outcome ? [node] : []), ...after], node.item?.of);
}

/** Keeps decisions, which expire with their evidence, effects, which cannot be undone, and the items of `keeping`. */
function reset(state: GraphState, nodes: NodeState[], keeping?: string): void {
  for (const node of nodes) if (node.items && node.node.id !== keeping) discardItems(state, node);
  const cleared = { status: "PENDING", outcome: undefined, held: undefined, question: undefined } as const;
  for (const node of nodes) Object.assign(node, cleared, { firstOfRound: node.attempts.length, guidance: [] });
  // What a review accepted may be merged otherwise now.
  for (const each of nodes) if (each.node.kind === "review") each.decision = undefined;
  reindex(state);
}

function reindex(state: GraphState): void {
  for (const index of [state.open, state.failed, state.skips]) index.clear();
  let position = 0;
  for (const [id, node] of state.nodes) {
    node.position = position++;
    node.awaited = parentsOf(node.node).filter((parent) => !nodeIn(state, parent).outcome).length;
    if (node.awaited === 0) visit(state, node);
    if (node.status === "FAILED") state.failed.add(id);
  }
  indexOpenNodes(state);
}

function indexOpenNodes(state: GraphState): void {
  const open = [...state.open];
  state.runnable = new Set(open.filter((id) => nodeIn(state, id).status !== "AWAITING_APPROVAL"));
  state.held = new Set(open.filter((id) => nodeIn(state, id).held));
}
