import { posix } from "node:path";
import type { Dropped, Proposal } from "../../model/events.ts";
import { type Change, type Difference, type FileTree, type Leaf, LINK } from "../../model/file-tree.ts";
import type { Version } from "../../model/protection.ts";
import type { Content, EditReview, FailedTest } from "../../model/test-edits.ts";
import type { Guard } from "../../protect/guard.ts";
import type { Store } from "../git/store.ts";

export const versionOf = (store: Store, leaf: Leaf | undefined): Version | undefined =>
  leaf && { link: leaf.mode === LINK, text: async () => new TextDecoder().decode(store.read(leaf.oid)) };

interface Rules {
  store: Store;
  guard: Guard;
  /** Paths that the worker was never given: held-out checks and quarantined secrets. */
  withheld(path: string): boolean;
  /** The tests that failed at lap 0. With them, additions to tests are kept, and so are changes to other tests. */
  failed?: readonly FailedTest[] | undefined;
}

const editOf = (store: Store, { path, before, after }: Difference) => ({
  path,
  before: versionOf(store, before),
  after: versionOf(store, after),
});

function leafOf(store: Store, content: Content, { before, after }: Difference): Leaf | undefined {
  if (typeof content === "string") return content === "base" ? before : after;
  return after && { mode: after.mode, oid: store.put("blob", Buffer.from(content.text)) };
}

/**
 * The tree in which a snapshot's old tests stand as they did in the base, with no test that was added, and the changes
 * to them that need approval. It is the snapshot itself if no test differs.
 */
export async function oldTestsOf(
  { base, tree }: Record<"base" | "tree", FileTree>,
  { store, guard, failed }: { store: Store; guard: Guard; failed: readonly FailedTest[] },
): Promise<{ tree: FileTree; proposals: Proposal[] }> {
  const proposals: Proposal[][] = [];
  const putBack: Change[] = [];
  for (const difference of base.diff(tree)) {
    const review = await guard.review(editOf(store, difference), failed);
    proposals.push(review.proposals);
    if (review.withOldTests !== "worker")
      putBack.push([difference.path, leafOf(store, review.withOldTests, difference)]);
  }
  const [gone, written] = [putBack.flatMap(([path, leaf]) => (leaf ? [] : path)), putBack.filter(([, leaf]) => leaf)];
  return { tree: putBack.length > 0 ? tree.without(gone).with(written) : tree, proposals: proposals.flat() };
}

/** Turns what a worker left into a snapshot: the previous one, plus the edits that are allowed. */
export async function snapshotOf(
  { base, previous, left }: Record<"base" | "previous" | "left", FileTree>,
  { store, guard, withheld, failed }: Rules,
): Promise<{ tree: FileTree; dropped: Dropped[] }> {
  const dropped: Dropped[] = [];
  const kept: Difference[] = [];
  async function review(difference: Difference): Promise<Pick<EditReview, "delivered" | "leftOut">> {
    const drop = (leftOut: string) => ({ delivered: "base", leftOut }) as const;
    const edit = editOf(store, difference);
    if (withheld(edit.path)) return drop("that name is reserved for a file that you are not given");
    if (edit.after?.link && leavesTree(edit.path, await edit.after.text()))
      return drop("it is a link to a place outside the tree");
    if (failed) return guard.review(edit, failed);
    const why = await guard.objection(edit);
    return why ? drop(why) : { delivered: "worker" };
  }

  // Each edit is judged against the base, so that small steps cannot add up to one that would have been dropped.
  const differsFromBase = new Set(Array.from(base.diff(left), ({ path }) => path));
  for (const edit of previous.diff(left)) {
    const fromBase = { ...edit, before: base.leaf(edit.path) };
    const { delivered = "worker", leftOut }: Partial<EditReview> = differsFromBase.has(edit.path)
      ? await review(fromBase)
      : {};
    if (leftOut) dropped.push({ path: edit.path, why: leftOut });
    if (delivered !== "base") kept.push({ ...edit, after: leafOf(store, delivered, fromBase) });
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
