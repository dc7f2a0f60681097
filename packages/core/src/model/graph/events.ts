import * as z from "zod";
import { Ending, Event, event, FORMAT } from "../events.ts";
import { ObjectId } from "../plan.ts";
import { Verdict } from "../verdict.ts";
import { AuditReview } from "./audit.ts";
import { Artifact, Digest, GraphPlan, GraphSettings } from "./plan.ts";

const node = z.string();

/** `name` is its entry in the folders that gather what the items made, and `label` is for people. */
export const FanOutItem = z.object({ name: z.string(), label: z.string(), artifact: Artifact });
export type FanOutItem = z.infer<typeof FanOutItem>;

const bytes = z.int().min(0);
/** An item's worker held the item, the `shared` inputs and at most this long a prompt, and returned the rest. */
export const ItemSizes = z.object({ item: bytes, shared: bytes, prompt: bytes, artifacts: bytes, summary: bytes });
export type ItemSizes = z.infer<typeof ItemSizes>;

/** How an attempt ended, or why a node never had one. */
export const Outcome = z.object({
  status: z.enum(["SUCCEEDED", "FAILED", "SKIPPED"]),
  cause: z.enum([
    // `structural`: only the shape of a model's reply was checked. `completed`: there was nothing to judge.
    ...["passed", "structural", "approved", "fired", "completed"],
    ...["gate_rejected", "worker_fault", "artifact_unverified", "budget_spent", "conflict", "finding"],
    ...["approval_rejected", "effect_failed", "item_failed"],
    // `blocked`: something before it failed. `unselected`: a route or a condition went another way.
    ...["blocked", "unselected"],
  ] as const),
  reason: z.string(),
  artifacts: z.record(z.string(), Artifact).optional(),
  /** The repository as this node passes it on. */
  tree: ObjectId.optional(),
  /** Of a review: each accepted task with the repository as it stands after that one, and the tasks that were dropped. */
  accepted: z.array(z.object({ node, tree: ObjectId })).optional(),
  dropped: z.array(node).optional(),
  /** The nodes that a router chose. */
  chosen: z.array(node).optional(),
  /** What an audit's reviewer said. */
  review: AuditReview.optional(),
  /** Of an item: what its worker said of its work, which nothing has checked, and what the engine measured. */
  summary: z.string().optional(),
  bytes: ItemSizes.optional(),
});
export type Outcome = z.infer<typeof Outcome>;

/** The most that an attempt may spend in all. Null is no cap. */
export const Allowance = z.object({ tokens: z.number().nullable(), cost_usd: z.number().nullable() });
export type Allowance = z.infer<typeof Allowance>;

export const Decision = z.object({
  node,
  /** The digest of what the person was shown. The decision holds only while that stays the same. */
  evidence: Digest,
  decision: z.enum(["approved", "rejected"]),
  by: z.string(),
  reason: z.string().optional(),
  /** Of a review: the tasks to leave out. */
  dropped: z.array(node).optional(),
  /** Identifies this request among simultaneous requests for the same decision. */
  ticket: z.string().optional(),
});
export type Decision = z.infer<typeof Decision>;

export const GraphEvent = z.discriminatedUnion("type", [
  event("graph.started", { format: z.literal(FORMAT), run_id: z.string(), plan: GraphPlan, terms: GraphSettings }),
  event("graph.resumed", {
    terms: GraphSettings,
    /** A person's answer or hint, for each node that it was meant for. */
    answers: z.record(node, z.string()).optional(),
    torn_bytes: z.int().optional(),
  }),
  event("run.alive", {}),
  event("run.ended", Ending.shape),
  event("stop.requested", { reason: z.string() }),
  event("guidance.given", { text: z.string() }),
  /** Begins an attempt, or continues the one in progress. Its allowance is reserved from here on. */
  event("node.started", { node, allowance: Allowance }),
  /** The edits of several nodes as one tree, with each of their gates' verdicts on it. */
  event("node.merged", {
    node,
    tree: ObjectId,
    checks: z.array(z.object({ gate_of: node, verdict: Verdict })),
    /** The nodes whose work only a person can accept, and which no person has seen in this tree. */
    unapproved: z.array(node).optional(),
  }),
  /** Adds a node `ID[N]` for each item. Beside its item, each gets the `shared` inputs and the repository's `tree`. */
  event("node.spawned", {
    node,
    items: z.array(FanOutItem).min(1),
    shared: z.record(z.string(), Artifact),
    tree: ObjectId.optional(),
  }),
  /** An event of the loop that does the attempt's work, on that loop's own clock. */
  event("node.loop", { node, event: Event }),
  /** Recorded before a model is called over https, with the most that the call can spend. */
  event("node.called", { node, most: Allowance }),
  /** The attempt cannot go on in this session. A resume takes it up again. */
  event("node.held", { node, ending: Ending }),
  /** A person is to approve the node or its loop's pass, or to say whether its effect took place. */
  event("node.asked", {
    node,
    about: z.enum(["approval", "effect"]),
    evidence: Digest,
    /** Of a review: why the tasks cannot be taken as they were last chosen. That decision no longer counts. */
    problem: z.string().optional(),
  }),
  event("node.decided", Decision.shape),
  event("node.ended", { node, ...Outcome.shape }),
  /** A person reopens a failed node, or a task that waits for its review: with new attempts if `afresh`, else from its loop's last state. */
  event("node.reopened", { node, afresh: z.boolean() }),
  /** Recorded before anything is sent or run. `key` is the same for every try of this run and node. */
  event("effect.intended", { node, key: z.string(), payload: Digest }),
  /** `unsent` is certain that nothing took place, so it alone allows another try. */
  event("effect.ended", { node, outcome: z.enum(["fired", "failed", "unsent", "unknown"]), detail: z.string() }),
  /** `node` failed, so its repair target and everything after that run again. */
  event("repair.started", { node }),
]);
export type GraphEvent = z.infer<typeof GraphEvent>;
export type GraphEventOf<Type extends GraphEvent["type"]> = Extract<GraphEvent, { type: Type }>;
