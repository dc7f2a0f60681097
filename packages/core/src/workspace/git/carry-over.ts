// Brings the result of one run into the store of another.
import { FileTree } from "../../model/file-tree.ts";
import { someOf } from "../../system/format.ts";
import { Refusal } from "../../system/refusal.ts";
import { mergeTrees, withMergeDir } from "./merge.ts";
import type { Store } from "./store.ts";

export interface EarlierWork {
  id: string;
  store: Store;
  base: FileTree;
  result: FileTree;
  /** The nodes of a graph whose unfinished work the result lacks. */
  missing?: string[];
}

/** `base` with the earlier run's edits. It may have moved since that run began. */
export function carryOver(earlier: EarlierWork, store: Store, base: FileTree): FileTree {
  const edits = [...earlier.base.diff(earlier.result)];
  const side = (name: "before" | "after") =>
    FileTree.empty.with(
      edits.flatMap(({ path: file, [name]: leaf }) =>
        leaf ? [[file, { mode: leaf.mode, oid: store.put("blob", earlier.store.read(leaf.oid)) }] as const] : [],
      ),
    );
  const sides = { base: side("before"), ours: base, theirs: side("after") };
  const { tree, conflicts } = withMergeDir(store, (dir) => mergeTrees(store, sides, dir));
  if (conflicts.length === 0) return tree;
  throw new Refusal(
    `your edits to ${someOf(conflicts)} conflict with the result of ${earlier.id}. Stash them, or merge them with: bl apply ${earlier.id} --branch NAME`,
  );
}
