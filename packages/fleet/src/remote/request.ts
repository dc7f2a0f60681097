// Validates a request on a worker. Anyone who can reach the namespace can send one, or put a message in one.
import { Allowance, Decision, Ending } from "@bounded-loops/core/internal/model";
import { validate } from "@bounded-loops/core/internal/system";
import * as z from "zod";
import type { WorkerRequest } from "./protocol.ts";

const GUIDANCE = z.string().max(20_000).regex(/\S/);
const { decision, by } = Decision.shape;

/** What a person, or a fleet, asks of a run. */
const WorkflowMessage = z.discriminatedUnion("type", [
  z.object({ type: z.literal("stop.requested"), reason: z.string() }),
  z.object({ type: z.literal("guidance.given"), text: GUIDANCE }),
  Decision.extend({ type: z.literal("node.decided") }),
  z.object({ type: z.literal("approval.decided"), tree: z.string(), decision, by }),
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
