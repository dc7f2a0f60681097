// Merges a result with the user's checkout as it is now. Nothing here writes to the checkout.
import { realpathSync } from "node:fs";
import path from "node:path";
import { type Change, type Difference, type FileTree, type Leaf, sameLeaf } from "../../model/file-tree.ts";
import { tryLstat } from "../../system/disk.ts";
import type { Project } from "../../system/project.ts";
import { saveGitState } from "../../workspace/git/git-state.ts";
import { mergeTrees } from "../../workspace/git/merge.ts";
import { Store, storeOf } from "../../workspace/git/store.ts";
import { findRepository, sourceWithout } from "../../workspace/repository.ts";
import { withScratch } from "../../workspace/scratch.ts";
import { statCacheFileOf } from "../../workspace/slot.ts";
import { ingest } from "../../workspace/tree/source.ts";
import type { MergedTree } from "../verify/check-merged.ts";
import { Conflict } from "./deliveries.ts";
import type { Work } from "./diff.ts";
import { isInRealFolder } from "./on-disk.ts";

export interface Merge {
  /** It holds the new files. */
  store: Store;
  root: string;
  /** For each path that the run changed: what the checkout has, and what it is to have. */
  changes: Difference[];
  /** The run's base with those paths as the checkout has them, and as it is to have them. */
  before: FileTree;
  after: FileTree;
  /** The files in which both sides' edits come together. */
  merged: string[];
  /** Set if the checkout with the result is not the tree that the gate judged. It stores all of that checkout. */
  unjudged?: () => MergedTree;
}

/** Throws a `Conflict` if the edits do not fit. Unless `isChecked`, only the files that the run changed are read. */
export async function withMerge<Result>(
  project: Project,
  work: Work,
  isChecked: boolean,
  body: (merge: Merge) => Promise<Result>,
): Promise<Result> {
  const { plan, tree } = work.state;
  const own = storeOf(work);
  const root = realpathSync.native(path.resolve(project.root, plan.repository?.root ?? "."));
  const [base, theirs] = [own.readTree(plan.base), own.readTree(tree)];
  const edits = [...base.diff(theirs)].sort((a, b) => (a.path < b.path ? -1 : 1));
  const onDisk = (store: Store, isStored?: () => boolean) =>
    edits.map(({ path: file }): Change => [file, leafAt(store, path.join(root, file), isStored)]);

  // The usual case, in which nothing has moved, stores nothing.
  const ids = new Map(onDisk(own, () => true));
  const isDone = ({ path: file, after }: Difference) => sameLeaf(ids.get(file), after);
  const needsMerge = edits.some((edit) => !isDone(edit) && !sameLeaf(ids.get(edit.path), edit.before));
  const source =
    isChecked && !edits.every(isDone) ? sourceWithout(findRepository(root), plan.repository?.unlent) : undefined;
  const now = source && ingest(source.files, own, statCacheFileOf(project), true);
  const moved = now ? [...base.diff(now)].filter((change) => !ids.has(change.path)) : [];
  if (!needsMerge && moved.length === 0)
    return body({ store: own, root, changes: edits, before: changed(base, [...ids]), after: theirs, merged: [] });

  return withScratch(project, async (scratch) => {
    const store = new Store(scratch, own.format).create(path.join(own.gitDir, "objects"), source?.objects);
    const mine = onDisk(store);
    const ours = changed(base, mine);
    const { tree: after, conflicts } = mergeTrees(store, { base, ours, theirs }, scratch);
    if (conflicts.length > 0) throw new Conflict(conflicts);
    const changes = edits.map(({ path: file }) => ({ path: file, before: ours.leaf(file), after: after.leaf(file) }));
    const merged = changes
      .filter((change) => ![change.before, theirs.leaf(change.path)].some((side) => sameLeaf(side, change.after)))
      .map((change) => change.path);
    const unjudged =
      source &&
      ((): MergedTree => {
        const isMoved = new Set(moved.map((change) => change.path));
        const stored = ingest(
          source.files.filter((file) => isMoved.has(file)),
          store,
        );
        const whole = changed(
          ours,
          moved.map(({ path: file }) => [file, stored.leaf(file)]),
        );
        saveGitState(store, root, source.checkout?.submodules ?? [], store.putTree(whole));
        const { lent, quarantined, excludes } = source;
        const withResult = changed(
          whole,
          changes.map((change) => [change.path, change.after]),
        );
        return { store, base: whole, tree: withResult, checkout: { lent, quarantined, excludes } };
      });
    return body({ store, root, changes, before: ours, after, merged, unjudged });
  });
}

/** A file is read whether or not git ignores it now. */
function leafAt(store: Store, file: string, isStored?: () => boolean): Leaf | undefined {
  const stats = isInRealFolder(file) ? tryLstat(file) : undefined;
  return stats?.isFile() || stats?.isSymbolicLink() ? store.putFile(file, stats, isStored) : undefined;
}

/** Deletions come first, since a file may take the place of a folder, or a folder that of a file. */
const changed = (tree: FileTree, changes: Change[]): FileTree =>
  tree.with(changes.filter(([file, leaf]) => !leaf && tree.leaf(file))).with(changes.filter(([, leaf]) => leaf));
