import { lstatSync } from "node:fs";
import { FileTree } from "../../model/file-tree.ts";
import type { Project } from "../../system/project.ts";
import type { ObjectFormat } from "../../workspace/git/object-id.ts";
import { Store } from "../../workspace/git/store.ts";
import { withScratch } from "../../workspace/scratch.ts";
import type { SourceFiles } from "../../workspace/tree/source.ts";

/** The id of the tree that a run would store if it took these files now. No file is copied. */
export const treeIdOf = (project: Project, files: SourceFiles, format: ObjectFormat): Promise<string> =>
  withScratch(project, async (scratch) => {
    const store = new Store(scratch, format).create();
    const leafOf = (file: string) => store.putFile(file, lstatSync(file), () => true);
    return store.putTree(FileTree.of(files.tree.paths().map((path) => [path, leafOf(files.fileOf(path))])));
  });
