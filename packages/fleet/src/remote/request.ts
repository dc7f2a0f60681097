// Validates a request on a worker. Anyone who can reach the namespace can send one, or put a message in one.
import type { GraphLedger, Ledger } from "@bounded-loops/core/internal/ledger";
import { Allowance, changeCaps, Decision, Ending } from "@bounded-loops/core/internal/model";
import { validate } from "@bounded-loops/core/internal/system";
import * as z from "zod";
import { changesFor } from "../fleet/schedule.ts";
import type { WorkerRequest } from "./protocol.ts";

const GUIDANCE = z.string().max(20_000).regex(/\S/);
const { decision, by, reason } = Decision.shape;

/** What a person, or a fleet, asks of a run. */
const WorkflowMessage = z.discriminatedUnion("type", [
  z.object({ type: z.literal("stop.requested"), reason: z.string() }),
  z.object({ type: z.literal("guidance.given"), text: GUIDANCE }),
  Decision.extend({ type: z.literal("node.decided") }),
  z.object({ type: z.literal("approval.decided"), tree: z.string(), decision, by, reason }),
  // A fleet's launch. `lines` is the length of the ledger that it was decided on.
  z.object({ type: z.literal("allowed"), allowance: Allowance, lines: z.int() }),
  z.object({
    type: z.literal("closed"),
    ending: Ending.refine(({ status }) => status === "HALT" || status === "KILLED"),
  }),
  z.object({ type: z.literal("look") }),
]);
export type WorkflowMessage = z.infer<typeof WorkflowMessage>;

const Envelope = z.object({
  record: z.string().regex(/^[\w-]{1,200}$/),
  format: z.enum(["sha1", "sha256"]),
  lease: z.object({ seat: z.string(), number: z.number() }),
  seen: z.int().min(0),
});

/** A malformed message is dropped, so that it cannot end the run. What a task records is checked by the ledger. */
export function checkRequest(request: WorkerRequest): WorkerRequest {
  validate(Envelope, request, (keys) => `the request's ${keys.join(".")}`);
  if (request.do !== "tell") return request;
  return { ...request, letters: request.letters.flatMap((message) => WorkflowMessage.safeParse(message).data ?? []) };
}

/** Appends a workflow's messages to the ledger. A duplicate or late message changes nothing. */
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
