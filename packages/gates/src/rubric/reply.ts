import * as z from "zod";
import type { Rubric } from "./options.ts";

export interface Scorecard {
  scores: Record<string, { score: number; reason: string }>;
  confidence: number;
}

/** Models like to put JSON in a code block. */
const FENCED = /^```\w*\n(.*)\n```$/s;

/** A reviewer's scores for exactly these criteria, or what is wrong with its reply. Nothing is guessed. */
export function readScorecard(reply: string, names: string[], [lowest, highest]: Rubric["scale"]): Scorecard | string {
  const Score = z.object({ score: z.number().min(lowest).max(highest), reason: z.string().trim().min(1) });
  const Reply = z.object({
    scores: z.strictObject(Object.fromEntries(names.map((name) => [name, Score]))),
    confidence: z.number().min(0).max(1),
  });
  let value: unknown;
  try {
    value = JSON.parse(reply.trim().replace(FENCED, "$1"));
  } catch {
    return "it is not JSON";
  }
  const { data, error } = Reply.safeParse(value);
  return data ?? error.issues.map(({ path, message }) => `${path.join(".") || "the reply"}: ${message}`).join("; ");
}
