import { lstatSync } from "node:fs";
import { FileTree } from "../model/file-tree.ts";
import type { Project } from "../system/project.ts";
import { saveGitState } from "./git/git-state.ts";
import { type ObjectFormat, objectId } from "./git/object-id.ts";
import { Store } from "./git/store.ts";
import { withScratch } from "./scratch.ts";
import { ingest, type Source, type SourceFiles } from "./tree/source.ts";

/** A new run's folder and store. Files that several of a graph's nodes start from are read only once. */
export class BaseWriter {
  readonly dir: string;
  readonly store: Store;
  readonly #statCacheFile: string | undefined;
  readonly #trees = new WeakMap<SourceFiles, FileTree>();
  #hasGitState = false;

  constructor(dir: string, { format, objects, statCacheFile }: Pick<Source, "format" | "objects" | "statCacheFile">) {
    this.#statCacheFile = statCacheFile;
    this.dir = dir;
    this.store = new Store(dir, format).create(objects);
  }

  /** Stores the files that a run starts from and, the first time, what git says of their checkout. */
  takeBase({ files, checkout }: Source): FileTree {
    const base = this.take(files);
    if (!checkout || this.#hasGitState) return base;
    saveGitState(this.store, checkout.root, checkout.submodules, this.store.putTree(base));
    this.#hasGitState = true;
    return base;
  }

  take(files: SourceFiles): FileTree {
    const tree = this.#trees.get(files) ?? ingest(files, this.store, this.#statCacheFile);
    this.#trees.set(files, tree);
    return tree;
  }
}

/** The id of the tree that a run would store if it took these files now. No file is copied. */
export const treeIdOf = (project: Project, files: SourceFiles, format: ObjectFormat): Promise<string> =>
  withScratch(project, async (scratch) => {
    const store = new Store(scratch, format).create();
    function leafOf(path: string) {
      const [file, content] = [files.fileOf(path), files.contentOf(path)];
      const leaf = store.putFile(file, lstatSync(file), () => true);
      return content ? { ...leaf, oid: objectId(format, "blob", content) } : leaf;
    }
    return store.putTree(FileTree.of(files.tree.paths().map((path) => [path, leafOf(path)])));
  });
