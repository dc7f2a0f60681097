// The repository as a node receives it. Edits that were made apart are merged, and no tree goes past a node
// until the gate of every edit in it has passed on that exact tree. What a gate leaves to a reviewer or a person, a person
// decides again: no model is asked here, so a merge spends nothing.

import type { Verdict } from "@bounded-loops/core";
import {
  ancestorsOf,
  latestAttempt,
  type NodeState,
  nodeIn,
  parentsOf,
  someOf,
  unapprovedMerge,
} from "@bounded-loops/core/internal/model";
import { digestOfJson } from "@bounded-loops/core/internal/system";
import { mergeTrees, withScratch } from "@bounded-loops/core/internal/workspace";
import { type AttemptResult, failed, type GraphSession } from "../kinds/kind.ts";
import { type Edit, judgeAgain } from "./recheck.ts";

export async function receiveTree(
  session: GraphSession,
  nodeState: NodeState,
): Promise<{ tree: string | undefined } | AttemptResult> {
  const { state } = session.ledger;
  const { node } = nodeState;
  const attempt = latestAttempt(nodeState);
  const base = state.plan.repository?.base;
  if (base === undefined) return { tree: undefined };
  if (attempt?.merge) return verdictOn(state.id, nodeState, attempt.merge);

  const parents = parentsOf(node).map((id) => nodeIn(state, id));
  const trees = new Set(parents.flatMap(({ outcome }) => outcome?.tree ?? []));
  const needsNoMerge = parents.every((each) => each.status === "SUCCEEDED" && (node.edits || !each.node.edits));
  if (needsNoMerge && trees.size <= 1) return { tree: [...trees][0] };

  const ancestors = ancestorsOf(state, node.id).filter(({ status }) => status === "SUCCEEDED");
  const edits = ancestors.flatMap((each): Edit[] => {
    const loop = latestAttempt(each)?.loop;
    return each.node.kind === "loop" && each.node.edits && loop
      ? [{ id: each.node.id, loop, recheck: each.node.recheck }]
      : [];
  });
  if (edits.length === 0) return { tree: undefined };
  const tree = await replay(session, base, edits);
  if (typeof tree !== "string") return tree;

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

/** Applies each edit on top of the earlier ones. An edit that started from that same tree needs no merge. */
function replay({ engine, store }: GraphSession, base: string, edits: Edit[]): Promise<string | AttemptResult> {
  return withScratch(engine.project, async (scratch) => {
    let merged = base;
    for (const { id, loop } of edits) {
      if (loop.plan.base === merged) merged = loop.tree;
      else if (loop.plan.base !== loop.tree) {
        const sides = {
          base: store.readTree(loop.plan.base),
          ours: store.readTree(merged),
          theirs: store.readTree(loop.tree),
        };
        const { tree, conflicts } = mergeTrees(store, sides, scratch);
        if (conflicts.length > 0)
          return failed("conflict", `the edits of ${id} conflict with another node's in ${someOf(conflicts)}`);
        merged = store.putTree(tree);
      }
    }
    return merged;
  });
}
