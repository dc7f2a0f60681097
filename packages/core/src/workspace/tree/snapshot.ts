import { posix } from "node:path";
import type { Dropped } from "../../model/events.ts";
import { type Difference, type FileTree, type Leaf, LINK } from "../../model/file-tree.ts";
import type { Version } from "../../model/protection.ts";
import type { Guard } from "../../protect/guard.ts";
import type { Store } from "../git/store.ts";

export const versionOf = (store: Store, leaf: Leaf | undefined): Version | undefined =>
  leaf && { link: leaf.mode === LINK, text: async () => new TextDecoder().decode(store.read(leaf.oid)) };

interface Rules {
  store: Store;
  guard: Guard;
  /** Paths that the worker was never given: held-out checks and quarantined secrets. */
  withheld(path: string): boolean;
}

/** Turns what a worker left into a snapshot: the previous one, plus the edits that are allowed. */
export async function snapshotOf(
  { base, previous, left }: Record<"base" | "previous" | "left", FileTree>,
  { store, guard, withheld }: Rules,
): Promise<{ tree: FileTree; dropped: Dropped[] }> {
  const dropped: Dropped[] = [];
  const kept: Difference[] = [];
  async function objection(path: string, after: Leaf | undefined) {
    if (withheld(path)) return "that name is reserved for a file that you are not given";
    const edit = { path, before: versionOf(store, base.leaf(path)), after: versionOf(store, after) };
    if (edit.after?.link && leavesTree(path, await edit.after.text()))
      return "it is a link to a place outside the tree";
    return guard.objection(edit);
  }

  // Each edit is judged against the base, so that small steps cannot add up to one that would have been dropped.
  const differsFromBase = new Set(Array.from(base.diff(left), ({ path }) => path));
  for (const edit of previous.diff(left)) {
    const why = differsFromBase.has(edit.path) ? await objection(edit.path, edit.after) : undefined;
    if (why) dropped.push({ path: edit.path, why });
    else kept.push(edit);
  }

  // A protected file that was moved stays where it was, so its copy would only run the same tests twice.
  const stayed = new Set(dropped.flatMap(({ path }) => (left.leaf(path) ? [] : (previous.leaf(path)?.oid ?? []))));
  const thinned = previous.without(kept.flatMap(({ path, after }) => (after ? [] : path)));
  const written = kept.filter(({ path, before, after }) => {
    if (!after) return false;
    const isMoved = !before && stayed.has(after.oid);
    const why = isMoved
      ? "it is a protected file under another name"
      : thinned.obstructs(path) && "it would displace a protected file";
    if (why) dropped.push({ path, why });
    return !why;
  });
  return { tree: thinned.with(written.map(({ path, after }) => [path, after])), dropped };
}

/** A link out of the tree would make a pass depend on something that the snapshot does not hold. */
function leavesTree(path: string, target: string): boolean {
  const [, climb = "", descent = ""] = /^((?:\.\.?(?:\/+|$))*)(.*)$/s.exec(target) ?? [];
  // A `..` after a name could climb out through another link.
  return (
    posix.isAbsolute(target) ||
    descent.split("/").includes("..") ||
    posix.join(posix.dirname(path), climb).split("/")[0] === ".."
  );
}
