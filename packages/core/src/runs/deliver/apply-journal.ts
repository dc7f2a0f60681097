// The record of an apply that is under way. It is on disk before the user's files change, and renaming it is the one
// moment at which the apply counts. Whoever finds it after a crash undoes the apply or, past that moment, cleans up.

import fs from "node:fs";
import path from "node:path";
import * as z from "zod";
import { isLocked } from "../../ledger/lock.ts";
import { removeAll, tryLstat, writeAtomically } from "../../system/disk.ts";
import { orUndefined } from "../../system/errors.ts";
import type { Project } from "../../system/project.ts";
import { sha256 } from "../../system/sha256.ts";
import { backupsDirOf, rescuer } from "./backups.ts";
import { hasContent, isInRealFolder } from "./on-disk.ts";
import { Operation, undo } from "./operations.ts";

const ApplyJournal = z.object({
  /** What to type after `bl apply` to do it again. */
  run: z.string(),
  /** Where the project was. The paths beneath it follow the project if it is moved. */
  root: z.string(),
  operations: z.array(Operation),
  /** Folders to remove at the end, if the deletions have left them empty. */
  emptied: z.array(z.string()),
});
export type ApplyJournal = z.infer<typeof ApplyJournal>;

/** A journal names files to move, so it is never read from among the project's files, which someone else may have sent. */
export const applyDirOf = ({ root, dir, recordsDir, cacheDir }: Project): string =>
  recordsDir === dir ? path.join(cacheDir, "apply", sha256(root).slice(0, 12)) : path.join(recordsDir, "apply");
export const stagingDirOf = (project: Project): string => path.join(applyDirOf(project), "staged");
const begunFile = (project: Project) => path.join(applyDirOf(project), "begun.json");
const committedFile = (project: Project) => path.join(applyDirOf(project), "committed.json");

export const beginApply = (project: Project, journal: ApplyJournal): void =>
  writeAtomically(begunFile(project), JSON.stringify(journal));

export const commitApply = (project: Project): void => fs.renameSync(begunFile(project), committedFile(project));

function readJournal(project: Project, file: string): ApplyJournal | undefined {
  if (!fs.existsSync(file)) return undefined;
  const stored: unknown = JSON.parse(fs.readFileSync(file, "utf8"));
  const { root } = ApplyJournal.pick({ root: true }).parse(stored);
  const moved = (_: string, value: unknown) =>
    typeof value === "string" && value.startsWith(`${root}/`) ? project.root + value.slice(root.length) : value;
  return ApplyJournal.parse(root === project.root ? stored : JSON.parse(JSON.stringify(stored), moved));
}

/** Says so if an apply died and left the user's files between old and new, or its temporary files among them. */
export function interruptedApply(project: Project): string | undefined {
  const file = [begunFile(project), committedFile(project)].find(fs.existsSync);
  const journal = file && !isLocked(applyDirOf(project)) && readJournal(project, file);
  return journal ? `bl apply was cut short while it changed your files. Finish it: bl apply ${journal.run}` : undefined;
}

export interface ApplyRecovery {
  /** The run whose apply was undone. */
  undone?: string;
  /** Copies of files that had no place to go back to, or that were written to as they were replaced. */
  rescued: string[];
}

/** Brings the user's files to wholly old or wholly new. It can be killed and called again. The caller holds the lock. */
export function resolveApply(project: Project): ApplyRecovery {
  const rescued: string[] = [];
  const rescue = rescuer(project, backupsDirOf(project), (copy) => rescued.push(copy));
  const begun = readJournal(project, begunFile(project));
  for (const operation of begun?.operations.toReversed() ?? []) undo(operation, rescue);
  const committed = readJournal(project, committedFile(project));
  for (const operation of committed?.operations ?? []) {
    if (operation.do !== "remove" || !tryLstat(operation.aside)) continue;
    // A program that had the old file open may have written to it since.
    if (hasContent(operation.aside, operation)) fs.unlinkSync(operation.aside);
    else rescue(operation.aside, operation.file);
  }
  // One that holds something, or may not be removed, stays. Git does not track folders, so the result is whole.
  for (const folder of committed?.emptied ?? []) if (isInRealFolder(folder)) orUndefined(() => fs.rmdirSync(folder));
  for (const file of [begunFile(project), committedFile(project), stagingDirOf(project)])
    if (fs.existsSync(file)) removeAll(file);
  return { undone: begun?.run, rescued };
}
