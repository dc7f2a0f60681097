// A `bl` that the monitor started shows its preview in the page, not on a terminal.

import { lstatSync } from "node:fs";
import { Refusal } from "@bounded-loops/core";
import { someOf } from "@bounded-loops/core/internal/model";
import type { PlanDraft } from "@bounded-loops/core/internal/prepare";
import { connectToParent } from "@bounded-loops/core/internal/system";
import * as z from "zod";
import { filledRows, type Section } from "../terminal/layout.ts";

export const ASK_VARIABLE = "BOUNDED_LOOPS_ASK_MONITOR";

export const Asked = z.object({
  title: z.string(),
  sections: z.array(
    z.object({
      name: z.string().optional(),
      kind: z.string().optional(),
      facts: z.array(z.tuple([z.string(), z.array(z.string())])),
      hints: z.array(z.string()),
    }),
  ),
});

export const isFromMonitor = (): boolean => process.connected === true && process.env[ASK_VARIABLE] === "1";

/** Returns only if the person starts it. */
export async function askMonitor(title: string, given: Section[]): Promise<void> {
  const sections = given.map(({ rows, ...section }) => ({ ...section, facts: filledRows(rows) }));
  const monitor = connectToParent();
  const isConfirmed = await monitor.isConfirmed({ title, sections } satisfies z.infer<typeof Asked>);
  monitor.close();
  if (!isConfirmed) throw new Refusal("not started");
}

/**
 * A run reads its files when it begins, which may be minutes after its preview. The function that this returns
 * refuses if any has been edited in between.
 */
export function guardFiles(drafts: Iterable<PlanDraft>): () => void {
  const jobs = isFromMonitor() ? Array.from(drafts, ({ job }) => job) : [];
  const sets = new Set(jobs.flatMap((job) => [job.source.files, ...(job.package ? [job.package.files] : [])]));
  const files = [...sets].flatMap((each) => each.tree.paths().map((name) => ({ name, file: each.fileOf(name) })));
  const stamps = files.map(({ file }) => stampOf(file));
  return () => {
    const edited = new Set(files.flatMap(({ name, file }, index) => (stampOf(file) === stamps[index] ? [] : name)));
    if (edited.size > 0) throw new Refusal(`${someOf([...edited])} changed after the preview. Preview it again.`);
  };
}

function stampOf(file: string): string {
  const stats = lstatSync(file, { throwIfNoEntry: false });
  return `${stats?.ino} ${stats?.size} ${stats?.ctimeMs}`;
}
