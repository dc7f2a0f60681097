// How a run's base differs from the commit that it started on, as git saw it.
import { type Difference, type FileTree, LINK } from "../../model/file-tree.ts";
import type { Plan } from "../../model/plan.ts";
import { isWithin } from "../../system/disk.ts";
import { askGit, gitList } from "../../system/git.ts";
import { loadGitState } from "../../workspace/git/git-state.ts";
import { RESERVED } from "../../workspace/git/ignore-rules.ts";
import type { Store } from "../../workspace/git/store.ts";
import { isTooLong } from "../../workspace/tree/path-limits.ts";

export interface Uncommitted {
  /** What git status listed. */
  changes: Difference[];
  /** Edits that git was told not to see, by skip-worktree or assume-unchanged. They are often a machine's own settings. */
  hidden: Difference[];
  /** Those of `changes` that hold the markers of a conflict. */
  conflicted: string[];
  /** The commits that were being merged. Undefined if the record does not say. */
  merging: string[] | undefined;
}

export function uncommittedIn(store: Store, cwd: string, plan: Plan, committed: FileTree): Uncommitted {
  const { changed, unmerged, merging } = loadGitState(store)?.repositories[0] ?? {};
  const { submodules = [] } = plan.repository ?? {};
  // What is tracked and absent from the base on purpose was not deleted by anyone.
  const wasKeptOut = (file: string) =>
    isTooLong(file) ||
    RESERVED.test(file) ||
    plan.quarantined.includes(file) ||
    submodules.some((at) => isWithin(at, file));
  const all = [...committed.diff(store.readTree(plan.base))].filter((change) => !wasKeptOut(change.path));

  // git-ls-files(1): S is skip-worktree, and lower case is assume-unchanged.
  const rows = [...gitList(["ls-files", "-v", "-z"], { cwd })];
  const flagged = new Set(rows.flatMap((row) => (/^[Sa-z] /.test(row) ? row.slice(2) : [])));
  const listed = changed && new Set(changed);
  const isListed = ({ path }: Difference) => listed?.has(path) ?? !flagged.has(path);
  const hasModes = askGit(["config", "--type=bool", "core.fileMode"], { cwd }) !== "false";
  const changes = all.filter(isListed).map((change) => {
    const { before, after } = change;
    const keepsMode = !hasModes && before && after && before.mode !== LINK && after.mode !== LINK;
    return keepsMode ? { ...change, after: { ...after, mode: before.mode } } : change;
  });
  // A file that was staged with its markers is no longer unmerged.
  const suspects = merging?.length === 0 ? changes.filter(({ path }) => unmerged?.includes(path)) : changes;
  return {
    changes,
    hidden: all.filter((change) => !isListed(change) && flagged.has(change.path)),
    conflicted: suspects.filter((change) => addsMarkers(store, change)).map(({ path }) => path),
    merging,
  };
}

export function addsMarkers(store: Store, { before, after }: Pick<Difference, "before" | "after">): boolean {
  const count = (leaf: Difference["after"]) =>
    (leaf &&
      store
        .read(leaf.oid)
        .toString("latin1")
        .match(/^(<{7}|>{7})( |\r?$)/gm)?.length) ??
    0;
  const now = count(after);
  return now > 0 && now > count(before);
}
