// Which of a result's changes the user's files still lack, and whether newer work conflicts with them.

import fs from "node:fs";
import path from "node:path";
import { type Difference, type Leaf, sameLeaf } from "../../model/file-tree.ts";
import { tryLstat } from "../../system/disk.ts";
import { someOf } from "../../system/format.ts";
import { memoize } from "../../system/memoize.ts";
import { Refusal } from "../../system/refusal.ts";
import { modeOf } from "../../workspace/git/store.ts";
import type { Destination } from "./destination.ts";
import { hasContent, isInRealFolder } from "./on-disk.ts";

/** A change, and where it belongs among the user's files, if it has a place there. */
export interface Placed extends Difference {
  destination: Destination | undefined;
}

export interface Delivery extends Difference, Destination {
  file: string;
}

/** The user's files have changed where the result would go, in a way that cannot be merged. */
export class Conflict extends Error {
  readonly files: string[];
  constructor(files: string[]) {
    super(`${someOf(files, 10)} changed after the run started, in conflict with its result, so nothing was written`);
    this.files = files;
  }
}

/** `unchanged` are the files that hold the result already. */
export function deliveriesOf(changes: Placed[]): { due: Delivery[]; unchanged: Delivery[] } {
  const realRoot = memoize((given) => (fs.existsSync(given) ? fs.realpathSync.native(given) : given));
  const deliveries = changes.flatMap(({ destination, ...change }): Delivery[] => {
    if (!destination) return [];
    const { root: given, relative } = destination;
    const root = realRoot(given);
    return [{ ...change, root, relative, file: path.join(root, relative) }];
  });
  const last = new Map(deliveries.map((each) => [each.file, each]));
  const contested = deliveries.find((each) => !sameLeaf(each.after, last.get(each.file)?.after));
  if (contested)
    throw new Refusal(`two nodes changed ${contested.file}, each in its own way. Choose one with --node NAME.`);
  const due: Delivery[] = [];
  const unchanged: Delivery[] = [];
  for (const each of last.values()) (holds(each.file, each.after, each.before) ? unchanged : due).push(each);
  const deleted = new Set(due.filter(({ after }) => !after).map(({ file }) => file));
  /** Whether a link or a file that is to stay lies on the way to a folder. A root is a real path, so none lies above it. */
  const isBlocked = memoize((folder): boolean => {
    if (folder === path.dirname(folder)) return false;
    return isBlocked(path.dirname(folder)) || (tryLstat(folder)?.isDirectory() === false && !deleted.has(folder));
  });
  const conflicts = due.filter((each) => isBlocked(path.dirname(each.file)) || !isReplaceable(each, deleted));
  if (conflicts.length > 0) throw new Conflict(conflicts.map(({ relative }) => relative));
  return { due, unchanged };
}

/** Whether the destination holds `leaf`. Its mode counts only where the run changed it, as some disks keep none. */
function holds(file: string, leaf: Leaf | undefined, other: Leaf | undefined): boolean {
  const stats = isInRealFolder(file) ? tryLstat(file) : undefined;
  if (!stats || stats.isDirectory()) return !leaf;
  return leaf !== undefined && (modeOf(stats) === leaf.mode || leaf.mode === other?.mode) && hasContent(file, leaf);
}

/** Whether the destination is as the run found it, with nothing of the user's inside. */
function isReplaceable({ file, before, after }: Delivery, deleted: ReadonlySet<string>): boolean {
  if (!isInRealFolder(file) || !tryLstat(file)?.isDirectory()) return holds(file, before, after);
  return !before && everythingIn(file).every((each) => deleted.has(each) || tryLstat(each)?.isDirectory());
}

/** Each folder comes after what it holds. No link is followed. */
export const everythingIn = (folder: string): string[] =>
  fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const inner = path.join(folder, entry.name);
    return entry.isDirectory() ? [...everythingIn(inner), inner] : inner;
  });
