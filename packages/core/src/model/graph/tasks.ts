// Tasks that a person decides on together, at a review node.
import type { RunState } from "../state.ts";
import type { GraphNode } from "./plan.ts";
import { type GraphState, latestAttempt, type NodeState, nodeIn, parentsOf } from "./state.ts";

/** The review that a loop's pass waits for, while later tasks build on it. */
export const reviewerOf = (state: GraphState, node: GraphNode): NodeState | undefined =>
  node.kind === "loop" && node.reviewed_by ? nodeIn(state, node.reviewed_by) : undefined;

/** The same, if that review takes or leaves this task by itself. Such a task can fail, and the others go on. */
export function reviewOf(state: GraphState, node: GraphNode): NodeState | undefined {
  const review = reviewerOf(state, node);
  return review?.node.needs.some(({ from }) => from === node.id) ? review : undefined;
}

/** The tasks that a review takes or leaves, in the plan's order. */
export const tasksOf = (state: GraphState, review: GraphNode): NodeState[] =>
  parentsOf(review)
    .map((id) => nodeIn(state, id))
    .filter(({ node }) => reviewOf(state, node)?.node.id === review.id)
    .sort((a, b) => a.position - b.position);

/** Whether a task has passed, and a person can still accept it, drop it or send it back. */
export function awaitsReview(state: GraphState, { node, status }: NodeState): boolean {
  const review = reviewOf(state, node);
  return status === "SUCCEEDED" && review !== undefined && !review.outcome;
}

/** The same for any task whose review is still to come, such as tests whose code has not passed. */
export function maySendBack(state: GraphState, each: NodeState): boolean {
  return isUnreviewed(state, each) && reviewerOf(state, each.node)?.outcome?.cause !== "approval_rejected";
}

export const isDropped = (state: GraphState, node: GraphNode): boolean =>
  reviewOf(state, node)?.outcome?.dropped?.includes(node.id) ?? false;

/** Whether a node has passed its work on, but no person has accepted it. */
export function isUnreviewed(state: GraphState, { node, status }: NodeState): boolean {
  const review = reviewerOf(state, node);
  return status === "SUCCEEDED" && review !== undefined && review.status !== "SUCCEEDED";
}

/** Whether the repository as a node passed it on holds only work that needs no review, or that a review kept. */
export function isAccepted(state: GraphState, each: NodeState): boolean {
  const review = reviewerOf(state, each.node);
  if (!review) return true;
  const { accepted = [], dropped = [] } = review.outcome ?? {};
  const kept = accepted.find(({ node }) => node === each.node.id);
  return review.status === "SUCCEEDED" && (kept ? kept.tree === each.outcome?.tree : dropped.length === 0);
}

/** A node's latest loop, with what its review decided as that loop's own approval. */
export function reviewedLoop(state: GraphState, each: NodeState): RunState | undefined {
  const loop = latestAttempt(each)?.loop;
  const review = each.status === "SUCCEEDED" ? reviewerOf(state, each.node) : undefined;
  if (!loop || !review?.outcome || !review.decision) return loop;
  const { by, reason } = review.decision;
  const decision = isDropped(state, each.node) ? "rejected" : review.decision.decision;
  const at = { ts: loop.updatedAt, clock_ms: loop.clockMs };
  return { ...loop, approval: { type: "approval.decided", ...at, tree: loop.tree, decision, by, reason } };
}
