// Delivers a result as a new branch. The user's files, index and current branch are not touched.

import path from "node:path";
import { FileTree } from "../../model/file-tree.ts";
import { isWithin } from "../../system/disk.ts";
import { someOf } from "../../system/format.ts";
import { askGit, git } from "../../system/git.ts";
import type { Project } from "../../system/project.ts";
import { Refusal } from "../../system/refusal.ts";
import { digestOfJson } from "../../system/sha256.ts";
import { mergeTrees } from "../../workspace/git/merge.ts";
import type { Store } from "../../workspace/git/store.ts";
import { withScratch } from "../../workspace/scratch.ts";
import { commitsOf, messageOf } from "./commits.ts";
import { Committer, commitTree } from "./committer.ts";
import { changesOf, type Work } from "./diff.ts";
import type { Result } from "./result.ts";
import { addsMarkers, uncommittedIn } from "./uncommitted.ts";

export interface BranchRequest {
  name: string;
  message?: string;
  /** Files of the base to leave out. */
  without?: readonly string[];
  /** Whether a branch of that name will do, if this same request made it and it has not moved. */
  reuses?: boolean;
  /** Is given the files that were uncommitted at the start and would be committed, if any. It throws to refuse. */
  onUncommitted?(files: string[]): Promise<void>;
}

export interface Branch {
  branch: string;
  commit: string;
  /** The files that were uncommitted when the run started, and that the branch holds. */
  uncommitted: string[];
}

/** The result's work on a repository, and that repository's folder. */
export function repositoryWorkOf(project: Project, result: Result, flag: string): { work: Work; cwd: string } {
  for (const { run: work } of result.work) {
    const { repository } = work.state.plan;
    if (repository) return { work, cwd: path.resolve(project.root, repository.root) };
  }
  throw new Refusal(`${flag} is for runs on a repository. Use --to DIR to get the files of this one.`);
}

/**
 * The branch starts at the commit that the run started from. Edits that were uncommitted then were part of what the
 * gate judged, so they come first, in a commit of their own. In the middle of a merge they are part of that merge,
 * which the result's first commit concludes.
 */
export async function applyToBranch(project: Project, result: Result, request: BranchRequest): Promise<Branch> {
  const { work, cwd } = repositoryWorkOf(project, result, "--branch");
  const { store } = result;
  const { plan, tree } = work.state;
  const ref = `refs/heads/${request.name}`;
  const made = digestOfJson([result.head, tree, request.message ?? "", request.without ?? []]).slice(-12);
  const reason = `bl apply: ${made}`;
  const isMade = request.reuses && askGit(["reflog", "-1", "--format=%gs", ref, "--"], { cwd }) === reason;
  if (!isMade) refuseName(cwd, request.name);
  refuseSubmodules(work);
  const from = plan.repository?.commit ?? null;
  const start = from && startCommit(store, cwd, from);
  const committed = from ? store.readTree(from) : FileTree.empty;
  const { changes, hidden, conflicted, merging } = uncommittedIn(store, cwd, plan, committed);
  const instead = `Apply it without --branch, and commit it yourself: bl apply ${result.argument}`;
  if (conflicted.length > 0 && !merging)
    throw new Refusal(`the run started in the middle of a merge, and its record does not say of what. ${instead}`);
  if (merging?.some((oid) => askGit(["cat-file", "-e", oid], { cwd }) === undefined))
    throw new Refusal(`the run started in the middle of a merge, of a commit that git no longer has. ${instead}`);

  const leftOut = new Set(request.without);
  const mine = changes.filter((change) => !leftOut.has(change.path));
  const uncommitted = mine.map((change) => change.path);
  if (uncommitted.length > 0) await request.onUncommitted?.(uncommitted);
  if (isMade) return { branch: request.name, commit: git(["rev-parse", ref], { cwd }), uncommitted };

  return withScratch(project, async (scratch) => {
    const base = store.readTree(plan.base);
    const visible = base.with(hidden.map(({ path: file, before }) => [file, before]));
    function withoutHidden(theirs: FileTree): FileTree {
      if (hidden.length === 0) return theirs;
      const { tree: merged, conflicts } = mergeTrees(store, { base, ours: visible, theirs }, scratch);
      if (conflicts.length === 0) return merged;
      throw new Refusal(
        `the result builds on your edits to ${someOf(conflicts)}, which git is set not to see. ${instead}`,
      );
    }

    const committer = new Committer({ store, cwd, scratch, start, committed });
    await committer.stage(mine);
    if (!merging?.length && conflicted.length === 0) committer.commit("Uncommitted work that the run started from\n");
    let previous = visible;
    for (const [index, commit] of commitsOf(result, tree, request.message).entries()) {
      const next = withoutHidden(store.readTree(commit.tree));
      const marked = conflicted.filter((file) =>
        addsMarkers(store, { before: committed.leaf(file), after: next.leaf(file) }),
      );
      if (marked.length > 0)
        throw new Refusal(
          `the markers of an unfinished merge are still in ${someOf(marked)}, so no branch was made. ${instead}`,
        );
      await committer.stage([...previous.diff(next)].filter((change) => !leftOut.has(change.path)));
      committer.commit(messageOf(result, commit, request.message !== undefined), index === 0 ? merging : []);
      previous = next;
    }

    const { tip } = committer;
    if (!tip || tip === start) throw new Refusal("git sees no change in the result, so there is nothing to commit");
    git(["update-ref", "--create-reflog", "-m", reason, ref, tip, ""], { cwd });
    return { branch: request.name, commit: tip, uncommitted };
  });
}

function refuseName(cwd: string, name: string): void {
  // Git answers with another name where this one is short for it, as @{-1} is.
  if (name.startsWith("-") || askGit(["check-ref-format", "--branch", name], { cwd }) !== name)
    throw new Refusal(`${name} is not a valid branch name`);
  // The branches a and a/b cannot both exist.
  const taken = git(["for-each-ref", "--format=%(refname:lstrip=2)", "refs/heads"], { cwd })
    .split("\n")
    .find((other) => `${name}/`.startsWith(`${other}/`) || other.startsWith(`${name}/`));
  if (taken) throw new Refusal(`the branch ${taken} exists already. Choose another name with --branch.`);
}

function refuseSubmodules(work: Work): void {
  const { submodules = [] } = work.state.plan.repository ?? {};
  if (submodules.length === 0) return;
  const inner = changesOf(work)
    .map((change) => change.path)
    .filter((file) => submodules.some((folder) => isWithin(folder, file)));
  if (inner.length > 0)
    throw new Refusal(
      `the result edits ${someOf(inner)} in a submodule, which a branch of this repository cannot hold. Apply it without --branch.`,
    );
}

/**
 * The commit that a run started from. If git has discarded it since, as after an amend, this makes one with the same
 * files from the run's store, on those of its parents that are left.
 */
function startCommit(store: Store, cwd: string, commit: string): string {
  const isThere = (oid: string) => askGit(["cat-file", "-e", `${oid}^{tree}`], { cwd }) !== undefined;
  if (isThere(commit)) return commit;
  if (!store.has(commit))
    throw new Refusal(`git no longer has commit ${commit}, which the run started from. Get its files with --to DIR.`);
  const [header = ""] = store.git(["cat-file", "commit", commit]).split("\n\n");
  const parents = Array.from(header.matchAll(/^parent (\w+)$/gm), ([, oid = ""]) => oid).filter(isThere);
  const tree = store.git(["rev-parse", `${commit}^{tree}`]);
  const known = parents.find((oid) => store.has(oid));
  git(["unpack-objects", "-q"], { cwd, input: store.pack(store.objectsBeyond(known, [tree])) });
  const message = `The files that the run started from\n\nThey are those of ${commit}, which git has discarded.\n`;
  return commitTree(cwd, tree, parents, message);
}
