import { lstatSync, readFileSync, readlinkSync } from "node:fs";
import { type Change, FILE, FileTree, LINK, sameLeaf } from "../../model/file-tree.ts";
import type { SharedDependency } from "../../model/plan.ts";
import type { BaseFiles } from "../../model/protection.ts";
import { parse } from "../../syntax/parse.ts";
import { isWithin, tryLstat } from "../../system/disk.ts";
import type { ObjectFormat } from "../git/object-id.ts";
import { modeOf, type Store } from "../git/store.ts";
import { MANY_FILES, StatCache } from "./stat-cache.ts";

/** A plain file whose content git does not have. */
export const UNTRACKED = { mode: FILE, oid: "" };

/** Files on disk, by their paths in a tree. Most lie at those same paths under one folder. */
export class SourceFiles {
  readonly #root: string;
  readonly #elsewhere: Map<string, string>;
  readonly #texts: ReadonlyMap<string, string>;
  #tree: FileTree;

  constructor(
    root = "",
    tree = FileTree.empty,
    elsewhere: Iterable<[string, string]> = [],
    texts: Iterable<[string, string]> = [],
  ) {
    this.#texts = new Map(texts);
    this.#root = root;
    this.#tree = tree;
    this.#elsewhere = new Map(elsewhere);
  }

  /** These plain files of a folder. */
  static under(root: string, paths: readonly string[]): SourceFiles {
    return new SourceFiles(root, FileTree.of(paths.map((path) => [path, UNTRACKED])));
  }

  /** Plain files from anywhere on disk, at these paths. */
  static at(files: Iterable<readonly [path: string, file: string]>): SourceFiles {
    const placed = new SourceFiles();
    placed.place(files);
    return placed;
  }

  /** A leaf tells a link from a file, and has the id that git holds for it, or else an empty one. */
  get tree(): FileTree {
    return this.#tree;
  }

  fileOf(path: string): string {
    return this.#elsewhere.get(path) ?? `${this.#root}/${path}`;
  }

  /** What the tree is to hold at a path, if that is not what the file on disk holds. */
  contentOf(path: string): Buffer | undefined {
    const text = this.#texts.get(path);
    return text === undefined ? undefined : Buffer.from(text);
  }

  /** A copy in which these paths hold these texts. */
  withTexts(texts: [path: string, text: string][]): SourceFiles {
    if (texts.length === 0) return this;
    return new SourceFiles(this.#root, this.#tree, this.#elsewhere, [...this.#texts, ...texts]);
  }

  place(files: Iterable<readonly [path: string, file: string]>): void {
    const placed = [...files];
    this.#tree = this.#tree.with(placed.map(([path]) => [path, UNTRACKED]));
    for (const [path, file] of placed) this.#elsewhere.set(path, file);
  }

  remove(paths: readonly string[]): void {
    this.#tree = this.#tree.without(paths);
  }

  /** A copy, with only the paths that pass. */
  filter(test: (path: string) => boolean): SourceFiles {
    const tree = this.#tree.without(this.#tree.paths((path) => !test(path)));
    return new SourceFiles(this.#root, tree, this.#elsewhere, this.#texts);
  }
}

/** The files that a run would start from. Making one only reads: nothing is written before the person consents. */
export interface Source {
  files: SourceFiles;
  lent: SharedDependency[];
  quarantined: string[];
  /** Files whose names or paths no tree can hold. */
  unsupported?: string[];
  /** Links and special files in a folder that was given as an input, which are left out. */
  links?: string[];
  excludes: string;
  format: ObjectFormat;
  /** The user's object folder, which holds the tracked files already. */
  objects?: string;
  /** The checkout that the files are in, and the folders of its submodules. */
  checkout?: { root: string; submodules: string[] };
  /** Where to record, from run to run, which tracked files need not be read. */
  statCacheFile?: string;
}

/** The source as protection sees it, or the part of it that `tree` has. */
export const baseFilesOf = ({ files, lent }: Source, tree = files.tree): BaseFiles => ({
  tree,
  lent: lent.map(({ path }) => path),
  parse,
  version(path) {
    const leaf = tree.leaf(path);
    if (!leaf) return undefined;
    const [file, link] = [files.fileOf(path), leaf.mode === LINK];
    const bytes = () => files.contentOf(path) ?? readFileSync(file);
    return { link, text: async () => (link ? readlinkSync(file) : new TextDecoder().decode(bytes())) };
  },
  bytes(path) {
    const leaf = tree.leaf(path);
    if (leaf?.mode === LINK) return readlinkSync(files.fileOf(path), "buffer");
    return leaf && (files.contentOf(path) ?? readFileSync(files.fileOf(path)));
  },
});

/**
 * Stores files as they are on disk, whatever filters or line endings git would have applied to them. A tracked file is
 * not read again while its stats are as they were when it was last found to be what git holds, which `statCacheFile` records.
 * With `idsOnly`, nothing is stored.
 */
export function ingest(files: SourceFiles, store: Store, statCacheFile?: string, idsOnly = false): FileTree {
  const { tree: listed } = files;
  const record = listed.size >= MANY_FILES ? statCacheFile : undefined;
  const cache = record ? StatCache.load(record, listed) : new StatCache();
  const beganMs = Date.now();
  let isCacheChanged = false;
  const changes: Change[] = [];
  for (const [path, tracked] of listed.leaves()) {
    const file = files.fileOf(path);
    const stats = lstatSync(file);
    const content = files.contentOf(path);
    if (content) {
      changes.push([path, { mode: modeOf(stats), oid: store.put("blob", content, () => idsOnly) }]);
      continue;
    }
    const isKnown = cache.matches(path, stats);
    const leaf = isKnown
      ? { mode: modeOf(stats), oid: tracked.oid }
      : store.putFile(file, stats, (oid) => idsOnly || oid === tracked.oid);
    if (!sameLeaf(leaf, tracked)) changes.push([path, leaf]);
    if (isKnown || leaf.oid !== tracked.oid) continue;
    cache.set(listed, path, stats);
    isCacheChanged = true;
  }
  if (record && isCacheChanged) cache.save(record, listed, beganMs);
  return listed.with(changes);
}

const LARGE_BYTES = 50 * 2 ** 20;

// The files of a checkout that git neither tracks nor ignores. They are part of the base, and so are copied and stored.
export function* untrackedIn({ files, checkout }: Source): Generator<string> {
  if (!checkout) return;
  for (const [path, { oid }] of files.tree.leaves())
    if (oid === "" && !checkout.submodules.some((folder) => isWithin(folder, path))) yield path;
}

/** Each large file, and each folder whose smaller files come to as much, the largest first. */
export function largeUntracked(source: Source): { path: string; bytes: number }[] {
  const large = new Map<string, number>();
  for (const path of untrackedIn(source)) {
    const bytes = tryLstat(source.files.fileOf(path))?.size ?? 0;
    const name = bytes >= LARGE_BYTES ? path : path.replace(/\/.*/s, "/");
    large.set(name, (large.get(name) ?? 0) + bytes);
  }
  return Array.from(large, ([path, bytes]) => ({ path, bytes }))
    .filter(({ bytes }) => bytes >= LARGE_BYTES)
    .sort((a, b) => b.bytes - a.bytes);
}
