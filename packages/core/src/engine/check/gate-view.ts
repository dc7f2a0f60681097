import { join, posix } from "node:path";
import { type FileTree, LINK } from "../../model/file-tree.ts";
import type { GateContext } from "../../plugin/contract.ts";
import { blobOnDisk } from "../../workspace/git/object-id.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** A gate's view of a snapshot. It gives the stored bytes, and its paths start at `dir`, where the gate runs. */
export function gateView(
  { store, subfolder, plan }: Workspace,
  base: FileTree,
  snapshot: FileTree,
  dir: string,
): Pick<GateContext, "files" | "changed" | "read" | "settings"> {
  const prefix = subfolder && `${subfolder}/`;
  const inside = (paths: string[]) =>
    paths.flatMap((path) => (path.startsWith(prefix) ? path.slice(prefix.length) : []));
  let files: string[] | undefined;
  return {
    settings: plan.package?.settings ?? {},
    // Listed on demand, because most gates never ask and the cost follows the size of the repository.
    get files() {
      files ??= snapshot.folder(subfolder)?.paths().sort() ?? [];
      return files;
    },
    changed: inside(Array.from(base.diff(snapshot), ({ path }) => path)),
    async read(path, from = "snapshot") {
      const leaf = (from === "base" ? base : snapshot).leaf(posix.join(subfolder, path));
      if (!leaf || leaf.mode === LINK) return undefined;
      // The store starts git for each blob that it borrows, which is too slow for a gate that reads every file.
      return blobOnDisk(join(dir, path), leaf.oid) ?? store.read(leaf.oid);
    },
  };
}
