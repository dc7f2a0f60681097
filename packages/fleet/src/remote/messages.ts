// Appends a workflow's messages to the ledger. A duplicate or late message changes nothing.

import type { GraphLedger, Ledger } from "@bounded-loops/core/internal/ledger";
import { changeCaps } from "@bounded-loops/core/internal/model";
import { changesFor } from "../fleet/schedule.ts";
import type { WorkflowMessage } from "./protocol.ts";

export function deliverToLoop(ledger: Ledger, message: WorkflowMessage): void {
  const { ending, settings, tree, stop } = ledger.state;
  if (message.type === "approval.decided") {
    if (ending?.cause !== "approval" || message.tree !== tree) return;
    ledger.append({ type: "run.resumed", terms: settings });
    ledger.append(message);
  } else if (message.type === "allowed") {
    const isOutdated = ending ? ledger.run.chain.lines !== message.lines : stop !== undefined;
    const caps = changeCaps(settings, changesFor(settings, message.allowance));
    if (!isOutdated) ledger.append({ type: "run.resumed", terms: { ...settings, ...caps } });
  } else if (message.type === "closed") {
    if (!ending) ledger.append({ type: "run.ended", ...message.ending });
  } else deliverCommon(ledger, message);
}

export function deliverToGraph(ledger: GraphLedger, message: WorkflowMessage): void {
  const { ending, settings, nodes } = ledger.state;
  if (message.type !== "node.decided") deliverCommon(ledger, message);
  else if (nodes.get(message.node)?.question?.evidence === message.evidence) {
    if (ending) ledger.append({ type: "graph.resumed", terms: settings });
    ledger.append(message);
  }
}

function deliverCommon(ledger: Ledger | GraphLedger, message: WorkflowMessage): void {
  const { ending, stop, guidance } = ledger.state;
  if (message.type === "stop.requested" && !ending && stop === undefined) ledger.append(message);
  if (message.type === "guidance.given" && !ending && guidance.at(-1) !== message.text) ledger.append(message);
}
