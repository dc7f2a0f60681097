// What git says of the checkout when a run starts: its branch, refs and index. It is kept in the run's store, so that
// a check of what has changed since a branch means the same on every lap, whatever the user commits meanwhile.
import { copyFileSync, cpSync, existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import * as z from "zod";
import { ObjectId } from "../../model/plan.ts";
import { copyTimes, namesIn, textOrNothing } from "../../system/disk.ts";
import { askGit, git, gitList, storeGitEnv } from "../../system/git.ts";
import type { Store } from "./store.ts";

/** The settings that decide whether git calls a file changed. No other is taken: one could name a program or a token. */
const SETTINGS = "^core\\.(autocrlf|eol|filemode|symlinks|ignorecase|precomposeunicode|sparsecheckout)$";

const RepositoryState = z.object({
  /** Its folder in the tree: "" for the top, else a submodule's. */
  at: z.string(),
  format: z.enum(["sha1", "sha256"]),
  /** What HEAD names, unless it is detached. */
  branch: z.string().optional(),
  /** Absent before the first commit. */
  commit: ObjectId.optional(),
  /** Branches, tags and remote refs: no stash, note or reflog. A symbolic one has a target. */
  refs: z.array(z.object({ name: z.string(), oid: ObjectId, target: z.string() })),
  /** Where a shallow clone's history ends. */
  shallow: z.array(ObjectId),
  /** Blobs that only the index holds. */
  staged: z.array(ObjectId),
  /** Files that are untracked, or differ from the index. */
  unstaged: z.array(z.string()),
  /** Every file that git status lists, and those of them that are in conflict. Absent where that is not known. */
  changed: z.array(z.string()).optional(),
  unmerged: z.array(z.string()).optional(),
  /** The commits that are being merged into this one. Absent where that is not known. */
  merging: z.array(ObjectId).optional(),
  settings: z.array(z.tuple([z.string(), z.string()])),
});
export type RepositoryState = z.infer<typeof RepositoryState> & {
  /** The folder with copies of its index files. */
  indexDir: string;
};

const GitState = z.object({ base: ObjectId, repositories: z.array(RepositoryState) });

const dirOf = (store: Store) => path.join(store.gitDir, "checkout");

/** Records the repository at `root` and its submodules. `base` is the tree of their files as they are on disk. */
export function saveGitState(store: Store, root: string, submodules: readonly string[], base: string): void {
  const repositories = ["", ...submodules].map((at, place) =>
    readRepository(path.join(root, at), at, path.join(dirOf(store), String(place))),
  );
  writeFileSync(path.join(dirOf(store), "state.json"), JSON.stringify({ base, repositories }));
}

/** Records the refs of the repository at `root` as if `commit` were checked out, with nothing staged. */
export function saveGitStateAt(store: Store, root: string, commit: string): void {
  const indexDir = path.join(dirOf(store), "0");
  const found = readRepository(root, "", indexDir);
  git(["read-tree", commit], { env: { ...storeGitEnv(store.gitDir), GIT_INDEX_FILE: path.join(indexDir, "index") } });
  const own = {
    ...found,
    commit,
    branch: found.commit === commit ? found.branch : undefined,
    staged: [],
    unstaged: [],
    changed: undefined,
    unmerged: undefined,
    merging: undefined,
  };
  const base = store.git(["rev-parse", `${commit}^{tree}`]);
  writeFileSync(path.join(dirOf(store), "state.json"), JSON.stringify({ base, repositories: [own] }));
}

export function copyGitState(from: Store, to: Store): void {
  if (existsSync(dirOf(from))) cpSync(dirOf(from), dirOf(to), { recursive: true, preserveTimestamps: true });
}

/** Undefined for a store that has none, such as one that was fetched from another machine. */
export function loadGitState(store: Store): { base: string; repositories: RepositoryState[] } | undefined {
  const file = path.join(dirOf(store), "state.json");
  if (!existsSync(file)) return undefined;
  const { base, repositories } = GitState.parse(JSON.parse(readFileSync(file, "utf8")));
  return {
    base,
    repositories: repositories.map((each, place) => ({ ...each, indexDir: path.join(dirOf(store), String(place)) })),
  };
}

function readRepository(cwd: string, at: string, indexDir: string): z.infer<typeof RepositoryState> {
  const lines = (text = "") => text.split("\n").filter(Boolean);
  const [format, index = "", shallow = "", mergeHead = ""] = lines(
    git(
      [
        "rev-parse",
        "--show-object-format",
        ...["index", "shallow", "MERGE_HEAD"].flatMap((name) => ["--git-path", name]),
      ],
      { cwd },
    ),
  );
  copyIndex(path.dirname(path.resolve(cwd, index)), indexDir);
  const shape = "--format=%(objectname) %(refname) %(symref)";
  const refs = lines(git(["for-each-ref", shape, "refs/heads", "refs/tags", "refs/remotes"], { cwd })).map((line) => {
    const [oid = "", name = "", target = ""] = line.split(" ");
    return { name, oid, target };
  });
  const settings = lines(askGit(["config", "--get-regexp", SETTINGS], { cwd })).map((line): [string, string] => {
    const [name = "", value = "true"] = line.split(" ");
    return [name, value];
  });
  const idsIn = (file: string) => lines(textOrNothing(path.resolve(cwd, file)));
  return {
    at,
    format: format === "sha256" ? format : "sha1",
    refs,
    settings,
    shallow: idsIn(shallow),
    merging: idsIn(mergeHead),
    ...readStatus(cwd),
  };
}

type Status = Pick<RepositoryState, "branch" | "commit"> &
  Record<"staged" | "unstaged" | "changed" | "unmerged", string[]>;

/** Reads the porcelain v2 format of git-status(1). */
function readStatus(cwd: string): Status {
  const flags = [
    "--porcelain=v2",
    "-z",
    "--branch",
    "--no-ahead-behind",
    "--no-renames",
    "-uall",
    "--ignore-submodules=all",
  ];
  const status: Status = { staged: [], unstaged: [], changed: [], unmerged: [] };
  for (const row of gitList(["status", ...flags], { cwd })) {
    const [kind, letters = "", ...fields] = row.split(" ");
    if (letters === "branch.oid" && kind === "#") status.commit = ObjectId.safeParse(fields[0]).data;
    if (letters === "branch.head" && kind === "#" && fields[0] !== "(detached)")
      status.branch = `refs/heads/${fields[0]}`;
    const file = kind === "?" ? row.slice(2) : fields.slice(kind === "u" ? 8 : 6).join(" ");
    if (kind !== "#") status.changed.push(file);
    if (kind === "u") status.unmerged.push(file);
    if (kind === "?" || (kind === "1" && letters[1] !== ".")) status.unstaged.push(file);
    const oids = kind === "1" && letters[0] !== "." ? fields.slice(5, 6) : kind === "u" ? fields.slice(5, 8) : [];
    status.staged.push(...oids.filter((oid) => /[^0]/.test(oid)));
  }
  return status;
}

/** Copies an index with the files that a split one needs. Its time is kept, since git distrusts entries that are as new. */
export function copyIndex(from: string, to: string): void {
  mkdirSync(to, { recursive: true });
  for (const name of namesIn(from).filter((each) => /^(index|sharedindex\.\w+)$/.test(each))) {
    copyFileSync(path.join(from, name), path.join(to, name));
    copyTimes(statSync(path.join(from, name)), path.join(to, name));
  }
}
