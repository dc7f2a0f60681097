// A worker's copies of runs. They are a cache, since the record is on the git remote, and any idle one can be removed.
import { randomBytes } from "node:crypto";
import { existsSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { tryLock } from "@bounded-loops/core/internal/ledger";
import { type Project, removeAll } from "@bounded-loops/core/internal/system";
import { makeRunsDir, Store } from "@bounded-loops/core/internal/workspace";
import type { RunAddress } from "./protocol.ts";

const STALE_MS = 24 * 3600 * 1000;
const COPY = /^(.+)~[0-9a-f]{8}$/;

export interface RunCopy {
  dir: string;
  store: Store;
  /** One that is not kept is removed, which frees the trees that were reserved for it. */
  release(isKept: boolean): void;
}

/**
 * Takes an idle copy of a run, or makes one. Only a copy that was released cleanly is used again: the work tree
 * of any other is older than what the run has done since.
 */
export function takeCopy(project: Project, { record, format }: RunAddress): RunCopy {
  makeRunsDir(project);
  const idleMark = (dir: string) => path.join(dir, "idle");
  const taken = (dir: string, lock: { release(): void }, store: Store): RunCopy => ({
    dir,
    store,
    release(isKept) {
      if (isKept) writeFileSync(idleMark(dir), "");
      else removeAll(dir);
      lock.release();
    },
  });

  for (const name of readdirSync(project.runsDir)) {
    const dir = path.join(project.runsDir, name);
    const [, of] = COPY.exec(name) ?? [];
    const isStale = Date.now() - (statSync(dir, { throwIfNoEntry: false })?.mtimeMs ?? Date.now()) > STALE_MS;
    // One without a store is only now being made.
    const isWanted = of === record && existsSync(path.join(dir, "store.git"));
    const lock = (isWanted || (of && isStale)) && tryLock(dir);
    if (!lock) continue;
    if (isWanted && existsSync(idleMark(dir))) {
      rmSync(idleMark(dir));
      return taken(dir, lock, new Store(dir, format));
    }
    removeAll(dir);
    lock.release();
  }
  const dir = path.join(project.runsDir, `${record}~${randomBytes(4).toString("hex")}`);
  const lock = tryLock(dir);
  if (!lock) throw new Error(`${dir} is in use`);
  return taken(dir, lock, new Store(dir, format).create());
}
