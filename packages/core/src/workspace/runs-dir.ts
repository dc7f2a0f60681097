// Keeps `.bounded-loops/runs` a link to the runs in the git folder, and moves runs that are found there into it.

import fs from "node:fs";
import path from "node:path";
import { isLocked, tryLock } from "../ledger/lock.ts";
import { ledgerFile, readAnyRun } from "../ledger/read.ts";
import { entriesOf, isFolder, textOrNothing, writeAtomically } from "../system/disk.ts";
import { askGit } from "../system/git.ts";
import { type Project, rootFileOf, runsLinkOf } from "../system/project.ts";
import { gitFoldersOf } from "../system/records-dir.ts";
import { packBaseSync } from "./git/base-pack.ts";
import { moveWithStore } from "./git/store.ts";

const EXCLUDED = "**/.bounded-loops/runs";

const isInGit = (project: Project) => project.recordsDir !== project.dir && isOwnFolder(project);
const isOwnFolder = ({ runsDir, recordsDir }: Project) => path.dirname(runsDir) === recordsDir;
const lstat = (file: string) => fs.lstatSync(file, { throwIfNoEntry: false });

/** Makes the folder for run records, in such a way that `git status` stays clean. */
export function makeRunsDir(project: Project): void {
  const { root, runsDir, recordsDir } = project;
  fs.mkdirSync(runsDir, { recursive: true });
  if (!isInGit(project)) {
    if (!fs.existsSync(path.join(runsDir, ".gitignore"))) fs.writeFileSync(path.join(runsDir, ".gitignore"), "*\n");
    return;
  }
  const [rootFile, text] = [rootFileOf(recordsDir), `${path.relative(recordsDir, root)}\n`];
  if (textOrNothing(rootFile) !== text) writeAtomically(rootFile, text);
  exclude(project);
  const link = runsLinkOf(project);
  // While a stash holds the link, a new one would make `git stash pop` fail.
  if (!lstat(link) && isStashed(project)) return;
  if (lstat(link)?.isDirectory()) moveRunsIn(project);
  if (!lstat(link)?.isDirectory()) makeLink(link, runsDir);
  else for (const dir of entriesOf(runsDir)) makeLink(path.join(link, path.basename(dir)), dir);
}

/**
 * Puts back the link after git has removed it. Runs open without it, so a checkout that cannot be written to is no
 * error.
 */
export function restoreRunsLink(project: Project): void {
  if (!isInGit(project)) return;
  const link = runsLinkOf(project);
  try {
    const isDue = lstat(link)?.isDirectory() || (!fs.existsSync(link) && isFolder(project.runsDir));
    if (isDue && !isStashed(project)) makeRunsDir(project);
  } catch {}
}

function isStashed({ root: cwd }: Project): boolean {
  const stashes = askGit(["stash", "list", "--format=%H^3:./.bounded-loops/runs"], { cwd });
  return Boolean(stashes && /^\w+ blob /m.test(askGit(["cat-file", "--batch-check"], { cwd, input: stashes }) ?? ""));
}

/** A link cannot hold a .gitignore, and a rule of the user's that ends in a slash matches only a real folder. */
function exclude({ root }: Project): void {
  const git = gitFoldersOf(root);
  if (!git) return;
  const file = path.join(git.common, "info/exclude");
  const rules = textOrNothing(file);
  if (rules.split(/\r?\n/).includes(EXCLUDED)) return;
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.appendFileSync(file, `${rules === "" || rules.endsWith("\n") ? "" : "\n"}${EXCLUDED}\n`);
}

/** The link is relative, so that it keeps working when the repository is moved. */
function makeLink(link: string, target: string): void {
  if (fs.existsSync(link)) return;
  try {
    fs.mkdirSync(path.dirname(link), { recursive: true });
    if (lstat(link)) fs.unlinkSync(link);
    fs.symlinkSync(path.relative(fs.realpathSync(path.dirname(link)), target), link);
  } catch {
    // Another process has just made it, or this file system has no links. No run depends on it.
  }
}

/** Runs that version 0.1 stored, or that were copied here. One that is live, committed or on another disk stays. */
function moveRunsIn(project: Project): void {
  const folder = runsLinkOf(project);
  if (askGit(["ls-files", "--", "runs", "fleets"], { cwd: project.dir })) return;
  for (const entry of entriesOf(folder)) {
    const target = path.join(project.runsDir, path.basename(entry));
    if (!lstat(entry)?.isDirectory() || fs.existsSync(target)) continue;
    const lock = tryLock(entry);
    try {
      if (lock) moveWithStore(entry, target);
      if (lock && fs.existsSync(ledgerFile(target))) packBaseSync(readAnyRun(target));
    } catch {
      // The run is whole in one place or the other, and is found in both.
    } finally {
      lock?.release();
    }
  }
  moveFleetsIn(project);
  const isOurs = (entry: string) =>
    path.basename(entry) === ".gitignore" ||
    (lstat(entry)?.isSymbolicLink() && path.dirname(path.resolve(folder, fs.readlinkSync(entry))) === project.runsDir);
  const left = entriesOf(folder);
  if (!left.every(isOurs)) return;
  for (const entry of left) fs.rmSync(entry, { force: true });
  fs.rmdirSync(folder);
}

/** Only a fleet's plan moves. Its clones and patches stay. */
function moveFleetsIn({ dir, recordsDir }: Project): void {
  for (const fleet of entriesOf(path.join(dir, "fleets"))) {
    const [plan, target] = [
      path.join(fleet, "fleet.json"),
      path.join(recordsDir, path.relative(dir, fleet), "fleet.json"),
    ];
    if (!fs.existsSync(plan) || fs.existsSync(target) || isLocked(fleet)) continue;
    writeAtomically(target, fs.readFileSync(plan));
    fs.rmSync(plan);
  }
}
