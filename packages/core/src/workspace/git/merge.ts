// A three-way merge of trees. It follows no renames and no merge drivers, so what it cannot be sure of is a conflict.

import { mkdtempSync, writeFileSync } from "node:fs";
import path from "node:path";
import { type Change, type FileTree, type Leaf, LINK, sameLeaf } from "../../model/file-tree.ts";
import { removeAll } from "../../system/disk.ts";
import { orUndefined } from "../../system/errors.ts";
import { gitBytes, storeGitEnv } from "../../system/git.ts";
import type { Store } from "./store.ts";

/** `ours` with the edits that lead from `base` to `theirs`, and the paths at which those do not fit. */
export function mergeTrees(
  store: Store,
  { base, ours, theirs }: Record<"base" | "ours" | "theirs", FileTree>,
  scratch: string,
): { tree: FileTree; conflicts: string[] } {
  const conflicts: string[] = [];
  const changes: Change[] = [];
  for (const { path: file, before, after } of base.diff(theirs)) {
    const mine = ours.leaf(file);
    if (sameLeaf(mine, after)) continue;
    const isOnlyTheirs = sameLeaf(mine, before);
    const merged = !isOnlyTheirs && before && mine && after && mergeFile(store, [mine, before, after], scratch);
    if (isOnlyTheirs || merged) changes.push([file, merged || after]);
    else conflicts.push(file);
  }
  const cleared = ours.with(changes.filter(([, leaf]) => !leaf));
  const arriving = changes.filter(([, leaf]) => leaf);
  const displacing = arriving.map(([file]) => file).filter((file) => cleared.obstructs(file));
  return { tree: cleared.with(arriving), conflicts: [...conflicts, ...displacing] };
}

/** A folder for the files of a merge, where the caller has no scratch folder. */
export function withMergeDir<Result>(store: Store, body: (dir: string) => Result): Result {
  const dir = mkdtempSync(path.join(store.gitDir, "merge-"));
  try {
    return body(dir);
  } finally {
    removeAll(dir);
  }
}

export interface NodeEdit {
  node: string;
  base: string;
  tree: string;
  /** The nodes whose edits its base holds. */
  follows?: readonly string[];
}

export interface Replayed {
  tree: string;
  /** The tree after each edit that fits. */
  steps: { node: string; tree: string }[];
  /** The edits that do not: the files in conflict, or none if it follows another such edit. */
  skipped: { node: string; conflicts: string[] }[];
}

/** Applies each edit on top of the earlier ones. An edit that started from that same tree needs no merge. */
export function replayEdits(store: Store, start: string, edits: readonly NodeEdit[], scratch: string): Replayed {
  const replayed: Replayed = { tree: start, steps: [], skipped: [] };
  for (const { node, base, tree, follows = [] } of edits) {
    if (replayed.skipped.some((each) => follows.includes(each.node))) {
      replayed.skipped.push({ node, conflicts: [] });
      continue;
    }
    if (base === replayed.tree) replayed.tree = tree;
    else if (base !== tree) {
      const sides = { base: store.readTree(base), ours: store.readTree(replayed.tree), theirs: store.readTree(tree) };
      const { tree: merged, conflicts } = mergeTrees(store, sides, scratch);
      if (conflicts.length > 0) {
        replayed.skipped.push({ node, conflicts });
        continue;
      }
      replayed.tree = store.putTree(merged);
    }
    replayed.steps.push({ node, tree: replayed.tree });
  }
  return replayed;
}

function mergeFile(store: Store, sides: [Leaf, Leaf, Leaf], scratch: string): Leaf | undefined {
  if (sides.some(({ mode }) => mode === LINK)) return undefined;
  const [mine, before, after] = sides;
  const mode = mine.mode === before.mode ? after.mode : mine.mode;
  // One side changed only the mode, which needs no merge of lines and so works for a binary file too.
  if (mine.oid === before.oid || mine.oid === after.oid) return { mode, oid: after.oid };
  if (after.oid === before.oid) return { mode, oid: mine.oid };
  const files = sides.map(({ oid }, index) => {
    const file = path.join(scratch, String(index));
    writeFileSync(file, store.read(oid));
    return file;
  });
  const env = storeGitEnv(store.gitDir);
  // Git exits with the number of conflicts, or with 255 for binary files.
  const content = orUndefined(() => gitBytes(["merge-file", "--stdout", "--quiet", ...files], { env }));
  return content && { mode, oid: store.put("blob", content) };
}
