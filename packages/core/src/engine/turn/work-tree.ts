// The worker's tree over the life of a run: created once, then snapshotted after every turn.

import type { Journal } from "../../ledger/ledger.ts";
import type { EventOf, NetChange } from "../../model/events.ts";
import type { FileTree } from "../../model/file-tree.ts";
import { candidatesOf } from "../../model/race.ts";
import { openLap } from "../../model/state.ts";
import type { FailedTest } from "../../model/test-edits.ts";
import { mayRead } from "../../prepare/authority.ts";
import { tryLstat } from "../../system/disk.ts";
import { shorten } from "../../system/format.ts";
import { holdsPackages, originalOf } from "../../workspace/deps/dependencies.ts";
import type { Directory } from "../../workspace/directory.ts";
import { LEFTOVERS, RESERVED } from "../../workspace/git/ignore-rules.ts";
import { snapshotOf } from "../../workspace/tree/snapshot.ts";
import { type Workspace, workTreeOf } from "../../workspace/workspace.ts";
import type { Installed } from "../check/installer.ts";

export const MOST_LISTED = 100;
const LARGE_BYTES = 5 * 2 ** 20;

export type Snapshot = Pick<EventOf<"lap.worked">, "tree" | "changed" | "dropped" | "attempted" | "ignored" | "net">;

/** The base's files that the worker has no authority to read. They are in every snapshot, and never in its tree. */
function unreadable({ plan, base, isHeldOut }: Workspace): string[] {
  const isGiven = mayRead(plan);
  return plan.contract?.authority.reads ? base.paths((path) => !isGiven(path) && !isHeldOut(path)) : [];
}

export async function layOutWorkTree(
  workspace: Workspace,
  candidate: number | undefined,
  tree: string,
  { dependencies }: Installed,
): Promise<Directory> {
  const given = workspace.visible(workspace.tree(tree)).without(unreadable(workspace));
  const name = workTreeOf(candidate);
  const directory = workspace.directory(name);
  if (workspace.plan.contract?.authority.reads) {
    const isGiven = mayRead(workspace.plan);
    const shared = dependencies.filter(
      (dependency) => isGiven(dependency.path) || holdsPackages(originalOf(dependency)),
    );
    // It gets no .git, which would lead to the whole base.
    await directory.reset(given, { dependencies: shared });
  } else await workspace.layOut(name, given, { dependencies });
  workspace.markWorkTree(name);
  return directory;
}

/** Snapshots the work tree, and undoes the dropped edits in it, so that the worker next sees what the gate saw. */
export async function takeSnapshot(
  workspace: Workspace,
  directory: Directory,
  previousTree: string,
  failed: readonly FailedTest[],
): Promise<Snapshot> {
  const { store, guard, isIgnored, isHeldOut, plan } = workspace;
  const { checkout } = directory;
  const ignored: string[] = [];
  const found = checkout.scan((path, isFolder) => {
    const isDependency = directory.isDependency(path) || (isFolder && holdsPackages(`${checkout.dir}/${path}`));
    if (isDependency || RESERVED.test(path) || LEFTOVERS.test(path)) return "skip";
    if (!isIgnored(path, isFolder)) return "take";
    ignored.push(isFolder ? `${path}/` : path);
    return "skip";
  });
  const taken = checkout.take(found);
  const unread = new Set(unreadable(workspace));
  const unseen = [...unread].filter((path) => !taken.leaf(path));
  const left = taken.with(unseen.map((path) => [path, workspace.base.leaf(path)]));
  const previous = workspace.visible(workspace.tree(previousTree));
  const withheld = (path: string) =>
    isHeldOut(path) || unread.has(path) || plan.quarantined.includes(path) || workspace.displacesHeldOut(path);
  const { tree, dropped } = await snapshotOf(
    { base: workspace.baseFiles.tree, previous, left },
    { store, guard, withheld, failed },
  );
  const oid = workspace.keep(workspace.whole(tree));
  checkout.removeUnsupported(found.unsupported);
  const unsupported = found.unsupported.map(({ path, why }) => ({ path: shorten(path, 200), why }));
  await checkout.restore(tree.without([...unread]));
  const changed = Array.from(previous.diff(tree), ({ path }) => path).sort();
  return {
    tree: oid,
    changed: changed.slice(0, MOST_LISTED),
    dropped: [...unsupported, ...dropped].slice(0, MOST_LISTED),
    attempted: dropped.length > 0 ? store.putTree(workspace.whole(left)) : undefined,
    ignored: ignored.length > 0 ? ignored.slice(0, MOST_LISTED) : undefined,
    net: changed.length > 0 ? netChange(workspace.baseFiles.tree, tree, checkout.dir) : undefined,
  };
}

/** `dir` holds the files of `tree`. Without it, large files are not looked for. */
export function netChange(base: FileTree, tree: FileTree, dir: string | undefined): NetChange {
  const net: NetChange = { added: [], edited: [], deleted: [], files: 0 };
  for (const { path, before, after } of base.diff(tree)) {
    const paths = !before ? net.added : after ? net.edited : net.deleted;
    if (paths.length < MOST_LISTED) paths.push(path);
    net.files += 1;
    const bytes = before || dir === undefined ? 0 : (tryLstat(`${dir}/${path}`)?.size ?? 0);
    if (bytes >= LARGE_BYTES) net.large = [...(net.large ?? []), { path, bytes }].slice(0, MOST_LISTED);
  }
  return net;
}

/** Records each turn during which the engine died. If its work tree is gone, it changed nothing. Says if there was any. */
export async function recoverLaps(
  ledger: Journal,
  workspace: Workspace,
  failed: readonly FailedTest[],
  isRunning: (candidate: number | undefined) => boolean = () => false,
): Promise<boolean> {
  const lost = candidatesOf(ledger.state).flatMap(({ race, tree, laps }) => {
    const lap = openLap({ laps });
    return lap && !isRunning(race?.current) ? { lap, tree, candidate: race?.current } : [];
  });
  for (const { lap, tree, candidate } of lost) {
    const name = workTreeOf(candidate);
    let snapshot: Snapshot = { tree, changed: [], dropped: [] };
    if (workspace.hasWorkTree(name)) {
      const held = workspace.visible(workspace.tree(tree)).without(unreadable(workspace));
      snapshot = await takeSnapshot(workspace, workspace.existingDirectory(name, held), tree, failed);
    }
    const turn = { outcome: "interrupted", reason: "the engine ended during this turn" } as const;
    const spend = ledger.state.turns[lap.turn]?.spend ?? { tokens: null, cost_usd: null };
    ledger.append({ type: "lap.worked", lap: lap.number, candidate, turn, spend, ...snapshot });
  }
  return lost.length > 0;
}
