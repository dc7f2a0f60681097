// Puts what was asked of a run into its ledger. A letter can come twice, or too late, and then changes nothing.
import { changeCaps, type GraphLedger, type Ledger } from "@bounded-loops/core/internal";
import { changesFor } from "../fleet/schedule.ts";
import type { Letter } from "./protocol.ts";

export function tellLoop(ledger: Ledger, letter: Letter): void {
  const { ending, terms, tree, stop } = ledger.state;
  if (letter.type === "approval.decided") {
    if (ending?.cause !== "approval" || letter.tree !== tree) return;
    ledger.append({ type: "run.resumed", terms });
    ledger.append(letter);
  } else if (letter.type === "allowed") {
    const isOvertaken = ending ? ledger.run.chain.lines !== letter.lines : stop !== undefined;
    const caps = changeCaps(terms, changesFor(terms, letter.allowance));
    if (!isOvertaken) ledger.append({ type: "run.resumed", terms: { ...terms, ...caps } });
  } else if (letter.type === "closed") {
    if (!ending) ledger.append({ type: "run.ended", ...letter.ending });
  } else tellEither(ledger, letter);
}

export function tellGraph(ledger: GraphLedger, letter: Letter): void {
  const { ending, terms, nodes } = ledger.state;
  if (letter.type !== "node.decided") tellEither(ledger, letter);
  else if (nodes.get(letter.node)?.question?.evidence === letter.evidence) {
    if (ending) ledger.append({ type: "graph.resumed", terms });
    ledger.append(letter);
  }
}

function tellEither(ledger: Ledger | GraphLedger, letter: Letter): void {
  const { ending, stop, guidance } = ledger.state;
  if (letter.type === "stop.requested" && !ending && stop === undefined) ledger.append(letter);
  if (letter.type === "guidance.given" && !ending && guidance.at(-1) !== letter.text) ledger.append(letter);
}
