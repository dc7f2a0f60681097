// The commits that a result makes on a branch.
import { type AnyRun, isGraph, type Run } from "../../ledger/read.ts";
import { nodeIn } from "../../model/graph/state.ts";
import { shorten } from "../../system/format.ts";

const SUBJECT_CHARS = 72;

export interface Commit {
  /** The repository as it stands after this commit. */
  tree: string;
  message: string;
}

/** One for each task that a review accepted, and otherwise one for all of `work`. */
export function commitsOf(run: AnyRun, work: Run): Commit[] {
  const { id, plan, tree, ending } = work.state;
  const commit = (at: string, title: string): Commit => {
    const line = title.replace(/\s+/g, " ");
    const rest = line.length > SUBJECT_CHARS ? `${line}\n\n` : "";
    return {
      tree: at,
      message: `${shorten(line, SUBJECT_CHARS)}\n\n${rest}Run: ${id}\nLedger-Head: ${work.chain.head}\n`,
    };
  };
  if (isGraph(run) && run.state.plan.repository) {
    const { outcome } = nodeIn(run.state, run.state.plan.repository.result);
    if (outcome?.accepted && outcome.tree === tree)
      return outcome.accepted.map((each) =>
        commit(each.tree, nodeIn(run.state, each.node).node.loop?.title ?? each.node),
      );
  }
  const isDone = ending?.status === "DONE";
  if (plan.title) return [commit(tree, isDone ? plan.title : `Unfinished: ${plan.title}`)];
  return [commit(tree, isDone ? `Make ${plan.gate.label} pass` : `Unfinished work on ${plan.gate.label}`)];
}
