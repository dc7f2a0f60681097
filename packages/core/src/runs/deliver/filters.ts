// A snapshot holds files as they are on disk. Git holds them as its clean filters and line-ending settings leave them.
import path from "node:path";
import { type Change, FileTree, type Leaf, LINK } from "../../model/file-tree.ts";
import { removeAll } from "../../system/disk.ts";
import { orRefuse } from "../../system/errors.ts";
import { inline } from "../../system/format.ts";
import { askGit, git, userGitEnv } from "../../system/git.ts";
import type { Project } from "../../system/project.ts";
import { extract } from "../../workspace/git/extract.ts";
import { Store, storeOf } from "../../workspace/git/store.ts";
import { withScratch } from "../../workspace/scratch.ts";
import { changesOf, type Work } from "./diff.ts";

/** The attributes that change more of a file than its line endings. */
const FILTERS = ["filter", "ident", "working-tree-encoding"];
export const CONVERSIONS = [...FILTERS, "text", "eol", "crlf"];

/** For each file that has any of these attributes, their values. Outside a repository there are none. */
export function attributesOf(
  cwd: string,
  files: readonly string[],
  names: readonly string[],
): Map<string, Record<string, string>> {
  const input = files.map((file) => `${file}\0`).join("");
  const fields = (askGit(["check-attr", "-z", "--stdin", ...names], { cwd, input }) ?? "").split("\0");
  const found = new Map<string, Record<string, string>>();
  for (let at = 0; at + 2 < fields.length; at += 3) {
    const [file = "", name = "", value = ""] = fields.slice(at, at + 3);
    if (value !== "unspecified" && value !== "unset") found.set(file, { ...found.get(file), [name]: value });
  }
  return found;
}

export const isFiltered = (attributes: Record<string, string> = {}): boolean =>
  FILTERS.some((name) => name in attributes);

interface Cleaning {
  store: Store;
  /** The user's checkout. A filter is their own program, and runs there. */
  cwd: string;
  scratch: string;
  /** Where the blob goes, if not into the user's repository. */
  into?: Store;
}

/** Stores a file's content as `git add` would, and returns its id. */
export async function clean({ store, cwd, scratch, into }: Cleaning, relative: string, leaf: Leaf): Promise<string> {
  const file = path.join(scratch, "content");
  await extract(store, [{ file, leaf }]);
  const env = { ...userGitEnv(), ...(into && { GIT_OBJECT_DIRECTORY: path.join(into.gitDir, "objects") }) };
  const oid = orRefuse(`git could not convert ${inline(relative)}`, () =>
    git(["hash-object", "-w", `--path=${relative}`, "--", file], { cwd, env }),
  );
  removeAll(file);
  return oid;
}

/**
 * Calls `body` with the same change in the form that `git apply` needs, which reads a file through its clean filter.
 * `filtered` are the files whose form differs, such as those in LFS, which become pointers.
 */
export async function asGitSeesIt<Result>(
  project: Project,
  work: Work,
  body: (work: Work, filtered: string[]) => Promise<Result>,
): Promise<Result> {
  const { plan } = work.state;
  if (!plan.repository) return body(work, []);
  const cwd = path.resolve(project.root, plan.repository.root);
  const changes = changesOf(work);
  const attributes = attributesOf(
    cwd,
    changes.map((change) => change.path),
    FILTERS,
  );
  if (attributes.size === 0) return body(work, []);

  return withScratch(project, async (scratch) => {
    const store = storeOf(work);
    const into = new Store(scratch, store.format).create(path.join(store.gitDir, "objects"));
    const filtered = new Set<string>();
    async function treeOf(side: "before" | "after"): Promise<string> {
      const leaves: Change[] = [];
      for (const { path: file, [side]: leaf } of changes) {
        if (!leaf) continue;
        const isConverted = attributes.has(file) && leaf.mode !== LINK;
        const oid = isConverted ? await clean({ store, cwd, scratch, into }, file, leaf) : leaf.oid;
        if (oid !== leaf.oid) filtered.add(file);
        leaves.push([file, { ...leaf, oid }]);
      }
      return into.putTree(FileTree.empty.with(leaves));
    }
    const state = { plan: { ...plan, base: await treeOf("before") }, tree: await treeOf("after") };
    return body({ dir: scratch, state }, [...filtered]);
  });
}
