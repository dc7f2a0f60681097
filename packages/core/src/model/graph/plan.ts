import * as z from "zod";
import { ObjectId, Plan, Settings } from "../plan.ts";
import { AuditCell } from "./audit.ts";

export const Digest = z.string().regex(/^sha256:[0-9a-f]{64}$/, "must be sha256: and 64 lower-case hex digits");

/** What one node hands to another. Its bytes are the blob of that digest; a folder's bytes are its listing. */
export const Artifact = z.object({ digest: Digest, bytes: z.int().min(0), folder: ObjectId.optional() });
export type Artifact = z.infer<typeof Artifact>;

export const When = z.enum(["succeeded", "failed", "skipped", "terminal"]);
export const JoinMode = z.enum(["all_successful", "all_selected", "any_successful"]);
export const Effect = z.enum(["read_only", "workspace_write", "external_write", "financial", "irreversible"]);
export type Effect = z.infer<typeof Effect>;
/** From the weakest to the strongest. */
export const Tier = z.enum(["workspace_only", "process_restricted", "container_restricted", "customer_managed_worker"]);
export type Tier = z.infer<typeof Tier>;

/** An edge, as the node that it leads to sees it. One without ports only orders the two. */
export const Edge = z.object({
  from: z.string(),
  when: When.nullable(),
  output: z.string().optional(),
  input: z.string().optional(),
  /** From a join to a join, it carries every output. Listing them would make a chain of joins quadratic in size. */
  forwards: z.literal(true).optional(),
});
export type Edge = z.infer<typeof Edge>;

export const HttpsCall = z.object({
  url: z.string(),
  method: z.enum(["POST", "PUT", "PATCH", "DELETE"]),
  headers: z.record(z.string(), z.string()),
  /** The input to send. Without one, the body names the run and the digests of its inputs. */
  body: z.string().optional(),
  /** Names the variable that holds the key. Only the broker reads it. */
  credential: z.object({ variable: z.string(), header: z.string(), prefix: z.string() }).optional(),
});
export type HttpsCall = z.infer<typeof HttpsCall>;

/** The connection that a node's slot was bound to. */
export const Binding = z.object({
  slot_id: z.string(),
  binding_id: z.string(),
  connection_id: z.string(),
  transport: z.enum(["local_cli", "https"]),
  provider_id: z.string(),
  model_target: z.string(),
  region: z.string(),
});
export type Binding = z.infer<typeof Binding>;

export const ForEach = z.object({
  /** The input at which each worker finds its item. Unless the items are `listed`, an edge brings their list there. */
  as: z.string(),
  listed: Artifact.nullable(),
  /** If they are the user's own files: where each came from, by its name. */
  origins: z.record(z.string(), z.string()).optional(),
  /** In each round of repair. */
  max_spawns: z.int().min(1),
  max_summary_bytes: z.int().min(0),
});
export type ForEach = z.infer<typeof ForEach>;

const node = <Kind extends string, Shape extends z.ZodRawShape>(kind: Kind, shape: Shape) =>
  z.object({
    id: z.string(),
    kind: z.literal(kind),
    needs: z.array(Edge),
    /** In each round of repair. Its caps on spend, which cover all of those attempts, are in its loop's settings. */
    max_attempts: z.int().min(1),
    /** For each attempt. */
    max_wallclock_s: z.number().positive(),
    effects: z.array(Effect),
    isolation: Tier,
    /** The task queue whose workers alone may run it. */
    queue: z.string().optional(),
    /** The ancestor to run again if this node fails. */
    repair: z.string().nullable(),
    /** Each port, with its path in the loop's tree if it has one there. */
    inputs: z.record(z.string(), z.string().nullable()),
    outputs: z.record(z.string(), z.string().nullable()),
    /** The loop that does the node's work, before its inputs and upstream edits are added. */
    loop: Plan.nullable(),
    /** Whether its loop's edits to the repository are passed on. */
    edits: z.boolean(),
    /** Whether its worker can spend tokens or money. */
    spends: z.boolean(),
    /** Set if it acts on the world, and so fires at most once in a run: what it does, in words. */
    fires: z.string().nullable(),
    connection: Binding.optional(),
    /** Set if its loop, attempts and caps are those of each of its items, and not its own. */
    for_each: ForEach.optional(),
    ...shape,
  });

export const GraphNode = z.discriminatedUnion("kind", [
  node("loop", {
    /** Whether its gate has to pass on the trees of later nodes too. */
    recheck: z.boolean(),
    /** Of a task: the review at which a person decides on it, so that the tasks in between need not wait. */
    reviewed_by: z.string().optional(),
    /** Of a task: the node that wrote its tests. */
    implements: z.string().optional(),
  }),
  node("tool", {}),
  /** Its gate judges its one input, which it passes on unchanged. */
  node("verifier", {}),
  /** `by` is the path to the value in a JSON input, and each route lists the nodes that it leads to. */
  node("router", {
    by: z.array(z.string()).nullable(),
    routes: z.record(z.string(), z.array(z.string())),
    otherwise: z.array(z.string()).nullable(),
  }),
  node("join", { mode: JoinMode }),
  node("approval", { role: z.string().nullable() }),
  /** A person accepts or drops each of the tasks that it needs. */
  node("review", {}),
  node("publish", { policy: z.string().nullable(), https: HttpsCall.nullable() }),
  node("research_source", { pin: Digest.nullable(), stored: Artifact.nullable(), url: z.string().nullable() }),
  /** `sources` are the inputs that hold a file or a page. With none, its acceptance is structural. */
  node("research_claim", { sources: z.array(z.string()) }),
  /** `cells`, `artifact` and `rubric` are its part of the audit plan. */
  node("audit", {
    profile: z.string().nullable(),
    cells: z.array(AuditCell),
    artifact: Digest.nullable(),
    rubric: Digest.nullable(),
  }),
  /** The end of a subgraph, whose nodes are in this plan under `ID/`. */
  node("subgraph", { digest: Digest }),
]);
export type GraphNode = z.infer<typeof GraphNode>;
export type NodeOf<Kind extends GraphNode["kind"]> = Extract<GraphNode, { kind: Kind }>;

/** What is fixed for the life of a graph's run. */
export const GraphPlan = z.object({
  name: z.string(),
  /** Set if `bl do` made the graph: what it was asked for. */
  title: z.string().optional(),
  /** Whether a node's cap on spend counts what all nodes spend. They then run one at a time. */
  shares_caps: z.boolean().optional(),
  version: z.string(),
  digest: Digest,
  /** Every node comes after those that it needs. */
  nodes: z.array(GraphNode),
  fail_mode: z.enum(["fail_closed", "continue_declared"]),
  repair_budget: z.int().min(0),
  data_class: z.string(),
  format: z.enum(["sha1", "sha256"]),
  /** If any node edits the repository: its files at the start, and the node whose tree is the run's result. */
  repository: z.object({ base: ObjectId, result: z.string() }).nullable(),
  demonstration: z.boolean(),
});
export type GraphPlan = z.infer<typeof GraphPlan>;

/** What a person may change when resuming a graph. */
export const GraphSettings = z.object({
  /** How many nodes may run at once. */
  jobs: z.int().min(1),
  /** Ceilings for the whole run. */
  max_tokens: z.int().min(1).nullable(),
  max_cost_usd: z.number().positive().nullable(),
  max_wallclock_s: z.number().positive().nullable(),
  /** Servers on this machine or its network that the broker may reach, as `host:port`. */
  local_hosts: z.array(z.string()),
  /** From a budget file: US dollars for a million tokens, by `provider/model`. */
  prices: z.record(z.string(), z.object({ input: z.number().min(0), output: z.number().min(0) })).optional(),
  /** The settings of each node that has a loop. */
  nodes: z.record(z.string(), Settings),
});
export type GraphSettings = z.infer<typeof GraphSettings>;
