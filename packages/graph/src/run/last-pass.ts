// Takes a node whose later laps failed back to the last one that passed.
import { Refusal } from "@bounded-loops/core";
import type { GraphLedger } from "@bounded-loops/core/internal/ledger";
import {
  earlierPass,
  latestAttempt,
  type NodeState,
  nextStep,
  nodeIn,
  reviewerOf,
} from "@bounded-loops/core/internal/model";

export function withLastPass(only: NodeState | undefined): NodeState {
  if (!only) throw new Refusal("in a graph, --last-pass is for one loop. Say which with --node.");
  const loop = only.status === "FAILED" ? latestAttempt(only)?.loop : undefined;
  if (!loop || !earlierPass(loop)) throw new Refusal(`${only.node.id} has no earlier pass to go back to`);
  return only;
}

/** The node has been reopened. A task goes straight to its review, since that spends nothing and the budget may be gone. */
export function goBack(ledger: GraphLedger, id: string): void {
  const journal = ledger.journalOf(id);
  journal.append({ type: "run.resumed", terms: journal.state.settings, last_pass: true });
  const step = nextStep(journal.state, journal.now());
  if (step.do !== "end") return;
  journal.append({ type: "run.ended", ...step.ending });
  if (step.ending.cause !== "approval" || !reviewerOf(ledger.state, nodeIn(ledger.state, id).node)) return;
  const outcome = { status: "SUCCEEDED", cause: "passed", reason: "it is back at its last pass" } as const;
  ledger.append({ type: "node.ended", node: id, ...outcome, tree: journal.state.tree });
}
