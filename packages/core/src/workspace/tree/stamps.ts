// A stat cache: how each file looked when its content was last known. A ctime cannot be set back, so a file that still
// looks the same has not been written since.
import type { Stats } from "node:fs";
import * as z from "zod";
import { linesOf, parseRow } from "../../ledger/chain.ts";
import { type FileTree, prefixOf, sameLeaf } from "../../model/file-tree.ts";
import { Listing } from "../../model/listing.ts";
import { writeWhole } from "../../system/disk.ts";

/** File times move in ticks. A file written this shortly before a handover could be edited within the same tick. */
export const TICK_MS = 25;
const COARSE_TICK_MS = 2000;

/** From this many files on, what is known of a tree is worth keeping. A smaller one is quickly made and walked. */
export const MANY_FILES = 1000;

/** A stamp is a file's ctime, mtime, size, mode and inode. */
const WIDTH = 5;

/** One folder's stamps, in the order of its listing. A file that has none has NaN. */
interface Shelf {
  files: Listing;
  numbers: Float64Array;
}

const SavedShelf = z.object({ prefix: z.string(), files: z.string(), numbers: z.string() });

const isSettled = (ctimeMs: number, byMs: number) => ctimeMs < byMs - (ctimeMs % 1000 === 0 ? COARSE_TICK_MS : TICK_MS);

/** A shelf for these files, with the old stamps of those that should still hold what they held. */
function shelfFor(files: Listing, old: Shelf | undefined): Shelf {
  if (old?.files.text === files.text) return { files, numbers: old.numbers };
  const numbers = new Float64Array(files.size * WIDTH).fill(Number.NaN);
  for (let row = 0; old && row < files.size; row++) {
    const was = old.files.rowOf(files.nameAt(row));
    if (was !== undefined && sameLeaf(old.files.leafAt(was), files.leafAt(row)))
      numbers.set(old.numbers.subarray(was * WIDTH, (was + 1) * WIDTH), row * WIDTH);
  }
  return { files, numbers };
}

export class Stamps {
  readonly #shelves = new Map<string, Shelf>();

  /** The saved stamps of the files that hold the same in `tree` as they did then. A damaged line has none. */
  static load(file: string, tree: FileTree): Stamps {
    const stamps = new Stamps();
    try {
      for (const { line } of linesOf(file)) stamps.#shelve(SavedShelf.safeParse(parseRow(line)).data, tree);
    } catch {
      // No run has left one, or it has just been pruned.
    }
    return stamps;
  }

  #shelve(saved: z.infer<typeof SavedShelf> | undefined, tree: FileTree): void {
    const files = saved && tree.around(saved.prefix)?.files;
    if (!files) return;
    const then = saved.files === files.text ? files : new Listing(saved.files);
    const numbers = new Float64Array(then.size * WIDTH).fill(Number.NaN);
    Buffer.from(numbers.buffer).write(saved.numbers, "base64");
    this.#shelves.set(saved.prefix, shelfFor(files, { files: then, numbers }));
  }

  /** Saves the stamps of the files in `tree`, but for those that were written too shortly before `settledAtMs`. */
  save(file: string, tree: FileTree, settledAtMs: number): void {
    writeWhole(file, this.#lines(tree, settledAtMs));
  }

  *#lines(tree: FileTree, settledAtMs: number): Generator<string> {
    for (const [prefix, files] of tree.listings()) {
      const numbers = shelfFor(files, this.#shelves.get(prefix)).numbers.slice();
      for (let start = 0; start < numbers.length; start += WIDTH)
        if (!isSettled(numbers[start] ?? Number.NaN, settledAtMs)) numbers[start] = Number.NaN;
      yield `${JSON.stringify({ prefix, files: files.text, numbers: Buffer.from(numbers.buffer).toString("base64") })}\n`;
    }
  }

  /** Records that a file which looks like this holds what `tree` has at its path. */
  set(tree: FileTree, path: string, { ctimeMs, mtimeMs, size, mode, ino }: Stats): void {
    const [prefix, files = Listing.empty] = [prefixOf(path), tree.around(path)?.files];
    let shelf = this.#shelves.get(prefix);
    if (shelf?.files !== files) {
      shelf = shelfFor(files, shelf);
      this.#shelves.set(prefix, shelf);
    }
    const row = files.rowOf(path.slice(prefix.length));
    if (row !== undefined) shelf.numbers.set([ctimeMs, mtimeMs, size, mode, ino], row * WIDTH);
  }

  /** Where a path's stamp is kept, if it has a place. */
  #placeOf(path: string): { numbers: Float64Array; start: number } | undefined {
    const prefix = prefixOf(path);
    const shelf = this.#shelves.get(prefix);
    const row = shelf?.files.rowOf(path.slice(prefix.length));
    return shelf && row !== undefined ? { numbers: shelf.numbers, start: row * WIDTH } : undefined;
  }

  forget(path: string): void {
    const place = this.#placeOf(path);
    if (place) place.numbers[place.start] = Number.NaN;
  }

  mtimeOf(path: string): number | undefined {
    const place = this.#placeOf(path);
    return place?.numbers[place.start + 1];
  }

  matches(path: string, stats: Stats): boolean {
    const place = this.#placeOf(path);
    if (!place) return false;
    const { numbers, start } = place;
    return (
      numbers[start] === stats.ctimeMs &&
      numbers[start + 1] === stats.mtimeMs &&
      numbers[start + 2] === stats.size &&
      numbers[start + 3] === stats.mode &&
      numbers[start + 4] === stats.ino
    );
  }

  /** Whether the file is certainly as it was, given that nobody else could write to it before `settledAtMs`. */
  vouchesFor(path: string, stats: Stats, settledAtMs: number): boolean {
    return this.matches(path, stats) && isSettled(stats.ctimeMs, settledAtMs);
  }
}
