// A set of private copies in one folder, with a record of when each was made, so that the next update is quick.

import { writeFileSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import { makeRealFolder, removeAll, tryLstat, tryReadJson } from "../../system/disk.ts";
import { execSync } from "../../system/exec.ts";
import { type MirrorOptions, mirror, type Span } from "./mirror.ts";
import { TICK_MS } from "./stat-cache.ts";

const Spans = z.record(z.string(), z.object({ beganMs: z.number(), endedMs: z.number() }));

export interface Copy extends Omit<MirrorOptions, "last" | "clonedAtMs"> {
  original: string;
  /** Where it goes, relative to the folder. */
  path: string;
}

const keyOf = ({ original, path: relative, move }: Copy) => JSON.stringify([original, relative, move?.to]);

/** Brings these copies in `dir` up to date. `record` is a file that no command can write. */
export async function updateCopies(dir: string, copies: readonly Copy[], record: string): Promise<void> {
  const before = readSpans(record);
  // Should the engine die part way, no copy is trusted.
  removeAll(record);
  if (copies.length === 0) return;

  const beganMs = Date.now() - TICK_MS;
  const changed = copies.map((copy) => {
    makeRealFolder(dir, path.dirname(copy.path));
    const target = path.join(dir, copy.path);
    if (!cloned(copy.original, target)) return mirror(copy.original, target, { ...copy, last: before[keyOf(copy)] });
    mirror(copy.original, target, { ...copy, clonedAtMs: beganMs });
    return true;
  });
  // Our own writes must fall in an earlier tick than the mark, and any command's in a later one.
  if (changed.includes(true)) await sleep(TICK_MS + 2);
  writeSpans(record, {}, copies, { beganMs, endedMs: Date.now() - TICK_MS });
}

/** Node's `copyFile` never clones on macOS, where `cp -c` takes no disk space. `mirror` makes up for what it misses. */
function cloned(original: string, target: string): boolean {
  if (process.platform !== "darwin" || tryLstat(target) || !tryLstat(original)?.isDirectory()) return false;
  execSync("/bin/cp", ["-cRPp", original, target], { stdio: "ignore" });
  return true;
}

/** Records that these copies are the same as their originals now. Neither may have been written in the last tick. */
export function markCopiesCurrent(copies: readonly Copy[], record: string): void {
  const markMs = Date.now() - TICK_MS;
  writeSpans(record, readSpans(record), copies, { beganMs: markMs, endedMs: markMs });
}

function writeSpans(record: string, others: Record<string, Span>, copies: readonly Copy[], span: Span): void {
  const own = Object.fromEntries(copies.map((copy) => [keyOf(copy), span]));
  writeFileSync(record, JSON.stringify({ ...others, ...own }));
}

const readSpans = (file: string) => tryReadJson(file, Spans) ?? {};
