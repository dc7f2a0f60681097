// Copies of what `bl apply` replaces or deletes and git could not bring back. Nothing removes them but the user.
import fs from "node:fs";
import path from "node:path";
import { isWithin, tryLstat } from "../../system/disk.ts";
import { askGit } from "../../system/git.ts";
import type { Project } from "../../system/project.ts";
import { sha256 } from "../../system/sha256.ts";
import type { Delivery } from "./deliveries.ts";
import { copy, moveOrCopy, type Rescue } from "./operations.ts";

export interface Backup {
  file: string;
  copy: string;
}

export const backupsDirOf = ({ recordsDir }: Project): string => path.join(recordsDir, "backups");

const nameOf = ({ root }: Project, file: string) => (isWithin(root, file) ? path.relative(root, file) : file);

/** The copies that these deliveries need. The same files give the same folder, so a second try makes no second set. */
export function planBackups(project: Project, runId: string, due: Delivery[]): { dir: string; backups: Backup[] } {
  const old = due.filter(({ before }) => before);
  const indexes = new Map([...new Set(old.map(({ root }) => root))].map((root) => [root, indexOf(root)]));
  const lacking = old.filter(({ root, relative, before }) => !indexes.get(root)?.has(`${before?.oid} 0\t${relative}`));
  const digest = sha256(JSON.stringify(lacking.map(({ file, before }) => [nameOf(project, file), before?.oid])));
  const dir = path.join(backupsDirOf(project), `${runId.replace(/[^\w.-]/g, "-").slice(0, 100)}-${digest.slice(0, 8)}`);
  return { dir, backups: lacking.map(({ file }) => ({ file, copy: path.join(dir, nameOf(project, file)) })) };
}

/** The index's rows without their modes. Outside a repository there are none. */
const indexOf = (cwd: string) =>
  new Set((askGit(["ls-files", "--stage", "-z"], { cwd }) ?? "").split("\0").map((row) => row.replace(/^\d+ /, "")));

export function makeBackupsDir(project: Project): void {
  fs.mkdirSync(backupsDirOf(project), { recursive: true, mode: 0o700 });
  if (project.recordsDir === project.dir) fs.writeFileSync(path.join(backupsDirOf(project), ".gitignore"), "*\n");
}

export function makeBackup(backup: Backup): void {
  fs.mkdirSync(path.dirname(backup.copy), { recursive: true });
  copy(backup.file, backup.copy);
}

/** Moves files into a new folder beneath `dir`, which is made for the first of them. */
export function rescuer(project: Project, dir: string, onRescued: (copy: string) => void): Rescue {
  let folder: string | undefined;
  return (from, file) => {
    makeBackupsDir(project);
    folder ??= fs.mkdtempSync(path.join(dir, "rescued-"));
    let target = path.join(folder, nameOf(project, file));
    while (tryLstat(target)) target += "~";
    fs.mkdirSync(path.dirname(target), { recursive: true });
    moveOrCopy(from, target);
    onRescued(target);
  };
}
