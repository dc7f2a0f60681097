import { askGit, git } from "../../system/git.ts";
import { Refusal } from "../../system/refusal.ts";
import type { Store } from "../../workspace/git/store.ts";

/**
 * The commit that a run started from. If git has discarded it since, as after an amend, this makes one with the same
 * files from the run's store, on those of its parents that are left.
 */
export function startCommit(store: Store, cwd: string, commit: string, identity: string[]): string {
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
