// The only way to the user's files. It writes all of a result or none of it, and never over newer work.

import fs from "node:fs";
import { open } from "node:fs/promises";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { tryLock } from "../../ledger/lock.ts";
import { EXECUTABLE, type Leaf, LINK } from "../../model/file-tree.ts";
import { removeAll, tryLstat } from "../../system/disk.ts";
import { explain, orUndefined } from "../../system/errors.ts";
import { inline } from "../../system/format.ts";
import type { Project } from "../../system/project.ts";
import { Refusal } from "../../system/refusal.ts";
import { extract } from "../../workspace/git/extract.ts";
import type { Store } from "../../workspace/git/store.ts";
import {
  type ApplyRecovery,
  applyDirOf,
  beginApply,
  commitApply,
  resolveApply,
  stagingDirOf,
} from "./apply-journal.ts";
import { type Backup, makeBackup, makeBackupsDir, planBackups } from "./backups.ts";
import { Conflict, type Delivery, deliveriesOf, type Placed } from "./deliveries.ts";
import { type Operation, perform } from "./operations.ts";
import { planOperations } from "./plan-operations.ts";

const SYNCS_AT_ONCE = 32;
/** Long enough for a usual apply to end, and for a lock that was left half made to expire. */
const LOCK_WAIT_MS = 5000;

export interface Applied {
  written: string[];
  deleted: string[];
  /** Files that held the result already. */
  unchanged: string[];
  /** Paths of the snapshot that have no place among the user's files. */
  skipped: string[];
  /** Files that were replaced or deleted and that git could not restore, each with the copy that was kept. */
  backups: Backup[];
}

export interface ApplyOptions {
  /** Aborting it before the user's files begin to change leaves them as they were. */
  signal?: AbortSignal;
  /** Called whenever an unfinished apply has been undone or cleaned up. */
  onRecovered(settled: ApplyRecovery): void;
}

/** Undoes or completes an apply that was killed, if there is one. */
export async function recoverApply(project: Project, { onRecovered }: ApplyOptions): Promise<void> {
  if (fs.existsSync(applyDirOf(project)))
    await whileLocked(project, async () => onRecovered(resolveOrExplain(project)));
}

/** Runs `body` as the project's only apply, once any that was killed has been undone. */
export const asOnlyApply = <Result>(
  project: Project,
  options: ApplyOptions,
  body: () => Promise<Result>,
): Promise<Result> =>
  whileLocked(project, () => {
    options.onRecovered(resolveOrExplain(project));
    return body();
  });

/** Where the new files come from. `argument` is what to type after `bl apply` to get them again. */
interface Origin {
  id: string;
  argument: string;
  store: Store;
}

/** Only for use inside `asOnlyApply`. */
export async function writeChanges(
  project: Project,
  origin: Origin,
  changes: Placed[],
  options: ApplyOptions,
): Promise<Applied> {
  const { due, unchanged } = deliveriesOf(changes);
  const backups = due.length > 0 ? await deliver(project, origin, due, options) : [];
  return {
    written: due.filter(({ after }) => after).map(({ file }) => file),
    deleted: due.filter(({ after }) => !after).map(({ file }) => file),
    unchanged: unchanged.map(({ file }) => file),
    skipped: changes.filter(({ destination }) => !destination).map((change) => change.path),
    backups,
  };
}

async function deliver(project: Project, origin: Origin, due: Delivery[], options: ApplyOptions): Promise<Backup[]> {
  const { dir: backupDir, backups } = planBackups(project, origin.id, due);
  const hadBackups = fs.existsSync(backupDir);
  const stagedOf = (index: number) => path.join(stagingDirOf(project), String(index));
  const resolve = () => options.onRecovered({ rescued: resolveOrExplain(project).rescued });
  try {
    // All that is slow or takes room happens outside the user's files.
    await stage(origin.store, due, stagedOf);
    if (backups.length > 0) makeBackupsDir(project);
    for (const backup of backups) makeBackup(backup);
    await syncFiles([...due.map((_, index) => stagedOf(index)), ...backups.map(({ copy }) => copy)]);
    options.signal?.throwIfAborted();

    const operations = planOperations(due, stagedOf);
    beginApply(project, { run: origin.argument, root: project.root, operations, emptied: emptiedBy(due) });
    for (const operation of operations) performOrThrow(operation, due);
    commitApply(project);
  } catch (error) {
    resolve();
    if (!hadBackups) removeAll(backupDir);
    throw error instanceof Conflict ? error : new Refusal(`nothing was written: ${explain(error)}`);
  }
  resolve();
  return backups;
}

function performOrThrow(operation: Operation, due: Delivery[]): void {
  const { file } = operation;
  let isDone: boolean;
  try {
    isDone = perform(operation);
  } catch (error) {
    // The system's message goes on to name our temporary files, which will be gone by the time that it is read.
    throw new Error(`${inline(file)} cannot be changed: ${explain(error).replace(/, \w+ '.*'/s, "")}`);
  }
  if (!isDone) throw new Conflict([due.find((each) => `${each.file}/`.startsWith(`${file}/`))?.relative ?? file]);
}

async function stage(store: Store, due: Delivery[], stagedOf: (index: number) => string): Promise<void> {
  const incoming = due.flatMap(({ file: old, after }, index) =>
    after ? { file: stagedOf(index), leaf: after, old } : [],
  );
  fs.mkdirSync(path.dirname(stagedOf(0)), { recursive: true });
  await extract(store, incoming);
  for (const { file, leaf, old } of incoming) keepPermissions(file, leaf, old);
}

/** A file that only its owner could read stays so, and stays that owner's. */
function keepPermissions(staged: string, { mode }: Leaf, old: string): void {
  const stats = tryLstat(old);
  if (mode === LINK || !stats?.isFile()) return;
  const plain = stats.mode & 0o666;
  fs.chmodSync(staged, mode === EXECUTABLE ? plain | ((plain & 0o444) >> 2) : plain);
  // Only root may give a file away.
  orUndefined(() => fs.chownSync(staged, stats.uid, stats.gid));
}

/** So that a power cut cannot leave an empty file under the name of one that was whole. */
async function syncFiles(paths: string[]): Promise<void> {
  const files = paths.filter((file) => tryLstat(file)?.isFile());
  async function syncNext() {
    for (let file = files.pop(); file !== undefined; file = files.pop()) {
      const handle = await open(file);
      await handle.sync().finally(() => handle.close());
    }
  }
  await Promise.all(Array.from({ length: SYNCS_AT_ONCE }, syncNext));
}

/** The folders of the deleted files, innermost first, but not the one that the user is in. */
function emptiedBy(due: Delivery[]): string[] {
  const folders = new Set<string>();
  for (const { root, file } of due.filter(({ after }) => !after))
    for (let folder = path.dirname(file); folder !== root && !folders.has(folder); folder = path.dirname(folder))
      folders.add(folder);
  return [...folders].filter((folder) => folder !== process.cwd()).sort((a, b) => b.length - a.length);
}

function resolveOrExplain(project: Project): ApplyRecovery {
  try {
    return resolveApply(project);
  } catch (error) {
    throw new Error(
      `an apply could be neither finished nor undone: ${explain(error)}. Fix that, then run bl apply again`,
    );
  }
}

async function whileLocked<Result>(project: Project, body: () => Promise<Result>): Promise<Result> {
  const dir = applyDirOf(project);
  let lock: ReturnType<typeof tryLock>;
  try {
    lock = tryLock(dir);
    for (const until = Date.now() + LOCK_WAIT_MS; !lock && Date.now() < until; lock = tryLock(dir)) await sleep(50);
  } catch (error) {
    throw new Refusal(`nothing was written: ${explain(error)}`);
  }
  if (!lock) throw new Refusal("another bl apply is changing this project's files. Try again when it has ended.");
  const { release } = lock;
  return body().finally(release);
}
