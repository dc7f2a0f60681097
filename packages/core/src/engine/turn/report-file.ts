// $BL_REPORT: a file outside the tree, where a worker reports its status, notes and spend.
import { closeSync, constants, fstatSync, openSync, readFileSync } from "node:fs";
import * as z from "zod";
import { codeOf } from "../../system/errors.ts";

const MOST_BYTES = 64 * 1024;

/** One field of the wrong type does not lose the others: a question must get through beside a garbled count. */
const lenient = <Type extends z.ZodType>(type: Type) => type.optional().catch(undefined);
const texts = z.union([z.array(z.string()), z.string().transform((text) => [text])]);
const Report = z.object({
  blocked: lenient(z.union([z.string(), z.literal(true).transform(() => "(it gave no reason)")])),
  claimed_done: lenient(z.boolean()),
  notes: lenient(z.string()),
  summary: lenient(z.string()),
  hypothesis: lenient(z.string()),
  assumptions: lenient(texts),
  risks: lenient(texts),
  confidence: lenient(z.number().min(0).max(1)),
  tokens: lenient(z.number().min(0)),
  cost_usd: lenient(z.number().min(0)),
});
export type Report = z.infer<typeof Report> & { problem?: string };

export function readReport(file: string): Report {
  try {
    // The worker controls this path, and must not be able to make the engine read elsewhere or wait on a pipe.
    const fd = openSync(file, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    try {
      const stats = fstatSync(fd);
      if (!stats.isFile() || stats.size > MOST_BYTES) return { problem: "$BL_REPORT must be a file of at most 64 KB" };
      return Report.parse(JSON.parse(new TextDecoder().decode(readFileSync(fd))));
    } finally {
      closeSync(fd);
    }
  } catch (error) {
    return codeOf(error) === "ENOENT" ? {} : { problem: "$BL_REPORT does not hold one JSON object" };
  }
}
