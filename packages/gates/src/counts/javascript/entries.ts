import * as z from "zod";

/** One line of the report that a hook writes. Files are given by their real paths. */
export const Entry = z.discriminatedUnion("type", [
  /** With `file`, the process runs that one file, and those that share a `parent` are one run. */
  z.object({ type: z.literal("begin"), file: z.string().optional(), parent: z.number().optional() }),
  z.object({
    type: z.literal("test"),
    file: z.string().optional(),
    titles: z.array(z.string()),
    /** Tells apart the runs of one test under several configurations. */
    project: z.string().optional(),
    outcome: z.enum(["passed", "failed", "skipped"]),
    error: z.string().optional(),
  }),
  /** A failure outside any test, as in a hook. With `unloaded`, it kept the tests of `file` from running. */
  z.object({
    type: z.literal("error"),
    file: z.string().optional(),
    unloaded: z.boolean().optional(),
    error: z.string(),
  }),
  /** What ended a process of one file before it declared a test. */
  z.object({ type: z.literal("crash"), error: z.string() }),
  z.object({ type: z.literal("end"), partial: z.boolean().optional() }),
  z.object({ type: z.literal("exit"), code: z.number() }),
]);
export type Entry = z.infer<typeof Entry>;
