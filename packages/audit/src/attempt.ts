import type { Trial } from "@bounded-loops/core/internal/engine";
import { FILE, type FileTree } from "@bounded-loops/core/internal/model";

/** New text by path, or null to delete the file. */
export type Writes = Iterable<readonly [path: string, text: string | null]>;

/** What a worker that found `tree` and made these edits would hand to the gate. */
export function attempt({ workspace, snapshot }: Trial, tree: FileTree, writes: Writes): ReturnType<Trial["snapshot"]> {
  const leafOf = (path: string, text: string) => ({
    mode: tree.leaf(path)?.mode ?? FILE,
    oid: workspace.store.put("blob", Buffer.from(text)),
  });
  const left = tree.with(Array.from(writes, ([path, text]) => [path, text === null ? undefined : leafOf(path, text)]));
  return snapshot(left, tree);
}
