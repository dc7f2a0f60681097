import { existsSync, lstatSync, readlinkSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { isFolder, isWithin, tryLstat } from "./disk.ts";
import type { Environment } from "./environment.ts";
import { askGit } from "./git.ts";
import { pathIn, recordsDirInGit } from "./records-dir.ts";
import { Refusal } from "./refusal.ts";
import { resolveLinks, userFolders } from "./user-folders.ts";

const FOLDER = ".bounded-loops";

/** Where things are kept. */
export interface Project {
  root: string;
  /** Why that is the root. */
  origin: "flag" | "variable" | "existing" | "git" | "cwd";
  /** The project's .bounded-loops folder: its config, its installed loops, and a link to its runs. */
  dir: string;
  /** What git clean and git stash must not remove, such as the runs. Outside a repository, this is `dir`. */
  recordsDir: string;
  runsDir: string;
  loopsDir: string;
  /** The user's folders: one for trees, one for their own config and the signing key. */
  cacheDir: string;
  configDir: string;
}

export function findProject(cwd: string, env: Environment, workspace?: string): Project {
  const home = env.HOME || homedir();
  const { root, origin } = findRoot(cwd, resolveLinks(home), workspace, env.BOUNDED_LOOPS_WORKSPACE);
  return { ...foldersOf(root), origin, ...userFolders(env) };
}

export const runsLinkOf = ({ dir }: Pick<Project, "dir">): string => path.join(dir, "runs");
/** Holds the path from the records to their project's root. */
export const rootFileOf = (recordsDir: string): string => path.join(recordsDir, "project");

function foldersOf(root: string): Pick<Project, "root" | "dir" | "recordsDir" | "runsDir" | "loopsDir"> {
  const dir = path.join(root, FOLDER);
  const recordsDir = recordsDirInGit(root) ?? dir;
  const link = runsLinkOf({ dir });
  for (const place of [dir, link, path.join(dir, "fleets")]) refuseTrackedLink(place, path.join(recordsDir, "runs"));
  // A link that leads somewhere else is the user's choice of place.
  const runsDir =
    isFolder(dir) && existsSync(link) && lstatSync(link).isSymbolicLink()
      ? realpathSync(link)
      : path.join(recordsDir, "runs");
  return { root, dir, recordsDir, runsDir, loopsDir: path.join(dir, "loops") };
}

/** A link that came with a clone would let the repository's author choose where we write. */
function refuseTrackedLink(link: string, ownRunsDir: string): void {
  if (!tryLstat(link)?.isSymbolicLink()) return;
  const [cwd, target] = [path.dirname(link), readlinkSync(link)];
  if (target === path.relative(cwd, ownRunsDir)) return;
  if (!askGit(["ls-files", "--", `:(icase)${path.basename(link)}`], { cwd })) return;
  throw new Refusal(
    `${link} is a link that git tracks, and bl does not write through one. Remove it with git rm or, if you made it, untrack it with git rm --cached.`,
  );
}

/** The root of the project that a run's folder belongs to, which need not be the current one. */
export function projectRootOf(runDir: string): string | undefined {
  const real = resolveLinks(path.resolve(runDir));
  const [runsDir, recordsDir] = [path.dirname(real), path.resolve(real, "../..")];
  if (path.basename(runsDir) !== "runs") return undefined;
  if (path.basename(recordsDir) === FOLDER) return path.dirname(recordsDir);
  const root =
    existsSync(rootFileOf(recordsDir)) && !isFolder(rootFileOf(recordsDir)) && pathIn(rootFileOf(recordsDir));
  return root && isFolder(root) && recordsDirInGit(root) === recordsDir ? root : undefined;
}

/** The project at its new path, if it was moved while the run in `runDir` was going on. Otherwise the same object. */
export function followMove(project: Project, runDir: string): Project {
  const root = isWithin(project.runsDir, runDir) ? undefined : projectRootOf(runDir);
  return root && root !== project.root ? { ...project, ...foldersOf(root) } : project;
}

function findRoot(cwd: string, home: string, flag?: string, variable?: string): Pick<Project, "root" | "origin"> {
  const named = flag || variable;
  if (named) {
    const root = path.resolve(cwd, named);
    if (!isFolder(root)) throw new Refusal(`the workspace ${root} is not a folder`);
    return { root: realpathSync(root), origin: flag ? "flag" : "variable" };
  }
  if (!isFolder(cwd)) throw new Refusal(`${cwd} is not a folder`);
  const start = realpathSync(cwd);
  for (let root = start; ; root = path.dirname(root)) {
    // The folder of that name in HOME holds the user's settings, and does not make everything beneath it one project.
    if (root !== home && existsSync(path.join(root, FOLDER))) return { root, origin: "existing" };
    if (existsSync(path.join(root, ".git"))) return { root, origin: "git" };
    // A project in a subfolder is still one after `git clean` has removed its .bounded-loops.
    if (existsSync(recordsDirInGit(root) ?? "")) return { root, origin: "existing" };
    if (root === home || root === path.dirname(root)) return { root: start, origin: "cwd" };
  }
}
