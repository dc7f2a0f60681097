// Where a project's runs are stored. In a repository that is inside the git folder, because `git clean` and
// `git stash --all` remove everything else that is not tracked.

import { constants, existsSync, readFileSync, realpathSync } from "node:fs";
import path from "node:path";
import { canAccess, entriesOf, isFolder } from "./disk.ts";
import { sha256 } from "./sha256.ts";

const FOLDER = "bounded-loops";

interface GitFolders {
  top: string;
  /** The git folder that all of a repository's worktrees share. */
  common: string;
  /** The name of a linked worktree. */
  worktree?: string;
}

/** Reads the layout that gitrepository-layout(5) describes. Every command needs this, and starting git costs more. */
export function gitFoldersOf(folder: string): GitFolders | undefined {
  const dotGit = path.join(folder, ".git");
  if (!existsSync(dotGit)) return folder === path.dirname(folder) ? undefined : gitFoldersOf(path.dirname(folder));
  const own = isFolder(dotGit) ? dotGit : pathIn(dotGit);
  if (!existsSync(path.join(own, "HEAD"))) return undefined;
  const commonFile = path.join(own, "commondir");
  if (!existsSync(commonFile)) return { top: folder, common: realpathSync(own) };
  return { top: folder, common: realpathSync(pathIn(commonFile)), worktree: path.basename(own) };
}

/** The path that a file of one line holds, which may be relative to the file's folder. */
export const pathIn = (file: string): string =>
  path.resolve(path.dirname(file), readFileSync(file, "utf8").replace(/^gitdir: |\r?\n$/g, ""));

/** Undefined outside a repository, and where its git folder is read-only and holds no records. */
export function recordsDirInGit(root: string): string | undefined {
  const git = gitFoldersOf(root);
  if (!git) return undefined;
  const dir = path.join(
    git.common,
    FOLDER,
    // Not in the worktree's own git folder, which `git gc` removes once the worktree has been moved.
    ...(git.worktree === undefined ? [] : ["worktrees", git.worktree]),
    ...subfolderOf(git, root),
  );
  return existsSync(dir) || canAccess(git.common, constants.W_OK) ? dir : undefined;
}

const subfolderOf = ({ top }: GitFolders, root: string) =>
  root === top ? [] : ["folders", sha256(path.relative(top, root)).slice(0, 12)];

/** Where the project at the same place in each linked worktree, present or removed, would have its records. */
export function recordsDirsOfWorktrees(root: string): string[] {
  const git = gitFoldersOf(root);
  if (!git) return [];
  return entriesOf(path.join(git.common, FOLDER, "worktrees")).map((dir) => path.join(dir, ...subfolderOf(git, root)));
}
