// The scheduler: what a graph's run does next. It only decides; the driver acts, and asks again.
import {
  type Allowance,
  ancestorsOf,
  descendantsOf,
  type Ending,
  finalFailure,
  type GraphState,
  hasGatePass,
  latestAttempt,
  type NodeState,
  nodeIn,
  type Outcome,
  reviewOf,
  showDuration,
  someOf,
  stoppingFailure,
  unsavedLap,
  whyNotDone,
} from "@bounded-loops/core/internal/model";
import { maySpend, reserve } from "./reserve.ts";

export type SchedulerCommand =
  | { do: "launch"; node: string; allowance: Allowance }
  /** End a node without running it. */
  | { do: "settle"; node: string; outcome: Outcome }
  | { do: "repair"; node: string }
  /** Nothing can be done until a running node ends, or a person decides. */
  | { do: "wait" }
  | { do: "end"; ending: Ending };

/** `active` holds the nodes that this process is running now. */
export function nextCommand(state: GraphState, clockMs: number, active: ReadonlySet<string>): SchedulerCommand {
  const end = (ending: Ending): SchedulerCommand => (active.size > 0 ? { do: "wait" } : { do: "end", ending });
  const failed = Array.from(state.failed, (id) => nodeIn(state, id));
  const final = finalFailure(state);
  const fixable = final || state.round >= state.plan.repair_budget ? undefined : failed.find(({ node }) => node.repair);
  if (state.open.size === 0 && !fixable) return end(endingOf(state, []));

  const interruption = interruptionOf(state, clockMs);
  if (interruption?.cause === "time" && active.size === 0) return outOfTime(state, interruption);
  if (interruption) return end(interruption);
  // A repair discards finished work, so it waits until nothing is building on that work.
  if (fixable) return active.size > 0 ? { do: "wait" } : { do: "repair", node: fixable.node.id };

  for (const [node, outcome] of state.skips) return { do: "settle", node, outcome };
  const idleIn = (ids: Set<string>) => [...ids].filter((id) => !active.has(id)).map((id) => nodeIn(state, id));
  const broken = idleIn(state.held).find(({ held }) => held?.status === "ERROR")?.held;
  if (broken) return end(broken);
  const closing = final && closeQuestion(idleIn(state.open), final);
  if (closing) return closing;
  if (stoppingFailure(state)) return end(endingOf(state, []));
  const jobs = state.plan.shares_caps ? 1 : state.settings.jobs;
  if (active.size >= jobs) return { do: "wait" };

  function starting(): number {
    let count = 0;
    for (const each of launchable(state, active)) if (maySpend(each) && ++count + active.size === jobs) break;
    return count;
  }
  const blockers: Ending[] = [];
  for (const each of launchable(state, active)) {
    const node = each.node.id;
    const reservation = reserve(state, each, active, starting);
    if ("allowance" in reservation) return { do: "launch", node, ...reservation };
    if ("spent" in reservation) return setAside(each, reservation.spent);
    if (active.size === 0 && maySetAside(state, each)) return setAside(each, reservation.refused.reason);
    blockers.push(reservation.refused);
  }
  if (active.size > 0) return { do: "wait" };
  const idle = idleIn(state.open);
  return end(endingOf(state, [...blockers, ...idle.flatMap(({ held }) => held ?? []), ...questionIn(idle)]));
}

/** After a final failure no approval is left open. An effect that a person has confirmed still gets its ending. */
function closeQuestion(idle: NodeState[], final: NodeState): SchedulerCommand | undefined {
  for (const { node, status, question, decision, effect, held } of idle) {
    const isAnswered = status === "RUNNING" && decision !== undefined && !held;
    if (effect?.end && isAnswered) return { do: "launch", node: node.id, allowance: { tokens: null, cost_usd: null } };
    if (effect || !(question || isAnswered)) continue;
    const reason = `${final.node.id} ended the run: ${final.outcome?.reason}`;
    return { do: "settle", node: node.id, outcome: { status: "SKIPPED", cause: "blocked", reason } };
  }
  return undefined;
}

const setAside = ({ node }: NodeState, reason: string): SchedulerCommand => ({
  do: "settle",
  node: node.id,
  outcome: { status: "FAILED", cause: "budget_spent", reason },
});

/** A task for which the budget has run out does not keep the finished ones from their review. */
function maySetAside(state: GraphState, each: NodeState): boolean {
  const loop = latestAttempt(each)?.loop;
  return reviewOf(state, each.node) !== undefined && !(loop && unsavedLap(loop));
}

/** No worker starts any more, but a review still takes place. */
function outOfTime(state: GraphState, ending: Ending): SchedulerCommand {
  const open = Array.from(state.open, (id) => nodeIn(state, id));
  const task = open.find((each) => maySetAside(state, each));
  if (task) return setAside(task, ending.reason);
  const reviews = open.filter(({ node, held }) => node.kind === "review" && !held && !state.skips.has(node.id));
  const due = reviews.find(({ question }) => !question);
  if (due) return { do: "launch", node: due.node.id, allowance: { tokens: null, cost_usd: null } };
  return { do: "end", ending: questionIn(reviews)[0] ?? ending };
}

function interruptionOf({ stop, settings: { max_wallclock_s } }: GraphState, clockMs: number): Ending | undefined {
  if (stop !== undefined) return { status: "KILLED", cause: "stopped", reason: stop };
  if (max_wallclock_s === null || clockMs < max_wallclock_s * 1000) return undefined;
  return { status: "HALT", cause: "time", reason: `wallclock limit ${showDuration(max_wallclock_s * 1000)} reached` };
}

/** Lazy, since a step needs only the first few of what may be thousands. */
function* launchable(state: GraphState, active: ReadonlySet<string>): Generator<NodeState> {
  let repairable: Set<NodeState> | undefined;
  for (const id of state.runnable) {
    const each = nodeIn(state, id);
    const { node, held } = each;
    if (active.has(id) || (held && held.cause !== "tokens" && held.cause !== "cost")) continue;
    if (node.fires !== null) repairable ??= mayBeRepaired(state);
    if (node.fires === null || !repairable?.has(each)) yield each;
  }
}

/** An effect waits for any node that could still fail and send its work back, unless that node waits for an effect. */
function mayBeRepaired(state: GraphState): Set<NodeState> {
  if (state.round >= state.plan.repair_budget) return new Set();
  const targets = [...state.nodes.values()].flatMap(({ node, outcome }) => {
    if (outcome || node.fires !== null || node.repair === null) return [];
    return ancestorsOf(state, node.id).every((each) => each.node.fires === null || each.outcome) ? node.repair : [];
  });
  return new Set([...new Set(targets)].flatMap((target) => descendantsOf(state, target)));
}

function questionIn(nodes: NodeState[]): Ending[] {
  const waiting = nodes.filter(({ question }) => question);
  const unknown = waiting.filter(({ question }) => question?.about === "effect").map(({ node }) => node.id);
  const reason = unknown.length > 0 ? `whether ${someOf(unknown)} took place is unknown` : "awaiting-approval";
  return waiting.length > 0 ? [{ status: "PAUSE", cause: "approval", reason }] : [];
}

/** The only place that ends a graph as DONE. The second argument lists what a person could unblock. */
function endingOf(state: GraphState, [obstacle]: Ending[]): Ending {
  const reason = whyNotDone(state);
  const { repository, title } = state.plan;
  const ofReview = title !== undefined && repository ? nodeIn(state, repository.result).outcome?.reason : undefined;
  if (reason === undefined)
    return { status: "DONE", cause: "passed", reason: ofReview ?? (hasGatePass(state) ? "gate-passed" : "no-gate") };
  return obstacle ?? { status: "HALT", cause: "node", reason };
}
