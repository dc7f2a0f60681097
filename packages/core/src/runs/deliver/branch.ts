// Delivers a result as a new branch. The user's files, index and current branch are not touched.

import path from "node:path";
import type { Run } from "../../ledger/read.ts";
import { type Difference, FileTree, LINK } from "../../model/file-tree.ts";
import { isWithin, removeAll } from "../../system/disk.ts";
import { someOf } from "../../system/format.ts";
import { askGit, git, gitList, userGitEnv } from "../../system/git.ts";
import { Refusal } from "../../system/refusal.ts";
import { extract } from "../../workspace/git/extract.ts";
import { RESERVED } from "../../workspace/git/ignore-rules.ts";
import { type Store, storeOf } from "../../workspace/git/store.ts";
import { isTooLong } from "../../workspace/tree/path-limits.ts";
import type { Commit } from "./commits.ts";
import { changesOf } from "./diff.ts";

/**
 * The branch starts at the commit that the run started from. Edits that were uncommitted then were part of what the
 * gate judged, so they come first, in a commit of their own.
 */
export async function applyToBranch(
  run: Run,
  commits: readonly Commit[],
  projectRoot: string,
  name: string,
  scratch: string,
): Promise<{ branch: string; commit: string }> {
  const { plan } = run.state;
  if (!plan.repository)
    throw new Refusal("--branch is for runs on a repository. Use --to DIR to get the files of this one.");
  const cwd = path.resolve(projectRoot, plan.repository.root);
  const ref = `refs/heads/${name}`;
  // Git answers with another name where this one is short for it, as @{-1} is.
  if (name.startsWith("-") || askGit(["check-ref-format", "--branch", name], { cwd }) !== name)
    throw new Refusal(`${name} is not a valid branch name`);
  // The branches a and a/b cannot both exist.
  const taken = git(["for-each-ref", "--format=%(refname:lstrip=2)", "refs/heads"], { cwd })
    .split("\n")
    .find((other) => `${name}/`.startsWith(`${other}/`) || other.startsWith(`${name}/`));
  if (taken) throw new Refusal(`the branch ${taken} exists already. Choose another name.`);

  const { submodules = [] } = plan.repository;
  const isInSubmodule = (relative: string) => submodules.some((folder) => isWithin(folder, relative));
  const inner = changesOf(run)
    .map((change) => change.path)
    .filter(isInSubmodule);
  if (inner.length > 0)
    throw new Refusal(
      `the result edits ${someOf(inner)} in a submodule, which a branch of this repository cannot hold. Apply it without --branch.`,
    );

  const store = storeOf(run);
  const hasIdentity = askGit(["var", "GIT_COMMITTER_IDENT"], { cwd }) !== undefined;
  const identity = hasIdentity ? [] : ["-c", "user.name=bounded-loops", "-c", "user.email=bounded-loops@localhost"];
  const options = { cwd, env: { ...userGitEnv(), GIT_INDEX_FILE: path.join(scratch, "index") } };
  const start = plan.repository.commit;
  let tip = start && startCommit(store, cwd, start, identity);
  git(["read-tree", tip ?? "--empty"], options);

  async function commit(changes: Difference[], message: string) {
    const before = git(["write-tree"], options);
    const rows: string[] = [];
    for (const { path: relative, after } of changes) {
      const file = path.join(scratch, "content");
      // Through git's own filters, as `git add` would: line endings, LFS.
      if (after && after.mode !== LINK) await extract(store, [{ file, leaf: after }]);
      const how = after?.mode === LINK ? ["--stdin"] : [`--path=${relative}`, "--", file];
      const oid =
        after &&
        git(["hash-object", "-w", ...how], { cwd, input: after.mode === LINK ? store.read(after.oid) : undefined });
      rows.push(`${after?.mode ?? 0} ${oid ?? "0".repeat(plan.base.length)}\t${relative}\0`);
      removeAll(file);
    }
    git(["update-index", "-z", "--index-info"], { ...options, input: rows.join("") });
    // Git passes over a path that it will not track, such as git~1, and still exits 0.
    const staged = new Set(gitList(["ls-files", "-z"], options));
    const lost = changes.filter((change) => change.after && !staged.has(change.path)).map((change) => change.path);
    if (lost.length > 0)
      throw new Refusal(`git will not commit ${someOf(lost, 10)}, so no branch was made. Apply it without --branch.`);
    const tree = git(["write-tree"], options);
    if (tree !== before)
      tip = git([...identity, "commit-tree", tree, ...(tip ? ["-p", tip] : [])], { cwd, input: message });
  }

  const committed = start ? store.readTree(start) : FileTree.empty;
  // What is tracked and absent from the base on purpose, or through a sparse checkout, was not deleted by anyone.
  const sparse = new Set(
    [...gitList(["ls-files", "-t", "-z"], { cwd })].flatMap((row) => (row.startsWith("S ") ? row.slice(2) : [])),
  );
  const wasKeptOut = (relative: string) =>
    sparse.has(relative) ||
    isTooLong(relative) ||
    RESERVED.test(relative) ||
    plan.quarantined.includes(relative) ||
    isInSubmodule(relative);
  const uncommitted = [...committed.diff(store.readTree(plan.base))].filter((change) => !wasKeptOut(change.path));
  await commit(uncommitted, "Uncommitted work that the run started from\n");
  let previous = store.readTree(plan.base);
  for (const { tree, message } of commits) {
    const next = store.readTree(tree);
    await commit([...previous.diff(next)], message);
    previous = next;
  }

  if (!tip) throw new Refusal("there is nothing to commit");
  git(["update-ref", ref, tip, ""], { cwd });
  return { branch: name, commit: tip };
}

/**
 * The commit that a run started from. If git has discarded it since, as after an amend, this makes one with the same
 * files from the run's store, on those of its parents that are left.
 */
function startCommit(store: Store, cwd: string, commit: string, identity: string[]): string {
  const isThere = (oid: string) => askGit(["cat-file", "-e", `${oid}^{tree}`], { cwd }) !== undefined;
  if (isThere(commit)) return commit;
  if (!store.has(commit))
    throw new Refusal(`git no longer has commit ${commit}, which the run started from. Get its files with --to DIR.`);
  const [header = ""] = store.git(["cat-file", "commit", commit]).split("\n\n");
  const parents = Array.from(header.matchAll(/^parent (\w+)$/gm), ([, oid = ""]) => oid).filter(isThere);
  const tree = store.git(["rev-parse", `${commit}^{tree}`]);
  const known = parents.find((oid) => store.has(oid));
  git(["unpack-objects", "-q"], { cwd, input: store.pack(store.objectsBeyond(known, [tree])) });
  const input = `The files that the run started from\n\nThey are those of ${commit}, which git has discarded.\n`;
  return git([...identity, "commit-tree", tree, ...parents.flatMap((oid) => ["-p", oid])], { cwd, input });
}
