// A run's private git object store. Small objects are written and read here, in git's loose format, so that a lap
// starts no process for them and an object is on disk before the ledger names it. Git itself streams the large ones.

import fs from "node:fs";
import path from "node:path";
import { deflateSync, inflateSync } from "node:zlib";
import { EXECUTABLE, FILE, FileTree, type Leaf, LINK } from "../../model/file-tree.ts";
import type { GraphState } from "../../model/graph/state.ts";
import type { RunState } from "../../model/state.ts";
import { entriesOf, readShared, removeAll, withOpenFile, writeAtomically } from "../../system/disk.ts";
import { codeOf } from "../../system/errors.ts";
import { askGit, git, gitBytes, gitList, storeGitEnv } from "../../system/git.ts";
import { formatOf, type ObjectFormat, type ObjectType, objectId } from "./object-id.ts";

const STORE = "store.git";
const FOLDER = "40000";
const LARGE_BYTES = 2 * 1024 * 1024;
/** Each call allocates a chunk. At the default of 16 KB, thousands of small files would hold tens of megabytes. */
const ZLIB_CHUNK_BYTES = 1024;
/** Deflate can shrink a file about a thousandfold, so an object that is small on disk may not be small when read. */
const INFLATE_OPTIONS = { maxOutputLength: LARGE_BYTES + 64, chunkSize: ZLIB_CHUNK_BYTES };

type IsStored = (oid: string) => boolean;

/** Settings that keep git from holding large files, or much of a pack, in memory. */
const LOW_MEMORY = "\tbigFileThreshold = 2m\n\tpackedGitLimit = 64m\n\tpackedGitWindowSize = 16m\n";

/** What `git init` would make. */
export function emptyRepository(format: ObjectFormat, bare: boolean) {
  const extension = format === "sha1" ? "" : `[extensions]\n\tobjectformat = ${format}\n`;
  return {
    HEAD: "ref: refs/heads/main\n",
    config: `[core]\n\trepositoryformatversion = ${extension ? 1 : 0}\n\tbare = ${bare}\n${LOW_MEMORY}${extension}`,
    objects: { info: {}, pack: {} },
    refs: { heads: {} },
  };
}

export const modeOf = (stats: fs.Stats): string =>
  stats.isSymbolicLink() ? LINK : stats.mode & 0o100 ? EXECUTABLE : FILE;

export function storeOf(run: { dir: string; state: Pick<RunState, "plan"> | GraphState }): Store {
  const { state } = run;
  return new Store(run.dir, "nodes" in state ? state.plan.format : formatOf(state.plan.base)).follow(run);
}

const alternatesOf = (gitDir: string) => path.join(gitDir, "objects/info/alternates");

/** The object folder that a store borrows from. */
export function borrowedBy(gitDir: string): string | undefined {
  const lines = fs.existsSync(alternatesOf(gitDir)) ? fs.readFileSync(alternatesOf(gitDir), "utf8").split("\n") : [];
  return lines.flatMap((line) => (line ? path.resolve(gitDir, "objects", line) : [])).find(fs.existsSync);
}

/** Renames a run's folder. Its store finds the borrowed objects at every moment, so a crash loses nothing. */
export function moveWithStore(from: string, to: string): void {
  const [before = "", after = ""] = [fs.realpathSync(from), to].map((dir) => path.join(dir, STORE));
  const borrowed = borrowedBy(before);
  if (!borrowed) return void fs.renameSync(from, to);
  const lineFor = (gitDir: string) => `${path.relative(path.join(gitDir, "objects"), borrowed)}\n`;
  writeAtomically(alternatesOf(before), lineFor(before) + lineFor(after));
  try {
    fs.renameSync(from, to);
  } finally {
    const gitDir = fs.existsSync(before) ? before : after;
    writeAtomically(alternatesOf(gitDir), lineFor(gitDir));
  }
}

export class Store {
  readonly format: ObjectFormat;
  #run: { readonly dir: string };
  /** The ids of the folders stored so far. Snapshots share most of theirs, so a lap stores only those that changed. */
  readonly #trees = new WeakMap<FileTree, string>();

  constructor(runDir: string, format: ObjectFormat) {
    this.#run = { dir: runDir };
    this.format = format;
  }

  get gitDir(): string {
    return `${this.#run.dir}/${STORE}`;
  }

  /** Takes the run's folder from `run` from now on. A ledger's writer knows where that has been moved to. */
  follow(run: { readonly dir: string }): this {
    this.#run = run;
    return this;
  }

  /** Makes the store. Objects in `borrowed`, such as the user's own object folder, are read from there until `packBase` has run. */
  create(...borrowed: (string | undefined)[]): this {
    const { HEAD, config } = emptyRepository(this.format, true);
    for (const folder of ["objects/info", "objects/pack", "refs/heads"])
      fs.mkdirSync(path.join(this.gitDir, folder), { recursive: true });
    // Git needs refs/ to be there, and an artifact upload or a commit of the run's folder drops an empty folder.
    for (const [name, text] of Object.entries({ HEAD, config, "refs/.keep": "" }))
      fs.writeFileSync(path.join(this.gitDir, name), text);
    const objects = path.join(fs.realpathSync(this.gitDir), "objects");
    // A relative path keeps working when the project is moved.
    const lines = borrowed.flatMap((folder) => (folder ? `${path.relative(objects, fs.realpathSync(folder))}\n` : []));
    if (lines.length > 0) fs.writeFileSync(path.join(objects, "info/alternates"), lines.join(""));
    return this;
  }

  git(args: string[], input?: string | Buffer): string {
    return git(args, { input, env: storeGitEnv(this.gitDir) });
  }

  gitBytes(args: string[], input?: string | Buffer): Buffer {
    return gitBytes(args, { input, env: storeGitEnv(this.gitDir) });
  }

  has(oid: string): boolean {
    return askGit(["cat-file", "-e", oid], { env: storeGitEnv(this.gitDir) }) !== undefined;
  }

  /** The ids of what some trees hold and the files of `commit` do not. */
  objectsBeyond(commit: string | null | undefined, trees: string[]): string[] {
    const known = commit ? [`^${commit}^{tree}`] : [];
    return this.git(["rev-list", "--objects", "--no-object-names", ...trees, ...known])
      .split("\n")
      .filter(Boolean);
  }

  pack(oids: string[]): Buffer {
    return this.gitBytes(["pack-objects", "--stdout", "--quiet"], oids.map((oid) => `${oid}\n`).join(""));
  }

  /** Stores an object and returns its id. It is not written if `isStored` says that there is no need. */
  put(type: ObjectType, content: Buffer, isStored?: IsStored): string {
    const oid = objectId(this.format, type, content);
    const file = this.#loose(oid);
    if (isStored?.(oid) || fs.existsSync(file)) return oid;
    const object = Buffer.concat([Buffer.from(`${type} ${content.length}\0`), content]);
    this.#makeFolderOf(file);
    const temporary = path.join(path.dirname(file), `tmp_obj_${process.pid}`);
    try {
      fs.writeFileSync(temporary, deflateSync(object, { level: 1, chunkSize: ZLIB_CHUNK_BYTES }));
    } catch (error) {
      // On a full disk, the room that this frees is what lets the ledger record why the run ended.
      fs.rmSync(temporary, { force: true });
      throw error;
    }
    fs.renameSync(temporary, file);
    return oid;
  }

  /** Stores a file's bytes exactly as they are, or a link's target. */
  putFile(file: string, stats: fs.Stats, isStored?: IsStored): Leaf {
    if (stats.isSymbolicLink()) return { mode: LINK, oid: this.put("blob", fs.readlinkSync(file, "buffer"), isStored) };
    const mode = modeOf(stats);
    if (stats.size > LARGE_BYTES) {
      const oid = isStored && this.git(["hash-object", "--no-filters", "--", file]);
      return { mode, oid: oid && isStored(oid) ? oid : this.#putLarge(file) };
    }
    // Should the file have been swapped since its lstat, this neither follows a link nor waits on a pipe.
    const fd = fs.openSync(file, fs.constants.O_RDONLY | fs.constants.O_NOFOLLOW | fs.constants.O_NONBLOCK);
    return withOpenFile(fd, () => ({ mode, oid: this.put("blob", readShared(fd), isStored) }));
  }

  /** Git would not write a file that the borrowed folder has today, so it writes to a folder that borrows nothing. */
  #putLarge(file: string): string {
    const incoming = fs.mkdtempSync(`${this.gitDir}/objects/incoming-`);
    try {
      const env = { ...storeGitEnv(this.gitDir), GIT_OBJECT_DIRECTORY: incoming };
      const oid = git(["hash-object", "-w", "--no-filters", "--", file], { env });
      // In reverse order a pack comes before its index, which is what makes it visible.
      for (const made of entriesOf(incoming).flatMap(entriesOf).reverse()) {
        const target = `${this.gitDir}/objects${made.slice(incoming.length)}`;
        this.#makeFolderOf(target);
        fs.renameSync(made, target);
      }
      return oid;
    } finally {
      removeAll(incoming);
    }
  }

  /** Makes no more than one level, so that a store which has been removed does not come back in part. */
  #makeFolderOf(file: string): void {
    try {
      if (!fs.existsSync(path.dirname(file))) fs.mkdirSync(path.dirname(file));
    } catch (error) {
      if (codeOf(error) !== "EEXIST") throw error;
    }
  }

  putTree(tree: FileTree): string {
    const known = this.#trees.get(tree);
    if (known) return known;
    // Git sorts entries by their bytes, as if a folder's name ended in a slash.
    const entry = (name: string, { mode, oid }: Leaf) => ({
      order: Buffer.from(mode === FOLDER ? `${name}/` : name),
      bytes: Buffer.concat([Buffer.from(`${mode} ${name}\0`), Buffer.from(oid, "hex")]),
    });
    const entries = [
      ...Array.from(tree.files, ([name, leaf]) => entry(name, leaf)),
      ...Array.from(tree.folders, ([name, folder]) => entry(name, { mode: FOLDER, oid: this.putTree(folder) })),
    ].sort((a, b) => a.order.compare(b.order));
    const oid = this.put("tree", Buffer.concat(entries.map(({ bytes }) => bytes)));
    this.#trees.set(tree, oid);
    return oid;
  }

  /** Reads a tree's files and links. Submodules, which a user's commit may hold, are left out. */
  readTree(oid: string): FileTree {
    return FileTree.of(this.#listedByGit(oid));
  }

  *#listedByGit(tree: string): Generator<[string, Leaf]> {
    for (const row of gitList(["ls-tree", "-r", "-z", tree], { env: storeGitEnv(this.gitDir) })) {
      const [, mode = "", oid = "", file] = /^(\d+) blob (\w+)\t(.*)$/s.exec(row) ?? [];
      if (file) yield [file, { mode, oid }];
    }
  }

  read(oid: string): Buffer {
    return this.readIfSmall(oid) ?? this.gitBytes(["cat-file", "blob", oid]);
  }

  /** An object's content, if it is small and our own. The others are for git to find. */
  readIfSmall(oid: string): Buffer | undefined {
    const file = this.#loose(oid);
    if ((fs.statSync(file, { throwIfNoEntry: false })?.size ?? Number.POSITIVE_INFINITY) > LARGE_BYTES)
      return undefined;
    try {
      const object = inflateSync(fs.readFileSync(file), INFLATE_OPTIONS);
      return object.subarray(object.indexOf(0) + 1);
    } catch (error) {
      if (codeOf(error) === "ERR_BUFFER_TOO_LARGE") return undefined;
      throw error;
    }
  }

  #loose(oid: string): string {
    return `${this.gitDir}/objects/${oid.slice(0, 2)}/${oid.slice(2)}`;
  }
}
