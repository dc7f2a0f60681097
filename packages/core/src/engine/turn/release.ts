// Puts back the dropped edits to the files that `resume --allow` has released.

import type { Journal } from "../../ledger/ledger.ts";
import type { FailedTest } from "../../model/test-edits.ts";
import { matcher } from "../../protect/paths/globs.ts";
import { mergeTrees } from "../../workspace/git/merge.ts";
import { withScratch } from "../../workspace/scratch.ts";
import { snapshotOf } from "../../workspace/tree/snapshot.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { MOST_LISTED, netChange } from "./work-tree.ts";

export async function releaseEdits(
  ledger: Journal,
  workspace: Workspace,
  failed: readonly FailedTest[],
): Promise<void> {
  const { store, guard, plan, project, isHeldOut } = workspace;
  const { state } = ledger;
  const isReleased = matcher(state.settings.allow ?? []);
  const previous = workspace.tree(state.tree);

  // The latest lap goes first, so that where two laps edited the same lines, its edit is the one that stays.
  let merged = previous;
  for (const { work } of state.laps.toReversed()) {
    if (!work?.attempted) continue;
    const base = store.readTree(work.tree);
    const edits = [...base.diff(store.readTree(work.attempted))].filter(({ path }) => isReleased(path));
    for (const { path, after } of edits) {
      const sides = { base, ours: merged, theirs: base.with([[path, after]]) };
      const { tree, conflicts } = await withScratch(project, async (scratch) => mergeTrees(store, sides, scratch));
      if (conflicts.length === 0) merged = tree;
    }
  }

  const withheld = (path: string) =>
    isHeldOut(path) || plan.quarantined.includes(path) || workspace.displacesHeldOut(path);
  const { tree, dropped } = await snapshotOf(
    { base: workspace.base, previous, left: merged },
    { store, guard, withheld, failed },
  );
  ledger.append({
    type: "lap.amended",
    tree: workspace.keep(tree),
    changed: Array.from(previous.diff(tree), ({ path }) => path).slice(0, MOST_LISTED),
    dropped: dropped.slice(0, MOST_LISTED),
    net: { ...netChange(workspace.base, tree, undefined), large: state.net.large },
  });
}
