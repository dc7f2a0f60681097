// A three-way merge of trees. It follows no renames and no merge drivers, so what it cannot be sure of is a conflict.

import { writeFileSync } from "node:fs";
import path from "node:path";
import { type Change, type FileTree, type Leaf, LINK, sameLeaf } from "../../model/file-tree.ts";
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

function mergeFile(store: Store, sides: [Leaf, Leaf, Leaf], scratch: string): Leaf | undefined {
  if (sides.some(({ mode }) => mode === LINK)) return undefined;
  const [mine, before, after] = sides;
  const files = sides.map(({ oid }, index) => {
    const file = path.join(scratch, String(index));
    writeFileSync(file, store.read(oid));
    return file;
  });
  const env = storeGitEnv(store.gitDir);
  // Git exits with the number of conflicts, or with 255 for binary files.
  const content = orUndefined(() => gitBytes(["merge-file", "--stdout", "--quiet", ...files], { env }));
  return content && { mode: mine.mode === before.mode ? after.mode : mine.mode, oid: store.put("blob", content) };
}
