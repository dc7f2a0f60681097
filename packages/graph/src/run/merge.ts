// The repository as a node receives it. Edits that were made apart are merged, and no tree goes past a node
// until the gate of every edit in it has passed on that exact tree. What a gate leaves to a reviewer or a person, a person
// decides again: no model is asked here, so a merge spends nothing.

import type { Verdict } from "@bounded-loops/core";
import {
  ancestorsOf,
  type GraphState,
  isDropped,
  latestAttempt,
  type NodeState,
  nodeIn,
  parentsOf,
  reviewOf,
  someOf,
  unapprovedMerge,
} from "@bounded-loops/core/internal/model";
import { digestOfJson } from "@bounded-loops/core/internal/system";
import { replayEdits, withScratch } from "@bounded-loops/core/internal/workspace";
import { type AttemptResult, failed, type GraphSession } from "../kinds/kind.ts";
import { type Edit, judgeAgain } from "./recheck.ts";

export async function receiveTree(
  session: GraphSession,
  nodeState: NodeState,
): Promise<{ tree: string | undefined } | AttemptResult> {
  const { state } = session.ledger;
  const { node } = nodeState;
  const attempt = latestAttempt(nodeState);
  // A review merges for itself, since that depends on which tasks are kept.
  if (!state.plan.repository || node.kind === "review") return { tree: undefined };
  if (attempt?.merge) return verdictOn(state.id, nodeState, attempt.merge);

  const parents = parentsOf(node).map((id) => nodeIn(state, id));
  const trees = new Set(parents.flatMap(({ outcome }) => outcome?.tree ?? []));
  const needsNoMerge = parents.every((each) => each.status === "SUCCEEDED" && (node.edits || !each.node.edits));
  // An earlier task may have been sent back since the parent took its tree.
  if (needsNoMerge && trees.size <= 1 && !reviewOf(state, node)) return { tree: [...trees][0] };

  const ancestors = ancestorsOf(state, node.id).filter(({ status }) => status === "SUCCEEDED");
  const edits = editsBefore(state, node.id);
  if (edits.length === 0) return { tree: undefined };
  const merged = await replay(session, edits);
  if ("conflict" in merged) return failed("conflict", merged.conflict);
  const { tree } = merged;

  // A loop may be there to fix the merged tree, so it gets that tree unjudged.
  const merges = ancestors.flatMap((each) => latestAttempt(each)?.merge ?? []).filter((merge) => merge.tree === tree);
  const judged = new Set(merges.flatMap(({ checks }) => checks.map(({ gate_of }) => gate_of)));
  const due = node.edits
    ? []
    : edits.filter(({ id, loop, recheck }) => recheck && loop.tree !== tree && !judged.has(id));
  if (due.length === 0 && edits.some(({ loop }) => loop.tree === tree)) return { tree };

  const checks: { gate_of: string; verdict: Verdict }[] = [];
  for (const edit of due) {
    session.doing(`${node.id}: the gate of ${edit.id} is judging the merged tree`);
    const verdict = await judgeAgain(session, edit, edits, tree);
    if (verdict.status === "error")
      return {
        held: { status: "ERROR", cause: "gate", reason: `${node.id}: gate error in ${edit.id}: ${verdict.summary}` },
      };
    checks.push({ gate_of: edit.id, verdict });
  }
  const unapproved = due.flatMap(({ id, loop: { plan } }) =>
    plan.reviewers?.length || plan.contract?.human_review.length ? id : [],
  );
  session.ledger.append({ type: "node.merged", node: node.id, tree, checks, unapproved });
  return verdictOn(state.id, nodeState, { tree, checks });
}

function verdictOn(
  run: string,
  nodeState: NodeState,
  { tree, checks }: { tree: string; checks: { gate_of: string; verdict: Verdict }[] },
): { tree: string } | AttemptResult {
  const { id, kind } = nodeState.node;
  const failing = checks.find(({ verdict }) => verdict.status !== "pass");
  if (failing)
    return failed("conflict", `the gate of ${failing.gate_of} fails on the merged tree: ${failing.verdict.summary}`);
  // An approval is about to ask about this exact tree.
  if (kind === "approval" || !unapprovedMerge(nodeState)) return { tree };
  return { asks: "approval", evidence: digestOfJson([run, id, "merge", tree]) };
}

/** The edits that reach a node, in the plan's order. `dropping` names the tasks that a review is about to leave out. */
export function editsBefore(state: GraphState, id: string, dropping: readonly string[] = []): Edit[] {
  const ancestors = ancestorsOf(state, id);
  const kept = ancestors.filter(
    ({ node, status }) => status === "SUCCEEDED" && !isDropped(state, node) && !dropping.includes(node.id),
  );
  // Tests that were written first go no further than a review that does not keep their code.
  const testsOf = ({ node }: NodeState) => (node.kind === "loop" && node.implements) || [];
  const isReviewed = ({ node }: NodeState) => {
    const review = reviewOf(state, node);
    return review !== undefined && (review.node.id === id || ancestors.includes(review));
  };
  const withoutCode = new Set(ancestors.filter(isReviewed).flatMap(testsOf));
  for (const tests of kept.flatMap(testsOf)) withoutCode.delete(tests);
  return kept.flatMap((each): Edit[] => {
    const { node } = each;
    const loop = !withoutCode.has(node.id) && latestAttempt(each)?.loop;
    return node.kind === "loop" && node.edits && loop ? [{ id: node.id, loop, recheck: node.recheck }] : [];
  });
}

/** `steps` has the tree after each edit. */
type Replayed = { tree: string; steps: { node: string; tree: string }[] } | { conflict: string };

/** The repository with these edits, or the first conflict among them. */
export function replay({ engine, store, ledger }: GraphSession, edits: Edit[]): Promise<Replayed> {
  return withScratch(engine.project, async (scratch) => {
    const trees = edits.map(({ id, loop }) => ({ node: id, base: loop.plan.base, tree: loop.tree }));
    const { tree, steps, skipped } = replayEdits(store, ledger.state.plan.repository?.base ?? "", trees, scratch);
    const [first] = skipped;
    if (!first) return { tree, steps };
    return { conflict: `the edits of ${first.node} conflict with another node's in ${someOf(first.conflicts)}` };
  });
}
