// The gate that one conversation has armed. It is kept in the user's cache, beside the store that holds its base.
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { Examination, Isolation, NamedTest, Plan, TestSummary, Verdict } from "@bounded-loops/core/internal/model";
import { removeAll, writeAtomically } from "@bounded-loops/core/internal/system";
import * as z from "zod";
import { conversationsDir } from "./conversation.ts";

const Armed = z.object({
  /** The top of the repository, and the folder in it where the gate runs. */
  root: z.string(),
  cwd: z.string(),
  plan: Plan,
  baseline: Verdict,
  /** The tests that failed when the gate was armed. */
  failing: z.array(NamedTest).optional(),
  /** What the check of the last stop found. */
  previous: z
    .object({
      verdict: Verdict,
      failing: z.array(NamedTest).optional(),
      tests: TestSummary.optional(),
      narrowed: z.boolean().optional(),
    })
    .optional(),
  /** The latest doubts about a pass. From the first one on, no pass is a plain pass. */
  doubts: z.array(Examination).optional(),
  request: z.object({
    bounds: z.object({ gate_timeout_s: z.number().optional() }),
    gateNetwork: z.boolean().optional(),
    env: z.array(z.string()).optional(),
    build: z.string().optional(),
    knownFailures: z.array(z.string()).optional(),
    isolation: Isolation.optional(),
  }),
  blocks: z.int().nonnegative(),
  maxBlocks: z.int().positive(),
});
export type Armed = z.infer<typeof Armed>;

const ABANDONED_AFTER_MS = 7 * 24 * 3600 * 1000;

const fileIn = (folder: string) => path.join(folder, "armed.json");

export const readArmed = (folder: string): Armed | undefined =>
  existsSync(fileIn(folder)) ? Armed.parse(JSON.parse(readFileSync(fileIn(folder), "utf8"))) : undefined;

export const saveArmed = (folder: string, armed: Armed): void => writeAtomically(fileIn(folder), JSON.stringify(armed));

export const disarm = removeAll;

/** No host says reliably when a conversation is over, so long-idle ones are removed. */
export function disarmAbandoned(): void {
  const dir = conversationsDir();
  for (const folder of readdirSync(dir).map((name) => path.join(dir, name))) {
    const stats = statSync(folder, { throwIfNoEntry: false });
    if (stats && Date.now() - stats.mtimeMs > ABANDONED_AFTER_MS) disarm(folder);
  }
}
