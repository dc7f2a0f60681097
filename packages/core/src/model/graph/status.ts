// A graph run's overall status: whether it is done, what it has spent, and its result.

import { inline } from "../../system/format.ts";
import type { TurnSpend } from "../events.ts";
import { type Total, totalOf } from "../spend.ts";
import { lapsUsed, lastJudgement, type RunState, unsavedLap } from "../state.ts";
import type { Verdict } from "../verdict.ts";
import { auditOf } from "./audit.ts";
import { type Attempt, type GraphState, latestAttempt, type NodeState, nodeIn } from "./state.ts";
import { isUnreviewed, reviewOf } from "./tasks.ts";

/** A failure that the manifest allows for: only `any_successful` joins need the node, or it is one task of a review. */
export function isTolerated(state: GraphState, id: string): boolean {
  const { node: own, children, outcome, item } = nodeIn(state, id);
  if (reviewOf(state, own)) return true;
  if (item) return outcome?.cause !== "approval_rejected" && isTolerated(state, item.of);
  const needing = children.map((child) => nodeIn(state, child).node).filter((node) => node.id !== RESULT_JOIN);
  const isEither = needing.every((node) => node.kind === "join" && node.mode === "any_successful");
  return needing.length > 0 && isEither && outcome?.cause !== "approval_rejected";
}

const failuresOf = (state: GraphState) => Array.from(state.failed, (id) => nodeIn(state, id));

/** A failure that no fallback, repair or retry may continue from. */
export const finalFailure = (state: GraphState): NodeState | undefined =>
  failuresOf(state).find(({ outcome }) => outcome?.cause === "approval_rejected" || outcome?.cause === "effect_failed");

/** A failure after which no other node starts. */
export const stoppingFailure = (state: GraphState): NodeState | undefined =>
  finalFailure(state) ??
  (state.plan.fail_mode === "fail_closed"
    ? failuresOf(state).find(({ node }) => !isTolerated(state, node.id))
    : undefined);

/** The id of the join that the compiler adds to gather branches which no node of the manifest joins. */
export const RESULT_JOIN = "(result)";

/** Why the run is not DONE. Undefined only if it is. */
export function whyNotDone(state: GraphState): string | undefined {
  const nodes = [...state.nodes.values()];
  const failed = nodes.filter(({ status }) => status === "FAILED");
  const blocked = nodes.find(({ outcome }) => outcome?.cause === "blocked");
  // A failure that cannot be retried is what ended the run, whatever else has failed.
  const untolerated = [finalFailure(state), ...failed].find((each) => each && !isTolerated(state, each.node.id));
  if (untolerated) return `${untolerated.node.id} failed: ${inline(untolerated.outcome?.reason ?? "")}`;
  // A task may fail by itself, but a review that it leaves with nothing to take has no other cause to give.
  const task = blocked?.node.kind === "review" && failed.find(({ node }) => reviewOf(state, node) === blocked);
  if (task) return `${task.node.id} failed: ${inline(task.outcome?.reason ?? "")}`;
  if (blocked) return `${blocked.node.id} did not run: ${inline(blocked.outcome?.reason ?? "")}`;
  const unfinished = nodes.find(({ outcome }) => !outcome);
  if (unfinished) return `${unfinished.node.id} has not ended`;
  const unreviewed = nodes.find((each) => isUnreviewed(state, each));
  if (unreviewed) return `no person has reviewed ${unreviewed.node.id}`;
  const blocker = auditOf(nodes)?.blocked;
  return blocker ? `the audit blocks it: ${blocker}` : undefined;
}

const loopsIn = (attempts: Attempt[]): RunState[] => attempts.flatMap(({ loop }) => loop ?? []);

export const attemptsIn = ({ nodes }: GraphState): Attempt[] => [...nodes.values()].flatMap(({ attempts }) => attempts);

export const lapsIn = (attempts: Attempt[]): number => loopsIn(attempts).reduce((sum, loop) => sum + lapsUsed(loop), 0);

export function spentIn(attempts: Attempt[], measure: keyof TurnSpend): Total {
  const totals = loopsIn(attempts).map((loop) => totalOf(loop, measure));
  return {
    amount: totals.reduce((sum, { amount }) => sum + amount, 0),
    complete: totals.every(({ complete }) => complete),
  };
}

/** The most that their calls over https may have spent without saying so, as one that is cut off does. */
export const unreportedIn = (attempts: Attempt[], measure: keyof TurnSpend): number =>
  attempts
    .flatMap(({ calls = [], loop }) => calls.filter(({ turn }) => loop?.turns[turn]?.spend[measure] === null))
    .reduce((sum, { most }) => sum + (most[measure] ?? 0), 0);

/** Our own checks that an output or a route is there. They say nothing of whether it is right. */
const STRUCTURAL = ["graph-outputs", "graph-reply", "graph-route"];

export const hasStructuralPass = (loop: RunState): boolean =>
  STRUCTURAL.includes(loop.plan.gate.spec.kind) && lastJudgement(loop)?.verdict.status === "pass";

/** The latest verdict on the node's work. Undefined if no gate has judged it, whatever its status. */
export function verdictOf(node: NodeState): Verdict | undefined {
  const loop = node.node.kind === "publish" ? undefined : latestAttempt(node)?.loop;
  return loop && hasStructuralPass(loop) ? undefined : recordedVerdictOf(node);
}

/** The same with the passes of those checks too, as a decision's digest and a receipt hold it. */
export function recordedVerdictOf(node: NodeState): Verdict | undefined {
  const { loop, merge } = latestAttempt(node) ?? {};
  if (node.outcome?.cause === "structural" || node.outcome?.cause === "finding") return undefined;
  if (loop && node.node.kind !== "publish") return lastJudgement(loop)?.verdict;
  const verdicts = merge?.checks.map(({ verdict }) => verdict) ?? [];
  return verdicts.find(({ status }) => status !== "pass") ?? verdicts.at(-1);
}

export const hasGatePass = (state: GraphState): boolean =>
  [...state.nodes.values()].some((node) => verdictOf(node)?.status === "pass");

/** The notice for a DONE in which no gate passed anything. */
export const unjudgedNotice = (state: GraphState): string | undefined =>
  state.ending?.status === "DONE" && !hasGatePass(state) ? UNJUDGED : undefined;

export const UNJUDGED = "No gate judged this run: its nodes ended well, but nothing checked their work.";

/** The node's merged tree, while it holds judged work that a person has yet to accept there. */
export function unapprovedMerge(node: NodeState): Attempt["merge"] {
  const { merge, isMergeApproved } = latestAttempt(node) ?? {};
  return merge?.unapproved?.length && !isMergeApproved ? merge : undefined;
}

/** Whether a node's pass, which waits for approval, got an answer or more released files in place of a decision. */
export function isSentBack({ settings }: GraphState, each: NodeState): boolean {
  const loop = latestAttempt(each)?.loop;
  if (loop?.ending?.cause !== "approval") return false;
  return each.answer !== undefined || settings.nodes[each.node.id]?.allow?.length !== loop.settings.allow?.length;
}

export const isDemonstration = (state: GraphState): boolean =>
  state.plan.demonstration ||
  Object.values(state.settings.nodes).some(({ runner }) => runner.demonstration) ||
  loopsIn(attemptsIn(state)).some(({ settingsHistory }) => settingsHistory.some(({ runner }) => runner.demonstration));

/** The repository as the run leaves it. Short of its result, this is the latest tree that a node passed on. */
export function resultTreeOf(state: GraphState): string | undefined {
  const { repository } = state.plan;
  if (!repository) return undefined;
  const latest = [...state.nodes.values()].findLast(
    (node) => node.status === "SUCCEEDED" && (node.node.edits || latestAttempt(node)?.merge),
  );
  const shown = [...state.nodes.values()].flatMap((node) => (node.question && unapprovedMerge(node)) || []).at(-1);
  return nodeIn(state, repository.result).outcome?.tree ?? shown?.tree ?? latest?.outcome?.tree ?? repository.base;
}

/** The nodes whose last turn began and has no snapshot. */
export const unsavedNodes = (state: GraphState): string[] =>
  [...state.open].filter((id) => {
    const loop = latestAttempt(nodeIn(state, id))?.loop;
    return loop && unsavedLap(loop);
  });
