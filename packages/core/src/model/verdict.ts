import * as z from "zod";
import { Direction, Quantity } from "./measure.ts";

/** One thing that is wrong, worded as an instruction to the worker. `id` stays the same from lap to lap. */
export const Finding = z.object({
  id: z.string(),
  message: z.string(),
  file: z.string().optional(),
  line: z.int().positive().optional(),
});
export type Finding = z.infer<typeof Finding>;

/** A change that a gate could neither support nor refute, worded for a person. `context` is the lines around it. */
export const Unverified = Finding.omit({ id: true }).extend({ context: z.string().optional() });
export type Unverified = z.infer<typeof Unverified>;

/** The most entries that one count's `tests` may have. */
const MAX_LISTED_TESTS = 100_000;

/** One test's outcome. Where a runner lists only files or classes, an entry stands for one of those and has no `titles`. */
export const TestResult = z.object({
  /** Unique within its source, and the same from lap to lap and between a whole and a narrowed run. */
  name: z.string(),
  outcome: z.enum(["passed", "failed", "skipped"]),
  /** The file that declares it, relative to the tree. */
  file: z.string().optional(),
  /** The names of its suites or class, outermost first, and then its own, as written in that file. */
  titles: z.array(z.string()).optional(),
  /** For a failed test whose subtests are not listed: those that failed. */
  failed_subtests: z.array(z.string()).optional(),
});
export type TestResult = z.infer<typeof TestResult>;

/** A count as the ledger and the receipt hold it. */
export const RecordedCount = z.object({
  source: z.string(),
  total: z.int().nonnegative(),
  failed: z.int().nonnegative(),
  skipped: z.int().nonnegative(),
  /** How many runs of this runner were added up, as in a workspace. One, if left out. */
  runs: z.int().nonnegative().optional(),
  /** Some tests may not have been reached: a file did not load, or the runner stopped at a failure. */
  partial: z.boolean().optional(),
  /** The engine derives these from `tests` and `unloaded`, where a gate gives those. */
  names: z
    .object({
      /** Left out if there are too many to list. It is weighed and then dropped, so it is never in a record. */
      passed: z.array(z.string()).optional(),
      /** Only names that `passed` will hold once they pass. */
      failed: z.array(z.string()),
      skipped: z.array(z.string()),
      /** Files or packages that did not load, each spelled as the names of its tests begin. */
      unloaded: z.array(z.string()),
    })
    .optional(),
  /** Changed files that have more ways of skipping a test in them than the base had. */
  skips_added_in: z.array(z.string()).optional(),
});
export type RecordedCount = z.infer<typeof RecordedCount>;

/** What a test runner reported. `total` includes the failed and the skipped; `source` tells one runner from another. */
export const TestCount = RecordedCount.extend({
  /** As it is recorded, or "subtests" if all that may not have been reached is the subtests of tests that failed. */
  partial: z.union([z.boolean(), z.literal("subtests")]).optional(),
  /** Each test, up to 100,000. A failing one's finding has its name as `id`. The list is never recorded. */
  tests: z.array(TestResult).max(MAX_LISTED_TESTS).optional(),
  /** True if `tests` leaves out some that passed: there are too many, or the runner names only the others. */
  unlisted_passes: z.boolean().optional(),
  /** Files or packages that did not load, each spelled as the names of its tests begin. */
  unloaded: z.array(z.string()).optional(),
});
export type TestCount = z.infer<typeof TestCount>;

function verdictWith<Count extends z.ZodType>(count: Count) {
  const evidence = {
    /** With any, a pass waits for a person. The ledger keeps them among the lap's examinations. */
    unverified: z.array(Unverified).optional(),
    /** One line. */
    summary: z.string(),
    /** What the gate's program printed, for the worker and for the record. Leave out the tests that passed. */
    output: z.string().optional(),
    counts: z.array(count).optional(),
    /** A number that says how near a pass is. A lap makes progress only if it is the best so far. */
    measure: Quantity.extend({ better: Direction }).optional(),
    /** The labels of optional checks that were left out, because they failed at lap 0. */
    set_aside: z.array(z.string()).optional(),
  };
  return z.discriminatedUnion("status", [
    z.object({ status: z.literal("pass"), ...evidence, checked: z.int().nonnegative().optional() }),
    z.object({ status: z.literal("fail"), ...evidence, findings: z.array(Finding) }),
    z.object({ status: z.literal("error"), ...evidence }),
  ]);
}

/** A gate's answer: it passed, it failed in a way the worker can fix, or it could not judge. */
export const Verdict = verdictWith(TestCount);
export type Verdict = z.infer<typeof Verdict>;

export const RecordedVerdict = verdictWith(RecordedCount);

export type RecordedVerdict = z.infer<typeof RecordedVerdict>;
