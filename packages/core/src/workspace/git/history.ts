// The .git folders of a tree. Each is disposable, and its objects lie outside the tree, where commands can only read.
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { FileTree } from "../../model/file-tree.ts";
import { isWithin, makeRealFolder, namesIn, removeAll } from "../../system/disk.ts";
import { askGit, git, storeGitEnv, userGitEnv } from "../../system/git.ts";
import { sha256 } from "../../system/sha256.ts";
import { copyIndex, loadGitState, type RepositoryState } from "./git-state.ts";
import { packHistory, writeFolder } from "./packs.ts";
import { emptyRepository, type Store } from "./store.ts";

const [NAME, EMAIL] = ["bounded-loops", "bounded-loops@localhost"];
const AUTHOR = `${NAME} <${EMAIL}> 0 +0000`;

/** The trees keep the checkout's file times but not its inodes, so git is to go by time and size alone. */
const CONFIG = `[user]\n\tname = ${NAME}\n\temail = ${EMAIL}\n[core]\n\tprotectNTFS = false\n\tcheckStat = minimal\n\ttrustctime = false\n[gc]\n\tauto = 0\n`;

interface Repository extends RepositoryState {
  /** The object folder that holds its history. */
  objects: string;
}

export interface HistorySource {
  store: Store;
  /** The base without the held-out checks, and the whole of it. */
  visible: FileTree;
  base: FileTree;
  /** The id of the whole base. */
  oid: string;
  checkout: string | undefined;
}

export class History {
  /** False if the base is shown as a single commit: the checkout's history is not available, or has a held-out file. */
  readonly isReal: boolean;
  readonly #dir: string;
  readonly #repositories: Repository[];
  /** The files that the indexes were made for. */
  readonly #indexed: FileTree;

  /** `dir` is where the objects are kept. */
  constructor(dir: string, { store, visible, base, oid, checkout }: HistorySource) {
    const heldOut = [...base.diff(visible)].map(({ path: file, before }) => ({ file, oid: before?.oid ?? "" }));
    const state = checkout === undefined ? undefined : loadGitState(store);
    const real = state?.repositories.map((each) => inCheckout(each, path.join(checkout ?? "", each.at), heldOut));
    const whole = real?.every((each) => each !== undefined) ? real : undefined;
    this.isReal = whole !== undefined;
    this.#dir = dir;
    this.#repositories = whole ?? [oneCommit(store, visible, path.join(dir, "index"))];
    const indexed = whole && state && state.base !== oid ? store.readTree(state.base) : visible;
    this.#indexed = indexed.without(heldOut.map(({ file }) => file));
  }

  /** Their paths in a tree. */
  get gitDirs(): string[] {
    return this.#repositories.map(({ at }) => path.join(at, ".git"));
  }

  async pack(): Promise<void> {
    const wanted = this.#repositories.map((each) => this.#packedAt(each));
    for (const name of namesIn(this.#dir))
      if (!wanted.includes(path.join(this.#dir, name))) removeAll(path.join(this.#dir, name));
    for (const repository of this.#repositories) {
      const { format, objects, commit, refs, staged, shallow, indexDir } = repository;
      const tips = [...(commit ? [commit] : []), ...refs.map(({ oid }) => oid), ...staged];
      const gitDir = this.#packedAt(repository);
      await packHistory(gitDir, { format, from: objects, tips, shallow });
      if (this.isReal) continue;
      mkdirSync(indexDir, { recursive: true });
      const env = { ...storeGitEnv(gitDir), GIT_INDEX_FILE: path.join(indexDir, "index") };
      git(["-c", "core.protectNTFS=false", "read-tree", `${commit}`], { env });
    }
  }

  /** Gives the folder `dir` its .git folders. If `staged` is given, `dir` must hold it, and its edits are staged. */
  writeTo(dir: string, excludes: string[], staged?: FileTree): void {
    const edits = staged ? [...this.#indexed.diff(staged)] : [];
    const ownerOf = (file: string) => this.#repositories.findLast(({ at }) => at === "" || isWithin(at, file));
    for (const repository of this.#repositories) {
      const { at } = repository;
      if (staged?.obstructs(path.join(at, ".git"))) continue;
      const [workTree, gitDir] = [path.join(dir, at), path.join(dir, at, ".git")];
      makeRealFolder(dir, at || ".");
      this.#write(gitDir, repository, at === "" ? excludes : []);
      // A file that was unstaged stays so, or an edit to it would hide it from a check of unstaged files.
      const unstaged = new Set(repository.unstaged);
      const own = edits.filter((edit) => ownerOf(edit.path) === repository);
      const env = { ...storeGitEnv(gitDir), GIT_WORK_TREE: workTree };
      for (const how of ["--force-remove", "--add"]) {
        const files = own
          .filter(({ after }) => Boolean(after) === (how === "--add"))
          .map((edit) => path.relative(`/${at}`, `/${edit.path}`));
        const input = files.flatMap((file) => (unstaged.has(file) ? [] : `${file}\0`)).join("");
        if (input) git(["update-index", how, "--replace", "-z", "--stdin"], { cwd: workTree, env, input });
      }
    }
  }

  #write(gitDir: string, repository: Repository, excludes: string[]): void {
    const { format, branch, commit, refs, shallow, settings, indexDir } = repository;
    const empty = emptyRepository(format, false);
    const lines = (all: string[]) => all.map((line) => `${line}\n`).join("");
    const core = settings.map(([name, value]) => `\t${name.replace("core.", "")} = ${JSON.stringify(value)}`);
    // A single commit holds the files' own bytes, so no .gitattributes may convert them before they are compared.
    const attributes = this.isReal ? "* !working-tree-encoding\n" : "* -text -ident -filter !working-tree-encoding\n";
    writeFolder(gitDir, {
      ...empty,
      HEAD: branch ? `ref: ${branch}\n` : `${commit}\n`,
      config: `${empty.config}${CONFIG}[core]\n\tsafecrlf = false\n${lines(core)}`,
      objects: { pack: {}, info: { alternates: `${path.join(this.#packedAt(repository), "objects")}\n` } },
      "packed-refs": lines(refs.flatMap(({ name, oid, target }) => (target ? [] : `${oid} ${name}`))),
      info: { exclude: lines(excludes), attributes },
      hooks: {},
      ...(shallow.length > 0 && { shallow: lines(shallow) }),
    });
    for (const { name, target } of refs.filter((ref) => ref.target)) {
      mkdirSync(path.dirname(path.join(gitDir, name)), { recursive: true });
      writeFileSync(path.join(gitDir, name), `ref: ${target}\n`);
    }
    copyIndex(indexDir, gitDir);
  }

  #packedAt({ at }: Repository): string {
    return path.join(this.#dir, `${sha256(at).slice(0, 12)}.git`);
  }
}

/** A recorded repository with the objects that the checkout has now. Undefined if it cannot or must not be shown. */
function inCheckout(
  state: RepositoryState,
  cwd: string,
  heldOut: { file: string; oid: string }[],
): Repository | undefined {
  const objects = existsSync(path.join(cwd, ".git"))
    ? askGit(["rev-parse", "--git-path", "objects"], { cwd })
    : undefined;
  if (objects === undefined) return undefined;
  const { at, commit, refs, staged } = state;
  const asked = [commit ?? [], ...refs.map(({ oid }) => oid), ...staged, ...heldOut.map(({ oid }) => oid)].flat();
  // A partial clone would try to fetch what is missing.
  const env = { ...userGitEnv(), GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "" };
  const present = new Set(
    git(["cat-file", "--batch-check=%(objectname)"], { cwd, env, input: `${asked.join("\n")}\n` }).split("\n"),
  );
  if ([commit ?? [], ...staged].flat().some((oid) => !present.has(oid))) return undefined;

  const inside = heldOut.flatMap(({ file }) =>
    at === "" || isWithin(at, file) ? path.relative(`/${at}`, `/${file}`) : [],
  );
  const names = (...command: string[]) => askGit(["--literal-pathspecs", ...command, "--", ...inside], { cwd }) !== "";
  const wasCommitted = inside.length > 0 && (names("rev-list", "-1", "--all", "--full-history") || names("ls-files"));
  if (wasCommitted || heldOut.some(({ oid }) => present.has(oid))) return undefined;
  return { ...state, refs: refs.filter(({ oid }) => present.has(oid)), objects: path.resolve(cwd, objects) };
}

function oneCommit(store: Store, base: FileTree, indexDir: string): Repository {
  const text = `tree ${store.putTree(base)}\nauthor ${AUTHOR}\ncommitter ${AUTHOR}\n\nThe base of this run\n`;
  const [commit, branch] = [store.put("commit", Buffer.from(text)), "refs/heads/main"];
  const objects = path.join(store.gitDir, "objects");
  const refs = [{ name: branch, oid: commit, target: "" }];
  return {
    at: "",
    format: store.format,
    branch,
    commit,
    refs,
    shallow: [],
    staged: [],
    unstaged: [],
    settings: [],
    indexDir,
    objects,
  };
}
