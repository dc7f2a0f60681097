// One loop's gate, run again on a tree that holds other nodes' edits too.
import type { Verdict } from "@bounded-loops/core";
import { recordJudgement, restoreJudgement, withTrial } from "@bounded-loops/core/internal/engine";
import { type FileTree, lastJudgement, type RunState, someOf } from "@bounded-loops/core/internal/model";
import type { GraphSession } from "../kinds/kind.ts";

export interface Edit {
  id: string;
  loop: RunState;
  recheck: boolean;
}

/**
 * If another node has changed a file that this gate protects, the gate has to pass both with that change and without,
 * unless a person accepted the change.
 */
export function judgeAgain(session: GraphSession, own: Edit, edits: Edit[], tree: string): Promise<Verdict> {
  const { engine, store, ledger, sandboxFor, signal, clean } = session;
  const { id, loop } = own;
  const settings = {
    ...(ledger.state.settings.nodes[id] ?? loop.settings),
    known_failures: loop.settings.known_failures,
  };
  const plan = { ...loop.plan, protection: { ...loop.plan.protection, scope: [] } };
  const baseline = loop.baseline && restoreJudgement(ledger.dir, loop.baseline);
  const sandbox = sandboxFor(settings.isolation);
  return withTrial(engine, { plan, store, settings, sandbox, signal, review: false }, async (trial) => {
    const merged = store.readTree(tree);
    const judgement = await trial.judge(merged, baseline);
    const recorded = (verdict: Verdict) => recordJudgement(ledger.dir, { verdict }, clean).verdict;
    if (judgement.verdict.status !== "pass") return recorded(judgement.verdict);

    const { tree: guarded, dropped } = await trial.snapshot(merged, store.readTree(loop.tree));
    const strict = guarded.with(dropped.flatMap(({ path }) => acceptedChange(session, own, edits, merged, path)));
    const undone = Array.from(strict.diff(merged), ({ path }) => path);
    if (undone.length === 0) return recorded(judgement.verdict);
    const { verdict } = await trial.judge(strict, baseline);
    const summary = `${verdict.summary}, without the edits to ${someOf(undone)}`;
    return recorded(verdict.status === "pass" ? judgement.verdict : { ...verdict, summary });
  });
}

/** A file as a person accepted it in another node, if one did. It is the merged file if no further node edited it. */
function acceptedChange({ store }: GraphSession, own: Edit, edits: Edit[], merged: FileTree, path: string) {
  const leafIn = (tree: string) => store.readTree(tree).leaf(path);
  const editors = edits.filter(
    (each) => each !== own && leafIn(each.loop.plan.base)?.oid !== leafIn(each.loop.tree)?.oid,
  );
  // A loop with proposals succeeds only by a person's approval.
  const accepted = editors.filter(({ loop }) => lastJudgement(loop)?.proposals);
  const last = accepted.at(-1);
  if (!last) return [];
  return [[path, accepted.length === editors.length ? merged.leaf(path) : leafIn(last.loop.tree)] as const];
}
