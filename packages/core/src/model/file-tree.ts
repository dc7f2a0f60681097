import { type Leaf, Listing, sameLeaf } from "./listing.ts";

export { type Leaf, sameLeaf };

export const FILE = "100644";
export const EXECUTABLE = "100755";
export const LINK = "120000";

/** What differs at one path. A missing side is an addition or a deletion. */
export interface Difference {
  path: string;
  before: Leaf | undefined;
  after: Leaf | undefined;
}

export type Change = readonly [path: string, leaf: Leaf | undefined];

/** A path's folder with its closing slash, or "" at the top. */
export const prefixOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);

/** How many paths are processed at a time, where a whole tree's would take much memory. */
const BATCH = 1000;

export function* batches<Item>(items: Iterable<Item>): Generator<Item[]> {
  let batch: Item[] = [];
  for (const item of items) {
    if (batch.push(item) < BATCH) continue;
    yield batch;
    batch = [];
  }
  if (batch.length > 0) yield batch;
}

/** An immutable git tree. Changed copies share their untouched folders, so their cost follows the change. */
export class FileTree {
  static readonly empty = new FileTree(Listing.empty, new Map());
  readonly files: Listing;
  readonly folders: ReadonlyMap<string, FileTree>;
  /** How many files it holds, at any depth. */
  readonly size: number;

  /** No folder may be empty, or have the name of a file. */
  constructor(files: Listing, folders: ReadonlyMap<string, FileTree>) {
    this.files = files;
    this.folders = folders;
    this.size = files.size;
    for (const { size } of folders.values()) this.size += size;
  }

  static of(leaves: Iterable<readonly [string, Leaf]>): FileTree {
    let tree = FileTree.empty;
    for (const batch of batches(leaves)) tree = tree.with(batch);
    return tree;
  }

  /** The names of its own files and folders. */
  names(): string[] {
    return [...this.files.names(), ...this.folders.keys()];
  }

  /** The folder that a path lies directly in. */
  parentOf(path: string): FileTree | undefined {
    let folder: FileTree | undefined = this;
    for (let start = 0, end = path.indexOf("/"); folder && end !== -1; start = end + 1, end = path.indexOf("/", start))
      folder = folder.folders.get(path.slice(start, end));
    return folder;
  }

  /** The folder at a path, where "" is this one. */
  folder(path: string): FileTree | undefined {
    return this.parentOf(path && `${path}/`);
  }

  at(path: string): FileTree | Leaf | undefined {
    const [folder, name] = [this.parentOf(path), path.slice(prefixOf(path).length)];
    return folder?.folders.get(name) ?? folder?.files.get(name);
  }

  leaf(path: string): Leaf | undefined {
    const node = this.at(path);
    return node instanceof FileTree ? undefined : node;
  }

  /** Whether a file at `path` would displace something: a folder of that name, or a file where its folder belongs. */
  obstructs(path: string): boolean {
    let node: FileTree | undefined = this;
    const names = path.split("/");
    for (const [depth, name] of names.entries()) {
      if (depth < names.length - 1 && node?.files.get(name)) return true;
      node = node?.folders.get(name);
    }
    return node !== undefined;
  }

  /** A copy with leaves set or, where undefined, removed. Folders left empty go too. */
  with(changes: Iterable<Change>): FileTree {
    return this.withFrom(0, changes);
  }

  /** `start` is where the part of each path that lies within this folder begins. */
  private withFrom(start: number, changes: Iterable<Change>): FileTree {
    const own = new Map<string, Leaf | undefined>();
    const deeper = new Map<string, Change[]>();
    for (const change of changes) {
      const [path, leaf] = change;
      const slash = path.indexOf("/", start);
      if (slash === -1) {
        own.set(path.slice(start), leaf);
        continue;
      }
      const name = path.slice(start, slash);
      if (!deeper.has(name)) deeper.set(name, []);
      deeper.get(name)?.push(change);
    }
    if (own.size + deeper.size === 0) return this;

    const folders = new Map(this.folders);
    for (const [name, leaf] of own) if (leaf) folders.delete(name);
    for (const [name, inner] of deeper) {
      const folder = (folders.get(name) ?? FileTree.empty).withFrom(start + name.length + 1, inner);
      if (folder.size === 0) folders.delete(name);
      else {
        folders.set(name, folder);
        if (own.has(name) || this.files.get(name)) own.set(name, undefined);
      }
    }
    return new FileTree(this.files.with(own), folders.size > 0 ? folders : FileTree.empty.folders);
  }

  without(paths: readonly string[]): FileTree {
    return this.with(paths.map((path) => [path, undefined]));
  }

  /** The files of this folder and of each within it, with that folder's path and closing slash. */
  *listings(prefix = ""): Generator<[string, Listing]> {
    yield [prefix, this.files];
    for (const [name, folder] of this.folders) yield* folder.listings(`${prefix}${name}/`);
  }

  *leaves(top = ""): Generator<[string, Leaf]> {
    for (const [prefix, files] of this.listings(top)) for (const [name, leaf] of files) yield [prefix + name, leaf];
  }

  /** Every file's path, one at a time. */
  *eachPath(): Generator<string> {
    for (const [prefix, files] of this.listings()) for (const name of files.names()) yield prefix + name;
  }

  /** The path of every file, or of those that pass a test. */
  paths(test?: (path: string) => boolean): string[] {
    const paths: string[] = [];
    for (const path of this.eachPath()) if (!test || test(path)) paths.push(path);
    return paths;
  }

  /** The first path that passes a test. */
  find(test: (path: string) => boolean): string | undefined {
    for (const path of this.eachPath()) if (test(path)) return path;
    return undefined;
  }

  links(): string[] {
    const links: string[] = [];
    for (const [path, { mode }] of this.leaves()) if (mode === LINK) links.push(path);
    return links;
  }

  *diff(other: FileTree, prefix = ""): Generator<Difference> {
    if (this === other) return;
    for (const name of this.files.differing(other.files))
      yield { path: prefix + name, before: this.files.get(name), after: other.files.get(name) };
    for (const [name, mine] of this.folders) {
      const theirs = other.folders.get(name) ?? FileTree.empty;
      if (mine !== theirs) yield* mine.diff(theirs, `${prefix}${name}/`);
    }
    for (const [name, theirs] of other.folders)
      if (!this.folders.has(name)) yield* FileTree.empty.diff(theirs, `${prefix}${name}/`);
  }
}
