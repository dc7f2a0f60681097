// A run's log on disk: lines of JSON in `log/N.jsonl`, where N is the file's position in the whole log, in bytes.
import { appendFileSync, closeSync, mkdirSync, openSync, readdirSync, readSync, rmSync, statSync } from "node:fs";
import path from "node:path";
import { LogEntry } from "../../model/log.ts";
import { orUndefined } from "../../system/errors.ts";

const FILE_BYTES = 16 * 2 ** 20;
const FILES_KEPT = 4;
/** Far more than the longest entry. */
const PAGE_BYTES = 2 ** 20;

const folderOf = (runDir: string) => path.join(runDir, "log");

/** Oldest first. */
function filesOf(runDir: string): { file: string; start: number; end: number }[] {
  const folder = folderOf(runDir);
  return (orUndefined(() => readdirSync(folder)) ?? [])
    .flatMap((name) => {
      const file = path.join(folder, name);
      const stats = /^\d+\.jsonl$/.test(name) ? statSync(file, { throwIfNoEntry: false }) : undefined;
      const start = Number.parseInt(name, 10);
      return stats?.isFile() ? { file, start, end: start + stats.size } : [];
    })
    .sort((a, b) => a.start - b.start);
}

/** Only the holder of the run's lock may append. */
export function appendToLog(runDir: string, entry: LogEntry, fileBytes = FILE_BYTES): void {
  const files = filesOf(runDir);
  const { start, end } = files.at(-1) ?? { start: 0, end: 0 };
  const isFull = end - start >= fileBytes;
  if (isFull) for (const { file } of files.slice(0, 1 - FILES_KEPT)) rmSync(file);
  // Not recursive, so that a run that was removed does not come back.
  if (files.length === 0) orUndefined(() => mkdirSync(folderOf(runDir), { mode: 0o700 }));
  // The first line break ends whatever a crash or a full disk left of the entry before.
  appendFileSync(path.join(folderOf(runDir), `${isFull ? end : start}.jsonl`), `\n${JSON.stringify(entry)}\n`);
}

export interface LogPage {
  entries: LogEntry[];
  /** The position to read on from. It equals the one given if there is nothing new. */
  next: number;
  /** Whether entries before these were removed to keep the log within its size. */
  hasGap: boolean;
}

/** The position after the last entry, which is 0 if there is no log. */
export const endOfLog = (runDir: string): number => filesOf(runDir).at(-1)?.end ?? 0;

/** Reads up to 1 MB from any position, while the log may be growing. An entry that begins before `from` is skipped. */
export function readLog(runDir: string, from = 0): LogPage {
  const files = filesOf(runDir);
  const found = files.find(({ end }) => end > from);
  const descriptor = found && orUndefined(() => openSync(found.file, "r"));
  if (!found || descriptor === undefined) return { entries: [], next: from, hasGap: false };
  const start = Math.max(from, found.start);
  const bytes = Buffer.alloc(Math.min(PAGE_BYTES, found.end - start));
  try {
    readSync(descriptor, bytes, { position: start - found.start });
  } finally {
    closeSync(descriptor);
  }
  const mayGrow = found === files.at(-1) && bytes.length < PAGE_BYTES;
  const length = bytes.lastIndexOf("\n") + 1 || (mayGrow ? 0 : bytes.length);
  const entries = bytes
    .toString("utf8", 0, length)
    .split("\n")
    .flatMap((line) => (line.startsWith("{") && orUndefined(() => LogEntry.parse(JSON.parse(line)))) || []);
  return { entries, next: start + length, hasGap: start > from };
}
