// Puts what was asked of a run into its ledger. A letter can come twice, or too late, and then changes nothing.

import type { GraphLedger, Ledger } from "@bounded-loops/core/internal/ledger";
import { changeCaps } from "@bounded-loops/core/internal/model";
import { changesFor } from "../fleet/schedule.ts";
import type { InboxMessage } from "./protocol.ts";

export function tellLoop(ledger: Ledger, letter: InboxMessage): void {
  const { ending, settings, tree, stop } = ledger.state;
  if (letter.type === "approval.decided") {
    if (ending?.cause !== "approval" || letter.tree !== tree) return;
    ledger.append({ type: "run.resumed", terms: settings });
    ledger.append(letter);
  } else if (letter.type === "allowed") {
    const isOvertaken = ending ? ledger.run.chain.lines !== letter.lines : stop !== undefined;
    const caps = changeCaps(settings, changesFor(settings, letter.allowance));
    if (!isOvertaken) ledger.append({ type: "run.resumed", terms: { ...settings, ...caps } });
  } else if (letter.type === "closed") {
    if (!ending) ledger.append({ type: "run.ended", ...letter.ending });
  } else tellEither(ledger, letter);
}

export function tellGraph(ledger: GraphLedger, letter: InboxMessage): void {
  const { ending, settings, nodes } = ledger.state;
  if (letter.type !== "node.decided") tellEither(ledger, letter);
  else if (nodes.get(letter.node)?.question?.evidence === letter.evidence) {
    if (ending) ledger.append({ type: "graph.resumed", terms: settings });
    ledger.append(letter);
  }
}

function tellEither(ledger: Ledger | GraphLedger, letter: InboxMessage): void {
  const { ending, stop, guidance } = ledger.state;
  if (letter.type === "stop.requested" && !ending && stop === undefined) ledger.append(letter);
  if (letter.type === "guidance.given" && !ending && guidance.at(-1) !== letter.text) ledger.append(letter);
}
