// Each file's stats from when its content was last known. A ctime cannot be set back, so a file whose stats are the
// same has not been written since.
import type { Stats } from "node:fs";
import * as z from "zod";
import { linesOf, parseRow } from "../../ledger/chain.ts";
import { type FileTree, prefixOf, sameLeaf } from "../../model/file-tree.ts";
import { Listing } from "../../model/listing.ts";
import { writeAtomically } from "../../system/disk.ts";

/** File times move in ticks. A file written this shortly before a command starts could be edited within the same tick. */
export const TICK_MS = 25;
const COARSE_TICK_MS = 2000;

/** From this many files on, a tree and its stat cache are kept between runs. A smaller one is quickly made and walked. */
export const MANY_FILES = 1000;

/** An entry is a file's ctime, mtime, size, mode and inode. */
const WIDTH = 5;

/** One folder's entries, in the order of its listing. A file that has none has NaN. */
interface FolderStats {
  files: Listing;
  numbers: Float64Array;
}

const SavedFolder = z.object({ prefix: z.string(), files: z.string(), numbers: z.string() });

const isOldEnough = (ctimeMs: number, byMs: number) =>
  ctimeMs < byMs - (ctimeMs % 1000 === 0 ? COARSE_TICK_MS : TICK_MS);

/** Entries for these files. Those whose expected content is the same keep their old ones. */
function statsFor(files: Listing, old: FolderStats | undefined): FolderStats {
  if (old?.files.text === files.text) return { files, numbers: old.numbers };
  const numbers = new Float64Array(files.size * WIDTH).fill(Number.NaN);
  for (let row = 0; old && row < files.size; row++) {
    const was = old.files.rowOf(files.nameAt(row));
    if (was !== undefined && sameLeaf(old.files.leafAt(was), files.leafAt(row)))
      numbers.set(old.numbers.subarray(was * WIDTH, (was + 1) * WIDTH), row * WIDTH);
  }
  return { files, numbers };
}

export class StatCache {
  readonly #folders = new Map<string, FolderStats>();

  /** Loads the entries of the files whose content in `tree` is what it was then. A damaged line has none. */
  static load(file: string, tree: FileTree): StatCache {
    const cache = new StatCache();
    try {
      for (const { line } of linesOf(file)) cache.#add(SavedFolder.safeParse(parseRow(line)).data, tree);
    } catch {
      // No run has left one, or it has just been pruned.
    }
    return cache;
  }

  #add(saved: z.infer<typeof SavedFolder> | undefined, tree: FileTree): void {
    const files = saved && tree.parentOf(saved.prefix)?.files;
    if (!files) return;
    const then = saved.files === files.text ? files : new Listing(saved.files);
    const numbers = new Float64Array(then.size * WIDTH).fill(Number.NaN);
    Buffer.from(numbers.buffer).write(saved.numbers, "base64");
    this.#folders.set(saved.prefix, statsFor(files, { files: then, numbers }));
  }

  /** Saves the entries of the files in `tree`, but for those that were written too shortly before `lastOwnWriteMs`. */
  save(file: string, tree: FileTree, lastOwnWriteMs: number): void {
    writeAtomically(file, this.#lines(tree, lastOwnWriteMs));
  }

  *#lines(tree: FileTree, lastOwnWriteMs: number): Generator<string> {
    for (const [prefix, files] of tree.listings()) {
      const numbers = statsFor(files, this.#folders.get(prefix)).numbers.slice();
      for (let start = 0; start < numbers.length; start += WIDTH)
        if (!isOldEnough(numbers[start] ?? Number.NaN, lastOwnWriteMs)) numbers[start] = Number.NaN;
      yield `${JSON.stringify({ prefix, files: files.text, numbers: Buffer.from(numbers.buffer).toString("base64") })}\n`;
    }
  }

  /** Records that a file with these stats holds what `tree` has at its path. */
  set(tree: FileTree, path: string, { ctimeMs, mtimeMs, size, mode, ino }: Stats): void {
    const [prefix, files = Listing.empty] = [prefixOf(path), tree.parentOf(path)?.files];
    let folder = this.#folders.get(prefix);
    if (folder?.files !== files) {
      folder = statsFor(files, folder);
      this.#folders.set(prefix, folder);
    }
    const row = files.rowOf(path.slice(prefix.length));
    if (row !== undefined) folder.numbers.set([ctimeMs, mtimeMs, size, mode, ino], row * WIDTH);
  }

  /** Where a path's entry is, if its folder lists it. */
  #entryOf(path: string): { numbers: Float64Array; start: number } | undefined {
    const prefix = prefixOf(path);
    const folder = this.#folders.get(prefix);
    const row = folder?.files.rowOf(path.slice(prefix.length));
    return folder && row !== undefined ? { numbers: folder.numbers, start: row * WIDTH } : undefined;
  }

  forget(path: string): void {
    const entry = this.#entryOf(path);
    if (entry) entry.numbers[entry.start] = Number.NaN;
  }

  mtimeOf(path: string): number | undefined {
    const entry = this.#entryOf(path);
    return entry?.numbers[entry.start + 1];
  }

  matches(path: string, stats: Stats): boolean {
    const entry = this.#entryOf(path);
    if (!entry) return false;
    const { numbers, start } = entry;
    return (
      numbers[start] === stats.ctimeMs &&
      numbers[start + 1] === stats.mtimeMs &&
      numbers[start + 2] === stats.size &&
      numbers[start + 3] === stats.mode &&
      numbers[start + 4] === stats.ino
    );
  }

  /** Whether the file is certainly as it was, given that nobody else could write to it before `lastOwnWriteMs`. */
  isUnchanged(path: string, stats: Stats, lastOwnWriteMs: number): boolean {
    return this.matches(path, stats) && isOldEnough(stats.ctimeMs, lastOwnWriteMs);
  }
}
