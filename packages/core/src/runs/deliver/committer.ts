// Makes commits in the user's repository through an index of its own, as that user's `git commit` would.
import path from "node:path";
import { type Difference, FILE, type FileTree, type Leaf, LINK } from "../../model/file-tree.ts";
import { removeAll } from "../../system/disk.ts";
import { orRefuse } from "../../system/errors.ts";
import { someOf } from "../../system/format.ts";
import { askGit, git, gitList, userGitEnv } from "../../system/git.ts";
import { Refusal } from "../../system/refusal.ts";
import { extract } from "../../workspace/git/extract.ts";
import type { Store } from "../../workspace/git/store.ts";
import { attributesOf, CONVERSIONS, clean, isFiltered } from "./filters.ts";

const FALLBACK_IDENTITY = ["-c", "user.name=bounded-loops", "-c", "user.email=bounded-loops@localhost"];

/** Commits a tree under the user's name, signed if git is set to sign. `commit-tree` does not read that setting. */
export function commitTree(cwd: string, tree: string, parents: readonly string[], message: string): string {
  const hasIdentity = ["AUTHOR", "COMMITTER"].every((who) => askGit(["var", `GIT_${who}_IDENT`], { cwd }));
  const signs = askGit(["config", "--type=bool", "commit.gpgSign"], { cwd }) === "true";
  const args = ["commit-tree", ...(signs ? ["-S"] : []), ...parents.flatMap((oid) => ["-p", oid]), tree];
  return orRefuse(`git could not ${signs ? "sign" : "make"} the commit, so no branch was made`, () =>
    git([...(hasIdentity ? [] : FALLBACK_IDENTITY), ...args], { cwd, input: message }),
  );
}

interface Place {
  store: Store;
  cwd: string;
  scratch: string;
  /** The commit to start from, and its files. */
  start: string | null;
  committed: FileTree;
}

export class Committer {
  tip: string | null;
  readonly #place: Place;
  readonly #options: { cwd: string; env: NodeJS.ProcessEnv };
  #tree: string;

  constructor(place: Place) {
    const { cwd, scratch, start } = place;
    this.#place = place;
    this.#options = { cwd, env: { ...userGitEnv(), GIT_INDEX_FILE: path.join(scratch, "index") } };
    this.tip = start;
    git(["read-tree", start ?? "--empty"], this.#options);
    this.#tree = git(["write-tree"], this.#options);
  }

  /** A file keeps the mode that git has for it unless the change is to its mode, since some disks keep none. */
  async stage(changes: readonly Difference[]): Promise<void> {
    const incoming = changes.flatMap(({ path: file, after }) => (after ? [[file, after] as const] : []));
    const [oids, modes] = [await this.#store(incoming), this.#modes()];
    const none = "0".repeat(this.#tree.length);
    const rows = changes.map(({ path: file, before, after }) => {
      const mode = after && ((after.mode === before?.mode && modes.get(file)) || after.mode);
      return `${mode ?? 0} ${oids.get(file) ?? none}\t${file}\0`;
    });
    git(["update-index", "-z", "--index-info"], { ...this.#options, input: rows.join("") });
    // Git passes over a path that it will not track, such as git~1, and still exits 0.
    const staged = this.#modes();
    const lost = incoming.map(([file]) => file).filter((file) => !staged.has(file));
    if (lost.length > 0)
      throw new Refusal(`git will not commit ${someOf(lost, 10)}, so no branch was made. Apply it without --branch.`);
  }

  /** Makes none if nothing has changed, unless it merges other commits. */
  commit(message: string, merging: readonly string[] = []): void {
    const tree = git(["write-tree"], this.#options);
    if (tree === this.#tree && merging.length === 0) return;
    this.tip = commitTree(this.#place.cwd, tree, [...(this.tip ? [this.tip] : []), ...merging], message);
    this.#tree = tree;
  }

  #modes(): Map<string, string> {
    const rows = gitList(["ls-files", "--stage", "-z"], this.#options);
    return new Map(Array.from(rows, (row) => [row.slice(row.indexOf("\t") + 1), row.slice(0, 6)]));
  }

  /** Stores each file as `git add` would. Those that git does not convert go in together. */
  async #store(files: (readonly [string, Leaf])[]): Promise<Map<string, string>> {
    const { store, cwd, scratch, committed } = this.#place;
    const attributes = attributesOf(
      cwd,
      files.map(([file]) => file),
      CONVERSIONS,
    );
    const hasCrlf = (leaf: Leaf | undefined) => leaf !== undefined && store.read(leaf.oid).includes("\r\n");
    const isAutomatic = /^(true|input|yes|on|1)$/i.test(askGit(["config", "core.autocrlf"], { cwd }) ?? "");
    function isConverted(file: string, leaf: Leaf): boolean {
      const own = attributes.get(file);
      if (leaf.mode === LINK || !(own || isAutomatic)) return false;
      if (isFiltered(own)) return true;
      // Where git guesses what is text, it leaves the line endings of a file that was committed with CRLF.
      return hasCrlf(leaf) && !((!own || own.text === "auto") && hasCrlf(committed.leaf(file)));
    }
    const oids = new Map<string, string>();
    for (const [file, leaf] of files) if (isConverted(file, leaf)) oids.set(file, await clean(this.#place, file, leaf));

    const plain = files.filter(([file]) => !oids.has(file));
    const targets = plain.map(([, { oid }], index) => ({
      file: path.join(scratch, `blob-${index}`),
      leaf: { mode: FILE, oid },
    }));
    await extract(store, targets);
    const input = targets.map(({ file }) => `${file}\n`).join("");
    git(["hash-object", "-w", "--no-filters", "--stdin-paths"], { cwd, input });
    for (const { file } of targets) removeAll(file);
    for (const [file, { oid }] of plain) oids.set(file, oid);
    return oids;
  }
}
