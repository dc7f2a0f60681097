// A lock that is released when its holder dies. Each acquisition creates the next numbered file, so two processes that find a
// stale lock cannot both take it.

import {
  closeSync,
  ftruncateSync,
  futimesSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import path from "node:path";
import * as z from "zod";
import { codeOf, orUndefined } from "../system/errors.ts";
import { execSync } from "../system/exec.ts";

const Holder = z.object({ pid: z.int().positive(), realm: z.string(), born: z.string() });
type Holder = z.infer<typeof Holder>;

/** How long an empty lock file is taken to be one that its holder is still writing. */
const WRITING_MS = 2000;
/** A holder in another container cannot be looked up, so each one touches its file, and counts as dead once it stops. */
const [TOUCH_MS, SILENT_MS] = [5000, 60_000];

export interface Lock {
  release(): void;
}

export function tryLock(dir: string): Lock | undefined {
  const folder = path.join(dir, "lock");
  mkdirSync(folder, { recursive: true });
  const last = latest(folder);
  if (last > 0 && isHeld(path.join(folder, String(last)))) return undefined;

  const file = path.join(folder, String(last + 1));
  const holder: Holder = { pid: process.pid, realm: realm(), born: startTimeOf(process.pid) };
  // The file stays open, so that the lock is still this one's to release after its folder has been moved.
  let fd: number;
  try {
    fd = openSync(file, "wx");
  } catch (error) {
    if (codeOf(error) === "EEXIST") return undefined;
    throw error;
  }
  let isTaken = false;
  try {
    writeFileSync(fd, JSON.stringify(holder));
    isTaken = latest(folder) === last + 1;
  } finally {
    if (!isTaken) closeSync(fd);
  }
  if (!isTaken) return undefined;
  rmSync(path.join(folder, String(last)), { force: true });
  // A disk that fails here also fails the holder's next write, which reports it.
  const touching = setInterval(() => orUndefined(() => futimesSync(fd, new Date(), new Date())), TOUCH_MS).unref();
  return {
    release() {
      if (!isTaken) return;
      isTaken = false;
      clearInterval(touching);
      // Cutting the file short needs no disk space.
      ftruncateSync(fd, 1);
      closeSync(fd);
    },
  };
}

export function isLocked(dir: string): boolean {
  const folder = path.join(dir, "lock");
  const last = statSync(folder, { throwIfNoEntry: false }) ? latest(folder) : 0;
  return last > 0 && isHeld(path.join(folder, String(last)));
}

const latest = (folder: string) => Math.max(0, ...readdirSync(folder).map(Number).filter(Number.isInteger));

function isHeld(file: string): boolean {
  try {
    const text = readFileSync(file, "utf8");
    const ageMs = Date.now() - statSync(file).mtimeMs;
    if (text === "") return ageMs < WRITING_MS;
    const holder = Holder.parse(JSON.parse(text));
    return holder.realm === realm() ? startTimeOf(holder.pid) === holder.born : ageMs < SILENT_MS;
  } catch {
    // A released lock does not parse, and a dead holder has no start time.
    return false;
  }
}

/** Where a process id means something: one boot of one kernel, in one namespace. A Mac's host name can change. */
function realm(): string {
  if (process.platform !== "linux") return process.platform;
  return `${readFileSync("/proc/sys/kernel/random/boot_id", "utf8").trim()} ${readlinkSync("/proc/self/ns/pid")}`;
}

/** When a process started, so that a reused process id is not taken for the holder. */
function startTimeOf(pid: number): string {
  if (process.platform !== "linux") {
    return execSync("/bin/ps", ["-o", "lstart=", "-p", String(pid)], { env: { TZ: "UTC" } }).stdout;
  }
  const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
  const [state, ...fields] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  return state === "Z" ? "dead" : (fields[18] ?? "");
}
