// What `bl improve` measures, and how a measurement is recorded.
import * as z from "zod";

export const Direction = z.enum(["lower", "higher"]);
export type Direction = z.infer<typeof Direction>;

export const Quantity = z.object({ value: z.number(), unit: z.string().optional() });
export type Quantity = z.infer<typeof Quantity>;

/** The metric that times the command, in seconds, in place of reading its output. */
export const TIME = "time";

export const Measure = z.object({
  run: z.array(z.string()).min(1),
  better: Direction,
  /** The name beside the number. Without it, the last number counts. */
  metric: z.string().optional(),
  /** Without a unit, it is in the one that lap 0 printed. */
  goal: Quantity.optional(),
});
export type Measure = z.infer<typeof Measure>;

const Samples = z.array(z.number()).min(1);

/** Lap 0: the base alone. Every later sample is in its unit. */
export const Noise = z.object({
  samples: Samples,
  unit: z.string().optional(),
  exit_code: z.int(),
  /** A digest of the words before the number, and how many lines began so. */
  label: z.object({ digest: z.string(), lines: z.int() }).optional(),
  /** The end of what it printed. Absent if it saw held-out files. */
  output: z.string().optional(),
});
export type Noise = z.infer<typeof Noise>;

/** Two trees, measured in turns. Samples at the same index are a pair. */
export const Comparison = z.object({
  /** The lap that `before` is of. */
  against: z.int().min(0),
  before: Samples,
  after: Samples,
  /** `same` is any difference that the noise could explain. */
  outcome: z.enum(["better", "same", "worse"]),
  /** The mean of after minus before lies between these, with 95% confidence. */
  interval: z.tuple([z.number(), z.number()]),
  duration_ms: z.number().min(0),
});
export type Comparison = z.infer<typeof Comparison>;

/** How much better `after` is than `before`. Negative if it is worse. */
export const gainOf = (better: Direction, before: number, after: number): number =>
  better === "lower" ? before - after : after - before;
