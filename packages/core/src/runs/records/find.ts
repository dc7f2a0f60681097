import { existsSync, lstatSync, readdirSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import { isLocked } from "../../ledger/lock.ts";
import { type GraphRun, ledgerFile, readAnyRun } from "../../ledger/read.ts";
import type { NodeState } from "../../model/graph/state.ts";
import { entriesOf } from "../../system/disk.ts";
import { suggest } from "../../system/input/validate.ts";
import { type Project, projectRootOf, runsLinkOf } from "../../system/project.ts";
import { recordsDirsOfWorktrees } from "../../system/records-dir.ts";
import { Refusal } from "../../system/refusal.ts";
import { restoreRunsLink } from "../../workspace/runs-dir.ts";
import { fetchRun } from "../remote/fetch-run.ts";
import { isRemote } from "../remote/link.ts";

export const hasBegun = (dir: string) => Boolean(statSync(ledgerFile(dir), { throwIfNoEntry: false })?.size);

/** A folder that is being created, or whose process was killed before its first event. It has spent nothing. */
export const isUnstarted = (dir: string): boolean =>
  !hasBegun(dir) && readdirSync(dir).every((name) => ["lock", "store.git", "blobs", "ledger.jsonl"].includes(name));

/** The folder that the run of this id has or would have. A run that could not be moved in is at the link's path. */
export function runDirOf(project: Project, id: string): string {
  const [own, left] = [path.join(project.runsDir, id), path.join(runsLinkOf(project), id)];
  return !existsSync(own) && existsSync(ledgerFile(left)) ? left : own;
}

export const holdsRun = (dir: string): boolean => existsSync(ledgerFile(dir)) && !isUnstarted(dir);

/** The folders of a project's runs, the one that was last written to first. */
export function runDirs(project: Project): string[] {
  const link = runsLinkOf(project);
  const folders = existsSync(link) && lstatSync(link).isDirectory() ? [project.runsDir, link] : [project.runsDir];
  return [...new Set(folders.flatMap(entriesOf).map((entry) => path.basename(entry)))]
    .map((id) => runDirOf(project, id))
    .filter(holdsRun)
    .map((dir) => ({ dir, writtenMs: statSync(ledgerFile(dir)).mtimeMs }))
    .sort((a, b) => b.writtenMs - a.writtenMs)
    .map(({ dir }) => dir);
}

/** The runs of worktrees that have been removed. They are listed and found by id, but none is ever "the latest". */
export const orphanedRunDirs = ({ root, recordsDir }: Project): string[] =>
  recordsDirsOfWorktrees(root)
    .filter((dir) => dir !== recordsDir)
    .flatMap((dir) => entriesOf(path.join(dir, "runs")))
    .filter((dir) => holdsRun(dir) && !projectRootOf(dir));

export const liveRunDir = (project: Project): string | undefined =>
  runDirs(project).find((dir) => isLocked(dir) || (isRemote(dir) && !readAnyRun(dir).state.ending));

/** Finds a run by its id or its folder. With neither, it is the latest. A remote run's folder is brought up to date. */
export function findRunDir(project: Project, given: string | undefined, onStale?: (why: string) => void): string {
  restoreRunsLink(project);
  const dir = namedRunDir(project, given);
  const problem = fetchRun(project, dir);
  if (problem) onStale?.(problem);
  return dir;
}

function namedRunDir(project: Project, given: string | undefined): string {
  if (given === undefined) {
    const [latest] = runDirs(project);
    if (latest) return latest;
    throw new Refusal(`there are no runs in ${project.root} yet. Start one with: bl until "npm test"`);
  }
  const folder = path.basename(given) === "ledger.jsonl" ? path.dirname(given) : given;
  const found =
    [runDirOf(project, given), folder].find(holdsRun) ??
    orphanedRunDirs(project).find((dir) => path.basename(dir) === given);
  if (found) return realpathSync(found);
  const ids = runDirs(project).map((dir) => path.basename(dir));
  throw new Refusal(`there is no run ${given}. ${suggest(given, ids)}`);
}

/** Finds a node by the name that the user typed. */
export function findNode({ state }: GraphRun, given: string): NodeState {
  const found = state.nodes.get(given);
  if (found) return found;
  throw new Refusal(`run ${state.id} has no node ${given}. ${suggest(given, [...state.nodes.keys()])}`);
}
