// Reads the user's checkout, uncommitted edits included. Nothing here writes to it.

import { existsSync, lstatSync, readFileSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { type Change, EXECUTABLE, FILE, FileTree, type Leaf, LINK, prefixOf } from "../model/file-tree.ts";
import { matcher } from "../protect/paths/globs.ts";
import { tryLstat } from "../system/disk.ts";
import { messageOf } from "../system/errors.ts";
import { askGit, git, gitList } from "../system/git.ts";
import { memoize } from "../system/memoize.ts";
import { Refusal } from "../system/refusal.ts";
import { holdsPackages, isReadable, originalOf } from "./deps/dependencies.ts";
import { type Committed, hasSecretName, isSecretFile, secretsIn } from "./deps/quarantine.ts";
import { LEFTOVERS, RESERVED } from "./git/ignore-rules.ts";
import { type ObjectFormat, objectId } from "./git/object-id.ts";
import { isTooLong } from "./tree/path-limits.ts";
import { type Source, SourceFiles, UNTRACKED, untrackedIn } from "./tree/source.ts";

const SUBMODULE = "160000";

export interface Repository {
  root: string;
  /** Where it was found from, relative to the root. */
  subfolder: string;
  /** The .git folder, which for a linked worktree or a submodule lies elsewhere. */
  gitDir: string;
  format: ObjectFormat;
  /** Null before the first commit. */
  commit: string | null;
}

export function findRepository(cwd: string): Repository {
  try {
    const facts = git(["rev-parse", "--show-toplevel", "--git-common-dir", "--show-object-format"], { cwd });
    const [root = "", gitDir = "", format] = facts.split("\n");
    return {
      root: realpathSync(root),
      subfolder: path.relative(realpathSync(root), realpathSync(cwd)),
      gitDir: realpathSync(path.resolve(cwd, gitDir)),
      format: format === "sha256" ? format : "sha1",
      commit: askGit(["rev-parse", "--verify", "--quiet", "HEAD"], { cwd }) ?? null,
    };
  } catch (error) {
    if (!messageOf(error).includes("not a git repository")) throw new Refusal(messageOf(error));
    throw new Refusal(`${cwd} is not in a git repository. Run git init there first; no commit is needed.`);
  }
}

export function repositorySource(repository: Repository, isUnshared: (path: string) => boolean): Source {
  const { root } = repository;
  const { tree, shared, quarantined, submodules, unsupported } = listCheckout(root, isUnshared);
  const committed = committedIn(root, tree);
  const dependencies = [...new Set(shared)].filter(
    (dependency) => !isUnshared(dependency) && isReadable(path.join(root, dependency)),
  );
  return {
    files: new SourceFiles(root, tree),
    lent: dependencies.map((dependency) => ({
      path: dependency,
      without: secretsIn(originalOf({ root, path: dependency }), committed),
    })),
    quarantined,
    unsupported,
    excludes: outerIgnoreRules(repository),
    format: repository.format,
    objects: path.join(repository.gitDir, "objects"),
    checkout: { root, submodules },
  };
}

/** The checkout, without the ignored and untracked files that these globs name. */
export function sourceWithout(repository: Repository, globs: readonly string[] = []): Source {
  const isExcluded = matcher(globs);
  const source = repositorySource(repository, isExcluded);
  if (globs.length > 0) source.files.remove([...untrackedIn(source)].filter(isExcluded));
  return source;
}

/** `tree` has git's id for each file that it tracks. */
function committedIn(root: string, tree: FileTree): Committed {
  let oids: Set<string> | undefined;
  return {
    has(content) {
      oids ??= new Set(Array.from(tree.leaves(), ([, { oid }]) => oid));
      return (["sha1", "sha256"] as const).some((format) => oids?.has(objectId(format, "blob", content)));
    },
    beside(file) {
      const files = tree.parentOf(path.relative(root, file))?.files;
      return (files?.names() ?? []).flatMap((name) =>
        files?.get(name)?.oid ? path.join(path.dirname(file), name) : [],
      );
    },
  };
}

interface Listed extends Record<"shared" | "quarantined" | "submodules" | "unsupported", string[]> {
  tree: FileTree;
}

/** Sorts the files of a repository and its submodules. A submodule's files count as the repository's own. */
function listCheckout(root: string, isExcluded: (path: string) => boolean): Listed {
  const quarantined: string[] = [];
  const shared: string[] = [];
  const gitlinks = new Set<string>();
  const unsupported: string[] = [];
  const modeOf = modeReader(root, (relative) => unsupported.push(relative));
  function* trackedFiles(): Generator<[string, Leaf]> {
    for (const row of gitList(["ls-files", "--stage", "-z"], { cwd: root })) {
      const [, mode, oid = "", relative = ""] = /^(\d+) (\w+) \d\t(.*)$/s.exec(row) ?? [];
      if (mode === SUBMODULE) {
        gitlinks.add(relative);
        continue;
      }
      const kind = modeOf(relative);
      if (kind) yield [relative, { mode: kind === FILE && mode === EXECUTABLE ? mode : kind, oid }];
    }
  }
  const tracked = FileTree.of(trackedFiles());
  const committed = committedIn(root, tracked);
  const untracked: Change[] = [];
  const isPackageFolder = memoize((folder) => holdsPackages(path.join(root, folder)));
  const status = [
    "status",
    "--porcelain",
    "-z",
    "--no-renames",
    "--untracked-files=all",
    "--ignored=matching",
    "--ignore-submodules=all",
  ];
  for (const row of gitList(status, { cwd: root })) {
    const [, kind, relative = "", slash] = /^(\?\?|!!) (.*?)(\/?)$/s.exec(row) ?? [];
    if (!kind || RESERVED.test(relative) || LEFTOVERS.test(relative)) continue;
    // An untracked folder is listed whole only if it is a repository of its own.
    const isDependency = kind === "!!" || slash === "/";
    // Installed packages are shared as one folder, even where nobody told git to ignore it as a whole.
    const dependencies = [...foldersOf([`${relative}/`])].find(
      (folder) => !tracked.folder(folder) && isPackageFolder(folder),
    );
    const isSecret = () =>
      hasSecretName(prefixOf(relative)) || isSecretFile(path.join(root, relative), kind === "!!", committed);
    if (!dependencies && isSecret()) quarantined.push(relative);
    else if (isDependency || dependencies) shared.push(dependencies ?? relative);
    else {
      const mode = modeOf(relative);
      if (mode) untracked.push([relative, { ...UNTRACKED, mode }]);
    }
  }

  const submodules: string[] = [];
  for (const at of gitlinks) {
    const folder = path.join(root, at);
    // One that was never checked out is an empty folder.
    if (isExcluded(at) || !existsSync(path.join(folder, ".git")) || realpathSync(folder) !== folder) {
      shared.push(at);
      continue;
    }
    const within = (paths: string[]) => paths.map((inner) => `${at}/${inner}`);
    const inner = listCheckout(folder, (each) => isExcluded(`${at}/${each}`));
    // Its blobs are not among the objects of the outer repository.
    for (const [file, { mode }] of inner.tree.leaves(`${at}/`)) untracked.push([file, { ...UNTRACKED, mode }]);
    submodules.push(at, ...within(inner.submodules));
    for (const each of within(inner.shared)) shared.push(each);
    quarantined.push(...within(inner.quarantined));
    for (const each of within(inner.unsupported)) unsupported.push(each);
  }
  return { tree: tracked.with(untracked), shared, quarantined, submodules, unsupported };
}

/** Tells whether a path is a file or a link, or else nothing that a tree can hold. */
function modeReader(
  root: string,
  onUnsupported: (relative: string) => void,
): (relative: string) => typeof FILE | typeof LINK | undefined {
  /** Whether a prefix is a folder, with no link on the way to it. */
  const isReal = memoize((prefix): boolean => {
    const folder = prefix.slice(0, -1);
    return prefix === "" || (isReal(prefixOf(folder)) && Boolean(tryLstat(`${root}/${folder}`)?.isDirectory()));
  });
  return (relative) => {
    if (isTooLong(relative)) return void onUnsupported(relative);
    const stats = isReal(prefixOf(relative)) ? lstatSync(`${root}/${relative}`, { throwIfNoEntry: false }) : undefined;
    if (!stats && relative.includes("\ufffd")) return void onUnsupported(relative);
    if (RESERVED.test(relative)) return undefined;
    if (stats?.isSymbolicLink()) return LINK;
    return stats?.isFile() ? FILE : undefined;
  };
}

/** Every folder that holds one of these paths, outermost first. */
export function foldersOf(paths: Iterable<string>): Set<string> {
  const folders = new Set<string>();
  for (const each of paths) {
    for (let slash = each.indexOf("/"); slash !== -1; slash = each.indexOf("/", slash + 1))
      folders.add(each.slice(0, slash));
  }
  return folders;
}

function outerIgnoreRules({ root, gitDir }: Repository): string {
  const usual = path.join(process.env.XDG_CONFIG_HOME || path.join(homedir(), ".config"), "git/ignore");
  const personal = askGit(["config", "--path", "core.excludesFile"], { cwd: root }) ?? usual;
  return [path.resolve(root, personal), path.join(gitDir, "info/exclude")]
    .flatMap((file) => (existsSync(file) ? readFileSync(file, "utf8").split("\n") : []))
    .filter((line) => line.trim() !== "" && !line.startsWith("#"))
    .join("\n");
}
