// What a run's commands printed. Unlike the ledger, the log is for people only: nothing is decided from it.
import * as z from "zod";

export const LogEntry = z.object({
  ts: z.string(),
  /** Absent in a single loop's run. */
  node: z.string().optional(),
  lap: z.int(),
  /** In a race, whose lap it is. */
  candidate: z.int().optional(),
  /** `bl` is the engine itself: how a turn ended, a verdict, or why some output is missing. */
  by: z.enum(["worker", "gate", "setup", "reviewer", "bl"]),
  /** One or more whole lines, with no final line break. Secrets and colours are removed; other control characters are not. */
  text: z.string(),
});
export type LogEntry = z.infer<typeof LogEntry>;
