// Which nodes a resume's retries and answer apply to.
import { Refusal, showCommand } from "@bounded-loops/core";
import {
  awaitsReview,
  type Ending,
  type GraphState,
  itemsOf,
  latestAttempt,
  maySendBack,
  type NodeState,
  nodeIn,
  reviewOf,
  someOf,
} from "@bounded-loops/core/internal/model";

/** Whether a failed node can continue from its last snapshot: its loop stopped at a bound, or it is a task that was set aside. */
export const canContinue = (state: GraphState, each: NodeState) =>
  each.status === "FAILED" &&
  each.node.kind === "loop" &&
  (latestAttempt(each)?.loop?.ending?.status === "HALT" || reviewOf(state, each.node) !== undefined);

/** What is asked for a node whose items failed is meant for those, and the others keep their work. */
export function failuresIn(state: GraphState, node: NodeState): NodeState[] {
  const failed = itemsOf(state, node).filter(({ status }) => status === "FAILED");
  return failed.length > 0 ? failed : [node];
}

export function retriable(state: GraphState, each: NodeState): NodeState {
  const { node, status, outcome, effect } = each;
  if (awaitsReview(state, each)) return each;
  if (status !== "FAILED") throw new Refusal(`${node.id} is ${status}, and only a node that failed can be tried again`);
  if (effect)
    throw new Refusal(`${node.id} has been fired, and an effect fires at most once in a run. Start a new run.`);
  if (outcome?.cause === "approval_rejected") throw new Refusal(`${node.id} was ${outcome.reason}. Start a new run.`);
  return each;
}

/** Other nodes build on what a node passes on, so its files can be released only before that. */
export function refuseUnreleasable({ id: run }: GraphState, only: NodeState | undefined): void {
  if (!only) throw new Refusal("in a graph, --allow is for one loop. Say which with --node.");
  const { id, kind } = only.node;
  if (kind !== "loop") throw new Refusal(`--allow is for a loop, and ${id} is a node of kind ${kind}`);
  if (only.status === "SUCCEEDED")
    throw new Refusal(
      `${id} has passed its work on, so its dropped edits cannot be added. Take them from ${showCommand(["bl", "diff", run, "--node", id, "--dropped"])}, or add allow: to that node and start a new run.`,
    );
}

/** The pauses of a node's loop that an answer ends. */
const ANSWERABLE: (Ending["cause"] | undefined)[] = ["blocked", "drift", "approval"];

export function answersFor(state: GraphState, only: NodeState | undefined, answer: string): Record<string, string> {
  const all = [...state.nodes.values()];
  const waiting = all.filter(
    (each) =>
      (!each.outcome || awaitsReview(state, each)) && ANSWERABLE.includes(latestAttempt(each)?.loop?.ending?.cause),
  );
  if (only?.node.for_each) {
    const items = itemsOf(state, only).filter((each) => waiting.includes(each) || canContinue(state, each));
    if (items.length === 0) throw new Refusal(`no item of ${only.node.id} could use an answer`);
    return Object.fromEntries(items.map(({ node }) => [node.id, answer]));
  }
  if (only?.node.kind === "review" || (only?.status === "SUCCEEDED" && !maySendBack(state, only)))
    throw new Refusal(`${only.node.id} has no worker left to tell. Name a node that waits or that has failed.`);
  const ids = (only ? [only] : waiting.length > 0 ? waiting : all.filter((each) => canContinue(state, each))).map(
    ({ node }) => node.id,
  );
  const [id] = ids;
  if (id === undefined || ids.length > 1)
    throw new Refusal(`say which node the answer is for, with --node${ids.length > 1 ? `: ${someOf(ids)}` : ""}`);
  return { [id]: answer };
}

/** Reopening one node resets those after it, which then have nothing to reopen. */
export const mayReopen = (state: GraphState, id: string): boolean =>
  state.failed.has(id) || maySendBack(state, nodeIn(state, id));
