// The shape of a receipt's statement.
import * as z from "zod";
import { Bounds } from "../../model/bounds.ts";
import { Contract } from "../../model/contract.ts";
import { Ending, Examination, NetChange, Proof, Proposal, TestSummary, TurnSpend } from "../../model/events.ts";
import { Improvement } from "../../model/improvement.ts";
import { Quantity } from "../../model/measure.ts";
import { ObjectId, Settings, TaskKind } from "../../model/plan.ts";
import { RecordedCount } from "../../model/verdict.ts";

export const VerdictSummary = z.object({
  status: z.enum(["pass", "fail", "error"]),
  summary: z.string(),
  counts: z.array(RecordedCount),
  findings: z.int(),
  /** The total that the output states, as in "Found 5 errors". It is only for the reader, and decides nothing. */
  errors: z.int().optional(),
  /** The number that the gate reported. */
  measure: Quantity.optional(),
  /** The first few findings, or else the end of a failing check's output, or the reviewers' reasons for a pass. */
  detail: z.array(z.string()),
  review: z.object({ exact: z.string(), shortfall: z.number().optional(), doubt: z.string().optional() }).optional(),
});
export type VerdictSummary = z.infer<typeof VerdictSummary>;

export const LapRow = z.object({
  lap: z.int(),
  /** The snapshot that it started from, and the digest of each source of truth just before. */
  read: z.object({ tree: ObjectId, sources: z.array(z.string()) }),
  /** Unverified: the hypothesis that it reported, or else the start of its notes. */
  hypothesis: z.string().nullable(),
  claimed_done: z.boolean(),
  changed: z.array(z.string()),
  dropped: z.int(),
  spend: TurnSpend.nullable(),
  verdict: VerdictSummary.nullable(),
  /** What followed: another lap, or the cause of the run's ending. */
  decision: z.string(),
});
export type LapRow = z.infer<typeof LapRow>;

const Total = z.object({ amount: z.number(), complete: z.boolean() });
const texts = z.array(z.string());

const Predicate = z.object({
  run: Ending.extend({
    id: z.string(),
    name: z.string(),
    /** The first line of the task, if the user named one. */
    task: z.string().optional(),
    started_at: z.string(),
    ended_at: z.string(),
    demonstration: z.boolean(),
  }),
  ledger: z.object({ head: z.string(), events: z.int() }),
  base: z.object({ tree: ObjectId, commit: ObjectId.nullable(), package_digest: z.string().nullable() }),
  /** In a race, `candidate` is the one whose work it is, and `laps` lists only the laps that led to it. */
  result: z.object({ tree: ObjectId, candidate: z.int().optional(), change: NetChange }),
  gate: z.object({
    label: z.string(),
    digest: z.string(),
    plugins: z.array(z.string()),
    held_out: z.boolean(),
    reviewers: z.array(z.object({ label: z.string(), demonstration: z.boolean() })),
  }),
  contract: Contract.nullable(),
  /** The globs that the user gave. `allow` released files that would have been protected. */
  fences: z.object({ forbid: z.array(z.string()), allow: z.array(z.string()), scope: z.array(z.string()) }),
  /** The gate's verdicts on the base and on the result. Where `counts` is empty, it never said how many tests ran. */
  evidence: z.object({
    base: VerdictSummary.nullable(),
    result: VerdictSummary.nullable(),
    held_out: VerdictSummary.nullable(),
  }),
  /** The result's tests beside the base's, and the patterns that were given to --known-failure. */
  tests: TestSummary.optional(),
  known_failures: texts.optional(),
  /** Of `bl do`: what it asked for, the tests that need its change, and the optional checks that failed at lap 0. */
  task_kind: TaskKind.optional(),
  proof: Proof.optional(),
  checks_set_aside: texts.optional(),
  /** Of `bl improve`: what was measured, and its numbers. */
  measure: z.string().optional(),
  improvement: Improvement.optional(),
  /** The result's changes to old tests. */
  proposals: z.array(Proposal).optional(),
  /** Each examination of the result's pass, with those that could not run. */
  examinations: z.array(Examination).optional(),
  /** The latest doubts about any pass of the run. `approval` says who accepted them. */
  doubts: z.array(Examination).optional(),
  /** The settings that the run started with, then each change made on a resume. */
  terms: z.array(
    z.object({
      worker: z.string(),
      plugins: z.array(z.string()),
      bounds: Bounds,
      sandbox: Settings.shape.sandbox,
      gate_network: z.boolean(),
      /** The only hosts that the worker could reach. Absent if its network was open. */
      egress: z.array(z.string()).optional(),
      fallbacks: z.array(z.object({ worker: z.string(), plugins: texts, egress: texts.optional() })).optional(),
      race: z.int().optional(),
    }),
  ),
  spent: z.object({
    laps: z.int(),
    seconds: z.number(),
    tokens: Total,
    cost_usd: Total,
    by_worker: z
      .array(
        z.object({ worker: z.string(), candidate: z.int().optional(), turns: z.int(), tokens: Total, cost_usd: Total }),
      )
      .optional(),
    by_reviewers: z.object({ tokens: Total, cost_usd: Total }).optional(),
  }),
  laps: z.array(LapRow),
  /** What the worker said of its own work. Nothing has checked it. */
  stated: z.object({
    assumptions: texts,
    risks: texts,
    confidence: z.number().nullable(),
    summary: z.string().optional(),
  }),
  approval: z.object({ decision: z.string(), by: z.string(), reason: z.string().optional() }).nullable(),
  /** True if paths and output were left out. */
  redacted: z.boolean(),
});

export const Statement = z.object({
  _type: z.literal("https://in-toto.io/Statement/v1"),
  subject: z.array(z.object({ name: z.string(), digest: z.record(z.string(), z.string()) })),
  predicateType: z.literal("https://bounded-loops.dev/receipt/v1"),
  predicate: Predicate,
});
export type Statement = z.infer<typeof Statement>;
