import * as z from "zod";
import { Comparison, Noise } from "./measure.ts";
import { ObjectId, Plan, Settings, Text } from "./plan.ts";
import { RecordedVerdict } from "./verdict.ts";

/** The version of the ledger's format, named by its first event. */
export const FORMAT = 1;

/** What one turn spent. Null is unknown, which is never taken for zero. */
export const TurnSpend = z.object({ tokens: z.number().min(0).nullable(), cost_usd: z.number().min(0).nullable() });
export type TurnSpend = z.infer<typeof TurnSpend>;

/** The part of the budget that one turn of a race may spend. `unpriced` is in tokens, under the default cap. */
export const Share = z.object({ tokens: z.number(), cost_usd: z.number(), unpriced: z.number() }).partial();
export type Share = z.infer<typeof Share>;

/** How a worker's turn ended. Nothing in it can end a run as DONE. */
export const TurnRecord = z.discriminatedUnion("outcome", [
  z.object({
    outcome: z.literal("finished"),
    claimed_done: z.boolean(),
    /** A question that the worker cannot go on without. */
    blocked: z.string().optional(),
    notes: z.string().optional(),
    warning: z.string().optional(),
    /** True if its command ended in an error, which `warning` gives. */
    crashed: z.boolean().optional(),
    /** The worker's account of its own work, which nothing has checked. */
    hypothesis: z.string().optional(),
    assumptions: z.array(z.string()).optional(),
    risks: z.array(z.string()).optional(),
    confidence: z.number().optional(),
  }),
  /** Cut short by a bound, a stop or a crash. */
  z.object({ outcome: z.literal("interrupted"), reason: z.string() }),
  z.object({ outcome: z.literal("limited"), reason: z.string(), retry_at: z.iso.datetime() }),
  z.object({ outcome: z.literal("failed"), reason: z.string() }),
]);
export type TurnRecord = z.infer<typeof TurnRecord>;

export const Dropped = z.object({ path: z.string(), why: z.string() });
export type Dropped = z.infer<typeof Dropped>;

/** How a snapshot differs from the base: the first paths of each kind, and how many there are in all. */
export const NetChange = z.object({
  added: z.array(z.string()),
  edited: z.array(z.string()),
  deleted: z.array(z.string()),
  files: z.int(),
  /** The first of the added files that are large. */
  large: z.array(z.object({ path: z.string(), bytes: z.int() })).optional(),
});
export type NetChange = z.infer<typeof NetChange>;

export const Ending = z.object({
  status: z.enum(["DONE", "HALT", "PAUSE", "KILLED", "ERROR"]),
  /** For programs; `reason` is for people. */
  cause: z.enum([
    ...["passed", "laps", "time", "tokens", "cost", "unmetered", "stall", "rejected"],
    ...["approval", "blocked", "drift", "limited", "stopped", "gate", "runner", "engine", "already_passing"],
    // The gate cannot judge until the user adds a flag, which the reason names.
    "needs_flag",
    // Only for a graph: one of its nodes failed.
    "node",
  ] as const),
  reason: z.string(),
});
export type Ending = z.infer<typeof Ending>;

/** How many tests there are, and the first of their names. */
const TestNames = z.object({ count: z.int(), names: z.array(z.string()) });

/** A lap's tests beside lap 0's. */
export const TestSummary = z.object({
  /** They failed at lap 0, and pass now. */
  fixed: TestNames,
  /** They failed at lap 0, and do not pass yet. */
  old: TestNames,
  /** They fail now, and did not at lap 0. */
  new: TestNames,
  /** They failed at lap 0 and still do, which --known-failure allows. */
  known: TestNames,
  /** They have both passed and failed on one tree. */
  flaky: TestNames,
});
export type TestSummary = z.infer<typeof TestSummary>;

/** What shows that a task's change does something. Each of these tests passes with the change. */
export const Proof = z.object({
  /** They fail without it. */
  failing: TestNames,
  /** They do not load or compile without it. */
  unloaded: TestNames,
  /** They are new, and pass without it too. */
  passing: TestNames,
  /** How many old tests pass as they were written. Absent if the gate gives no count. */
  old: z.int().optional(),
});
export type Proof = z.infer<typeof Proof>;

/** A change to an old test or snapshot or, in a task, to a file that the checks depend on. Only a person can accept it. */
export const Proposal = z.object({ file: z.string(), line: z.int().optional(), reason: z.string() });
export type Proposal = z.infer<typeof Proposal>;

/** One test of a pass. `failed` is proof that it was not earned, and a `doubt` is for a person to settle. */
export const Examination = z.object({
  name: z.string(),
  outcome: z.enum(["passed", "failed", "doubt", "not run"]),
  /** What was found, or why it could not run. */
  reason: z.string().optional(),
  file: z.string().optional(),
  line: z.int().optional(),
  /** The lines in question. */
  code: z.string().optional(),
  /** Set for a change that the gate could not verify. Another lap would not settle it. */
  unverified: z.boolean().optional(),
});
export type Examination = z.infer<typeof Examination>;

/** Whether these doubts are all changes that the gate could not verify. */
export const areUnverified = (doubts: readonly Partial<Examination>[] = []): boolean =>
  doubts.length > 0 && doubts.every(({ unverified }) => unverified);

const lap = z.int().min(0);
/** In a race, whose lap it is. Each candidate numbers its own laps. */
const candidate = z.int().min(1).optional();
export const event = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.object({
    type: z.literal(type),
    ts: z.iso.datetime(),
    /** Milliseconds of the time bound used so far. It does not advance while a run is paused or down. */
    clock_ms: z.number().min(0),
    ...shape,
  });

/** `terms` is the stored name of a run's settings. */
export const Event = z.discriminatedUnion("type", [
  event("run.started", { format: z.literal(FORMAT), run_id: z.string(), plan: Plan, terms: Settings }),
  event("run.resumed", {
    terms: Settings,
    answer: z.string().optional(),
    /** Set if the run goes back to the last lap that passed. */
    last_pass: z.boolean().optional(),
    torn_bytes: z.int().optional(),
  }),
  /** A heartbeat, so that a crash cannot refund the time that a turn had used. */
  event("run.alive", {}),
  event("run.ended", Ending.shape),
  /** The prompt is the plan's task followed by this briefing. */
  event("lap.started", {
    lap,
    candidate,
    /** An index into `workersOf`. Absent for the first. */
    worker: z.int().min(0).optional(),
    share: Share.optional(),
    /** In a race, the snapshot that it starts from. */
    from: ObjectId.optional(),
    briefing: Text,
    prompt_bytes: z.int().optional(),
  }),
  /** The running total of the turn in progress, and what its worker last said that it was doing. */
  event("lap.spent", { lap, candidate, spend: TurnSpend, doing: z.string().optional() }),
  event("lap.worked", {
    lap,
    candidate,
    turn: TurnRecord,
    spend: TurnSpend,
    output: Text.optional(),
    /** The worker's closing message, which nothing has checked. Absent if its turn was cut short. */
    summary: z.string().optional(),
    tree: ObjectId,
    /** The first of the paths that differ from the previous snapshot, and of the edits that were dropped. */
    changed: z.array(z.string()),
    dropped: z.array(Dropped),
    /** If any were dropped: the tree as the worker left it. */
    attempted: ObjectId.optional(),
    /** New paths that the base's ignore rules keep out of the snapshot. */
    ignored: z.array(z.string()).optional(),
    /** Absent if the tree is the previous one. */
    net: NetChange.optional(),
  }),
  /** Edits added to the last snapshot: those that `resume --allow` released or, in 0.1.0, that it had missed. */
  event("lap.amended", {
    tree: ObjectId,
    changed: z.array(z.string()),
    dropped: z.array(Dropped),
    net: NetChange.optional(),
  }),
  event("lap.judged", {
    lap,
    candidate,
    tree: ObjectId,
    /** Its `output` is the excerpt that the worker is shown. */
    verdict: RecordedVerdict,
    output: Text.optional(),
    /** The check with the held-out files in place. The worker is never shown it. */
    held_out: RecordedVerdict.optional(),
    /** A digest of the failure, without times and addresses. Absent when the failure has no detail. */
    failure: z.string().optional(),
    /** A digest of the failing tests alone, which is the same in a whole and in a narrowed run. */
    test_failure: z.string().optional(),
    /** The times that the digest leaves out and that the failure may be about, in milliseconds. */
    timings: z.array(z.number()).optional(),
    /** Under a measure: lap 0's samples, and a later lap's beside those of the best so far. */
    noise: Noise.optional(),
    comparison: Comparison.optional(),
    /** True if only the tests that had been failing ran. Such a verdict is never a pass. */
    narrowed: z.boolean().optional(),
    /** The tests that fail, as a JSON list of `NamedTest`. Absent if the visible checks pass. */
    failing: Text.optional(),
    tests: TestSummary.optional(),
    proof: Proof.optional(),
    proposals: z.array(Proposal).optional(),
    examinations: z.array(Examination).optional(),
    /** Present if every exact check passed, and so the verdict is the reviewers'. `exact` is what those checks said. */
    review: z.object({ exact: z.string(), shortfall: z.number().optional(), doubt: z.string().optional() }).optional(),
    /** Present if the verdict is an error that a flag would fix. It holds the access that the flags would give. */
    needs: z
      .object({ gate_network: z.boolean(), env: z.array(z.string()), share: z.array(z.string()) })
      .partial()
      .optional(),
    duration_ms: z.number().min(0),
  }),
  /** The edits since lap `to` are put back. `tree` is that lap's snapshot, and `lap` is the latest. */
  event("lap.reverted", { lap, candidate, to: lap, tree: ObjectId }),
  /** The fresh measurement of a tree against the base, or why there is none. */
  event("result.measured", { tree: ObjectId, comparison: Comparison.optional(), problem: z.string().optional() }),
  /** From here on the run's result is this candidate's, and so is each event that names no other. */
  event("race.switched", { to: z.int().min(1) }),
  /** Every exact check has passed, and the verdict waits for the reviewers. */
  event("review.due", { lap }),
  /** `reviewer` is an index into the plan's reviewers. */
  event("review.started", { lap, reviewer: z.int() }),
  event("review.spent", { lap, spend: TurnSpend }),
  event("review.ended", {
    lap,
    reviewer: z.int(),
    /** A digest of the reviewer, the prompt and the files. */
    question: z.string(),
    turn: TurnRecord,
    spend: TurnSpend,
    reply: z.string().optional(),
    output: Text.optional(),
  }),
  /** One reading for each of the contract's sources of truth: its digest, or why it has none. */
  event("sources.read", {
    readings: z.array(
      z.object({
        name: z.string(),
        digest: z.string().optional(),
        /** What the digest would be, had this run's own edits not been applied to the source. */
        undone: z.string().optional(),
        problem: z.string().optional(),
      }),
    ),
  }),
  /** The first time that a host off the allowlist was asked for. Only a run's first 50 are recorded. */
  event("egress.blocked", {
    lap,
    candidate,
    by: z.enum(["worker", "gate", "setup", "reviewer", "source"]),
    host: z.string(),
  }),
  event("stop.requested", { reason: z.string() }),
  event("guidance.given", { text: z.string() }),
  event("approval.decided", {
    tree: ObjectId,
    decision: z.enum(["approved", "rejected"]),
    by: z.string(),
    reason: z.string().optional(),
  }),
]);
export type Event = z.infer<typeof Event>;
export type EventOf<Type extends Event["type"]> = Extract<Event, { type: Type }>;

/** An event before the ledger has stamped it with the time. */
export type NewEvent<Each = Event> = Each extends unknown ? Omit<Each, "ts" | "clock_ms"> : never;
