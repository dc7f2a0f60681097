// One loop's gate, run again on a tree that holds other nodes' edits too.
import type { Verdict } from "@bounded-loops/core";
import { recordJudgement, restoreJudgement, withTrial } from "@bounded-loops/core/internal/engine";
import {
  type FileTree,
  globOf,
  holdingTo,
  lastJudgement,
  namesInProof,
  type RunState,
  someOf,
  without,
} from "@bounded-loops/core/internal/model";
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
  const baseline = loop.baseline && restoreJudgement(ledger.dir, loop.baseline);
  const merged = store.readTree(tree);
  const accepted = acceptedChanges(session, own, edits, merged);
  // A gate that failed without naming a test would hold every old test to its old form, so those files are released.
  const released = baseline?.failing?.length
    ? []
    : [...accepted].filter(([path, leaf]) => leaf?.oid === merged.leaf(path)?.oid);
  const allow = [...loop.plan.protection.allow, ...released.map(([path]) => globOf(path))];
  const plan = { ...loop.plan, protection: { ...loop.plan.protection, scope: [], allow } };
  const sandbox = sandboxFor(settings.isolation);
  return withTrial(engine, { plan, store, settings, sandbox, signal, review: false }, async (trial) => {
    const judgement = await trial.judge(merged, baseline);
    const recorded = (verdict: Verdict) => recordJudgement(ledger.dir, { verdict }, clean).verdict;
    const held = plan.task_kind
      ? holdingTo(
          edits.flatMap((edit) => madeToPass(ledger.dir, edit)),
          judgement,
        )
      : judgement.verdict;
    if (held.status !== "pass") return recorded(held);

    const { tree: guarded } = await trial.snapshot(merged, store.readTree(loop.tree));
    const strict = guarded.with(accepted);
    const undone = Array.from(strict.diff(merged), ({ path }) => path);
    if (undone.length === 0) return recorded(judgement.verdict);
    const { verdict } = await trial.judge(strict, baseline);
    const summary = `${verdict.summary}, without the edits to ${someOf(undone)}`;
    return recorded(verdict.status === "pass" ? judgement.verdict : { ...verdict, summary });
  });
}

/** A task's lap 0 sets aside whatever failed there, which another task may have fixed since. */
function madeToPass(runDir: string, { loop }: Edit): string[] {
  const last = lastJudgement(loop);
  const failingIn = (judgement: typeof last) => (judgement && restoreJudgement(runDir, judgement).failing) ?? [];
  if (loop.plan.task_kind === "tests") return [];
  return [...without(failingIn(loop.baseline), failingIn(last)).map(({ name }) => name), ...namesInProof(last?.proof)];
}

/** The old test files whose changes a person accepted in other nodes: as merged or, if a further node edited one, as accepted. */
function acceptedChanges({ store }: GraphSession, own: Edit, edits: Edit[], merged: FileTree) {
  const others = edits
    .filter((each) => each !== own)
    .map(({ loop }) => ({
      base: store.readTree(loop.plan.base),
      result: store.readTree(loop.tree),
      // A loop with proposals succeeds only by a person's approval.
      files: new Set(lastJudgement(loop)?.proposals?.map(({ file }) => file)),
    }));
  const changes = new Map<string, ReturnType<FileTree["leaf"]>>();
  for (const path of new Set(others.flatMap(({ files }) => [...files]))) {
    const editors = others.filter(({ base, result }) => base.leaf(path)?.oid !== result.leaf(path)?.oid);
    const accepting = editors.filter(({ files }) => files.has(path));
    const last = accepting.at(-1);
    if (last) changes.set(path, (accepting.length === editors.length ? merged : last.result).leaf(path));
  }
  return changes;
}
