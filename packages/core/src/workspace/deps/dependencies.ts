// Dependencies are shared with the trees, never snapshotted. No write may reach the originals, so a tree gets an overlay or a copy.

import { constants, existsSync, realpathSync, type Stats } from "node:fs";
import path from "node:path";
import type { SharedDependency } from "../../model/plan.ts";
import { canAccess, isWithin, namesIn, tryLstat } from "../../system/disk.ts";
import { LEFTOVERS } from "../git/ignore-rules.ts";

/** A dependency and where it comes from. */
export interface Dependency extends SharedDependency {
  /** The checkout, or the tree in which the setup command ran. */
  root: string;
  /** The path that the root had when the files were installed, which some of them contain. */
  installedAt: string;
}

/** The original. A link out of the checkout is followed, so that no write reaches its target; one within it stays a link. */
export function originalOf({ root, path: relative }: Pick<Dependency, "root" | "path">): string {
  const target = realpathSync(path.join(root, relative));
  return isWithin(root, target) ? path.join(root, relative) : target;
}

/** Whether a package manager filled this folder. */
export const holdsInstalled = (folder: string): boolean =>
  path.basename(folder) === "node_modules" ||
  ["pyvenv.cfg", "conda-meta"].some((marker) => existsSync(path.join(folder, marker)));

/** Whether a package manager or a compiler filled this folder. Its certificates and test keys are no one's secrets. */
export const holdsPackages = (folder: string): boolean =>
  holdsInstalled(folder) || existsSync(path.join(folder, ".rustc_info.json"));

export const isReadable = (target: string): boolean =>
  canAccess(target, tryLstat(target)?.isDirectory() ? constants.R_OK | constants.X_OK : constants.R_OK);

/** A file, or a folder and all beneath it, without following a link. `enters` says which inner folders to look into. */
export function* entriesUnder(
  target: string,
  enters: (folder: string) => boolean = () => true,
): Generator<{ file: string; stats: Stats }> {
  const pending = [target];
  for (let file = pending.pop(); file !== undefined; file = pending.pop()) {
    const stats = tryLstat(file);
    if (!stats) continue;
    yield { file, stats };
    if (!stats.isDirectory() || (file !== target && !enters(file))) continue;
    for (const name of namesIn(file)) if (!LEFTOVERS.test(name)) pending.push(`${file}/${name}`);
  }
}

/** Whether anything in a file or folder has been written since a time. A file's ctime also moves when it is linked to. */
export function changedSince(target: string, sinceMs: number): boolean {
  for (const { stats } of entriesUnder(target))
    if ((stats.isDirectory() ? stats.ctimeMs : stats.mtimeMs) > sinceMs && stats.ctimeMs > sinceMs) return true;
  return !tryLstat(target);
}

/** A folder with less than this is quicker to copy than to overlay. */
const LARGE = { entries: 500, bytes: 50_000_000 };

export function isLargeFolder(target: string): boolean {
  let [entries, bytes] = [0, 0];
  for (const { stats } of tryLstat(target)?.isDirectory() ? entriesUnder(target) : []) {
    bytes += stats.size;
    if (++entries > LARGE.entries || bytes > LARGE.bytes) return true;
  }
  return false;
}
