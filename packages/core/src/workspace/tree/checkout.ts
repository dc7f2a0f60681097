// A folder that holds a tree, and a stat cache that tells what has been done to it since. Git's index is not used:
// a worker can influence it with .gitignore and .gitattributes, and it misses an edit whose mtime was put back.

import { randomUUID } from "node:crypto";
import { chmodSync, existsSync, lstatSync, lutimesSync, mkdirSync, renameSync, rmdirSync, type Stats } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { batches, type Change, FileTree, sameLeaf } from "../../model/file-tree.ts";
import { copyTimes, isSameTime, makeRealFolder, removeAll, tryLstat } from "../../system/disk.ts";
import { orUndefined } from "../../system/errors.ts";
import { extract } from "../git/extract.ts";
import { blobOnDisk } from "../git/object-id.ts";
import type { Store } from "../git/store.ts";
import { type Classify, type Scan, scan } from "./scan.ts";
import { MANY_FILES, StatCache, TICK_MS } from "./stat-cache.ts";

/** Past this many new files, waiting for the next tick is cheaper than reading them all at the next scan. */
const MOST_RECENT = 200;

/** The folder that a base was read from. */
export interface Origin {
  dir: string;
  /** A file that is as this tree and that folder both have it keeps its time. Any other is dated when it is written. */
  base: FileTree;
}

export class Checkout {
  readonly dir: string;
  readonly #store: Store;
  #statCache = new StatCache();
  #holds: FileTree;
  #lastOwnWriteMs = 0;

  /** `holds` is what the folder is expected to hold. Until a file has been scanned, it counts as touched. */
  constructor(dir: string, store: Store, holds = FileTree.empty) {
    this.dir = dir;
    this.#store = store;
    this.#holds = holds;
    mkdirSync(dir, { recursive: true });
  }

  get holds(): FileTree {
    return this.#holds;
  }

  get isLarge(): boolean {
    return this.#holds.size >= MANY_FILES;
  }

  scan(classify: Classify): Scan {
    const isUntouched = (relative: string, stats: Stats) =>
      this.#statCache.isUnchanged(relative, stats, this.#lastOwnWriteMs);
    return scan(this.dir, this.#holds, { classify, isUntouched });
  }

  /** Whether a file is gone, or holds anything but what was put there. Its mode and times do not count. */
  wasAltered(relative: string): boolean {
    const file = `${this.dir}/${relative}`;
    const stats = tryLstat(file);
    if (!stats || !(stats.isFile() || stats.isSymbolicLink())) return true;
    if (this.#statCache.matches(relative, stats)) return false;
    const oid = orUndefined(() => this.#store.putFile(file, stats, () => true).oid);
    return oid === undefined || oid !== this.#holds.leaf(relative)?.oid;
  }

  /** Stores what a scan found, so that `holds` is what is on disk. */
  take({ touched, gone }: Scan): FileTree {
    const changes: Change[] = [];
    for (const [relative, stats] of touched) {
      const isStored = (oid: string) => oid === this.#holds.leaf(relative)?.oid;
      changes.push([relative, this.#store.putFile(path.join(this.dir, relative), stats, isStored)]);
    }
    this.#holds = this.#holds.without(gone).with(changes);
    for (const [relative, stats] of touched) this.#statCache.set(this.#holds, relative, stats);
    return this.#holds;
  }

  /** Removes everything that a scan found, so that only untouched files remain. */
  discard({ touched, gone, extra, unsupported }: Scan): void {
    this.removeUnsupported(unsupported);
    const changed = [...touched].flatMap(([relative, stats]) => (this.#isOnlyRecent(relative, stats) ? [] : relative));
    for (const relative of [...changed, ...extra]) this.#remove(relative);
    this.#holds = this.#holds.without([...changed, ...gone]);
  }

  removeUnsupported(unsupported: Scan["unsupported"]): void {
    for (const { path: relative, file } of unsupported) {
      const renamed = path.join(this.dir, randomUUID());
      // Moving a folder takes the right to write to it.
      if (lstatSync(file).isDirectory()) chmodSync(file, 0o700);
      renameSync(file, renamed);
      removeAll(renamed);
      this.#removeEmptyFolders(relative);
    }
  }

  /** Whether a file counts as touched only because it is new, and its content is right. Written again, it would be as new the next time. */
  #isOnlyRecent(relative: string, stats: Stats): boolean {
    const leaf = this.#statCache.matches(relative, stats) && this.#holds.leaf(relative);
    return Boolean(leaf && blobOnDisk(`${this.dir}/${relative}`, leaf.oid));
  }

  /** Empties the stat cache, so that the next scan finds them all new. */
  forget(): void {
    this.#holds = FileTree.empty;
    this.#statCache = new StatCache();
  }

  /** Saves the stat cache, for a later run to `loadStatCache` them. */
  saveStatCache(file: string): void {
    this.#statCache.save(file, this.#holds, this.#lastOwnWriteMs);
  }

  /** Assumes that the folder holds `tree`, if an earlier run left it. The next scan finds where that is wrong. */
  loadStatCache(file: string, tree: FileTree, origin?: Origin): void {
    if (!existsSync(file)) return;
    this.#statCache = StatCache.load(file, tree);
    this.#holds = tree;
    this.#lastOwnWriteMs = Date.now();
    if (!origin) return;
    // The same content may have been saved again since, and built from in between.
    for (const relative of tree.eachPath()) {
      const mtimeMs = tryLstat(`${origin.dir}/${relative}`)?.mtimeMs;
      if (!isSameTime(mtimeMs, this.#statCache.mtimeOf(relative))) this.#statCache.forget(relative);
    }
  }

  /** Makes the folder hold `tree`, writing only what differs. */
  async restore(tree: FileTree, origin?: Origin): Promise<void> {
    let count = 0;
    for (const { path: relative, before, after } of this.#holds.diff(tree)) {
      if (before && after) this.#unlink(relative);
      else if (before) this.#remove(relative);
      if (after) count += 1;
    }
    // The difference is gone through again, since a first tree's would be too large to keep.
    for (const batch of batches(this.#holds.diff(tree))) {
      const wanted = batch.flatMap(({ path: relative, after: leaf }) => {
        const source = origin && `${origin.dir}/${relative}`;
        const keepsTime = sameLeaf(leaf, origin?.base.leaf(relative));
        return leaf ? { relative, file: `${this.dir}/${relative}`, leaf, source, keepsTime } : [];
      });
      const made = new Set<string>();
      for (const { relative } of wanted) makeRealFolder(this.dir, path.dirname(relative), made);
      await extract(this.#store, wanted);
      for (const { relative, file } of wanted) this.#statCache.set(tree, relative, lstatSync(file));
    }
    this.#holds = tree;
    if (count > MOST_RECENT) await sleep(TICK_MS + 1);
    this.#lastOwnWriteMs = Date.now();
  }

  /** Gives the origin's times to the folders that are as the base has them. Build tools watch folders too. */
  copyFolderTimes({ dir, base }: Origin): void {
    for (const [prefix, files] of this.#holds.listings()) {
      const stats = base.parentOf(prefix)?.files.text === files.text && tryLstat(`${dir}/${prefix}`);
      if (stats) copyTimes(stats, `${this.dir}/${prefix}`);
    }
  }

  /** Dates every file now, so that no build tool takes something that was built earlier to be up to date. */
  async touchAll(): Promise<void> {
    const now = new Date();
    for (const [relative] of this.#holds.leaves()) {
      const file = `${this.dir}/${relative}`;
      lutimesSync(file, now, now);
      this.#statCache.set(this.#holds, relative, lstatSync(file));
    }
    await sleep(TICK_MS + 1);
    this.#lastOwnWriteMs = Date.now();
  }

  #unlink(relative: string): void {
    removeAll(`${this.dir}/${relative}`);
    this.#statCache.forget(relative);
  }

  /** Removes a path and the folders that this leaves empty. */
  #remove(relative: string): void {
    this.#unlink(relative);
    this.#removeEmptyFolders(relative);
  }

  #removeEmptyFolders(relative: string): void {
    for (let folder = path.dirname(relative); folder !== "."; folder = path.dirname(folder)) {
      try {
        rmdirSync(path.join(this.dir, folder));
      } catch {
        return;
      }
    }
  }
}
