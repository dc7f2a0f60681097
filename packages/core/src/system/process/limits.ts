// The bounds on one command's memory and disk space. They are kept by measuring, since a cgroup or a quota needs root,
// and a limit on address space breaks Node, Go and Java, which reserve far more than they use.

import { statfsSync } from "node:fs";
import { lstat, readdir, readlink, rm, stat } from "node:fs/promises";
import { totalmem } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { textOrNothing, tryLstat } from "../disk.ts";
import { orUndefined } from "../errors.ts";
import { showSize } from "../format.ts";
import { listProcesses, ps, treeOf } from "./process-tree.ts";

export interface Limits {
  max_memory_bytes?: number;
  max_scratch_bytes?: number;
}

const POLL_MS = 200;
/** Where measuring is slow, it is done less often, and takes at most one part in this many of the time. */
const POLL_SHARE = 20;
/** Of the machine's memory, and of the free space on the disk. */
const DEFAULT_SHARE = 3 / 4;
/** The clock that dates files runs a few milliseconds behind ours. */
const CLOCK_LAG_MS = 10;

interface Watched {
  leader: number;
  limits: Limits;
  /** Holds all that the command can write in the sandbox. */
  dir: string;
  /** Aborts when the command has ended. */
  signal: AbortSignal;
}

export interface Excess {
  why: string;
  /** To be called once the command is gone, since it could otherwise swap a folder for a link. */
  cleanUp?(): Promise<void>;
}

/** Resolves as soon as the command passes a limit, or to undefined once it has ended by itself. */
export async function watchLimits({ leader, limits, dir, signal }: Watched): Promise<Excess | undefined> {
  const beganMs = Date.now() - CLOCK_LAG_MS;
  let free = freeSpace(dir);
  const {
    max_memory_bytes: memory = Math.min(totalmem(), process.constrainedMemory() || totalmem()) * DEFAULT_SHARE,
    max_scratch_bytes: scratch = free * DEFAULT_SHARE,
  } = limits;
  /** An upper bound on what it has written: the last count, plus the fall in free space since then. */
  let atMost = 0;
  for (let waitMs = POLL_MS; await sleep(waitMs, true, { signal }).catch(() => false); ) {
    const measuredMs = performance.now();
    if (usesMore(treeOf(leader, listProcesses()), memory))
      return { why: `it used more than ${showSize(memory)} of memory (--max-memory)` };
    waitMs = Math.max(POLL_MS, (performance.now() - measuredMs) * POLL_SHARE);

    const before = free;
    free = freeSpace(dir);
    atMost += Math.max(0, before - free);
    if (atMost <= scratch) continue;
    // Other programs fill the disk too, so only its own files count against it.
    atMost = await deletedButOpen(treeOf(leader, listProcesses()));
    for await (const { bytes } of writtenSince(dir, beganMs)) {
      if (signal.aborted) return undefined;
      atMost += bytes;
    }
    if (atMost <= scratch) continue;
    // A runaway file would otherwise be stored with the snapshot, and fill what is left of the disk.
    const largest = scratch / 2;
    return {
      why: `it filled more than ${showSize(scratch)} of disk space (--max-scratch); any new file over ${showSize(largest)} is removed`,
      async cleanUp() {
        for await (const { file, bytes, isNew } of writtenSince(dir, beganMs))
          if (isNew && bytes > largest) await rm(file).catch(() => {});
      },
    };
  }
  return undefined;
}

function freeSpace(dir: string): number {
  const { bavail, bsize } = statfsSync(dir);
  return bavail * bsize;
}

function usesMore(pids: number[], most: number): boolean {
  const sum = (amounts: number[]) => amounts.reduce((total, each) => total + each, 0);
  if (process.platform !== "linux") return sum(ps("-o", "rss=", "-p", pids.join(",")).flat()) * 1024 > most;
  const bytesIn = (text: string, fields: RegExp) =>
    sum(Array.from(text.matchAll(fields), ([, kb]) => Number(kb))) * 1024;
  const resident = (pid: number) => bytesIn(textOrNothing(`/proc/${pid}/status`), /^Vm(?:RSS|Swap):\s*(\d+)/gm);
  const shareOf = (pid: number) => bytesIn(textOrNothing(`/proc/${pid}/smaps_rollup`), /^(?:Swap)?Pss:\s*(\d+)/gm);
  const inFiles = inMemoryFiles(pids.at(-1));
  // The quick sum counts a page once for each process that shares it. The exact one is slow to read.
  return (
    inFiles + sum(pids.map(resident)) > most && inFiles + sum(pids.map((pid) => shareOf(pid) || resident(pid))) > most
  );
}

const TMPFS = 0x01021994;

/** What the sandbox's own in-memory folders hold, as seen by a process inside it. */
function inMemoryFiles(pid: number | undefined): number {
  return ["/dev/shm", "/var/tmp"].reduce((total, folder) => {
    const inside = `/proc/${pid}/root${folder}`;
    // The process may have ended.
    const disk = orUndefined(() => statfsSync(inside));
    const isOwn = disk?.type === TMPFS && tryLstat(inside)?.dev !== tryLstat(folder)?.dev;
    return isOwn ? total + (disk.blocks - disk.bfree) * disk.bsize : total;
  }, 0);
}

/** The space of files that have no name but are still open, as temporary files often are. Only Linux shows them. */
async function deletedButOpen(pids: number[]): Promise<number> {
  const bytesByFile = new Map<string, number>();
  for (const folder of pids.map((pid) => `/proc/${pid}/fd`)) {
    for (const name of await readdir(folder).catch(() => [])) {
      const target = await readlink(`${folder}/${name}`).catch(() => "");
      if (!target.endsWith(" (deleted)") || /^\/(memfd:|dev\/)/.test(target)) continue;
      const stats = await stat(`${folder}/${name}`).catch(() => undefined);
      if (stats) bytesByFile.set(`${stats.dev} ${stats.ino}`, stats.blocks * 512);
    }
  }
  return [...bytesByFile.values()].reduce((total, each) => total + each, 0);
}

/** The files in a folder that were written since then, with the space that each takes. No link is followed. */
async function* writtenSince(dir: string, sinceMs: number) {
  const folders = [Buffer.from(dir)];
  for (const folder of folders) {
    for (const name of await readdir(folder, "buffer").catch(() => [])) {
      const file = Buffer.concat([folder, Buffer.from("/"), name]);
      const stats = await lstat(file).catch(() => undefined);
      if (stats?.isDirectory()) folders.push(file);
      else if (stats && stats.ctimeMs >= sinceMs)
        yield { file, bytes: (stats.blocks * 512) / stats.nlink, isNew: stats.birthtimeMs >= sinceMs };
    }
  }
}
