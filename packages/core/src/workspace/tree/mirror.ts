// Keeps a private copy of a file or folder the same as its original, copying only what differs.
import fs from "node:fs";
import path from "node:path";
import { copyTimes, isSameTime, isWithin, namesIn, removeAll, tryLstat } from "../../system/disk.ts";
import { codeOf } from "../../system/errors.ts";
import { isTooLong } from "./path-limits.ts";
import { movedPnpMap, PNP_MAP } from "./yarn-pnp.ts";

/** Files in which tools write the checkout's own path: launchers, editable installs, and what CMake generates. */
const HOLDS_PATHS =
  /\/(\.?bin\/[^/]+|[^/]+\.(pth|egg-link|cmake|make|ninja)|__editable__[^/]*\.py|_[^/]*editable[^/]*\.py|CMakeCache\.txt|Makefile2?)$/;
const LARGEST_REWRITTEN = 4 * 1024 * 1024;

/** When a copy began and ended. A ctime cannot be set back, so anything later is copied again. */
export interface Span {
  beganMs: number;
  endedMs: number;
}

interface Move {
  from: string;
  to: string;
}

export interface MirrorOptions {
  /** Paths of the original to leave out. */
  without?: ReadonlySet<string>;
  last?: Span;
  /** Where the checkout's path has to be replaced by the tree's, or the copy would lead back to the old source. */
  move?: Move;
  /** Makes hard links where it can. Only for a copy that nothing will write to. */
  link?: boolean;
  /** Set if the copy has just been made whole by other means, which began at this time. */
  clonedAtMs?: number;
}

/** Returns whether anything was copied. What cannot be read, or lies too deep, is left out. */
export function mirror(original: string, copy: string, how: MirrorOptions): boolean {
  if (isTooLong(copy)) return false;
  const [theirs, ours] = [tryLstat(original), tryLstat(copy)];
  if (theirs?.isDirectory()) return mirrorFolder(original, copy, theirs, ours, how);
  if (theirs && ours && (isCurrent(theirs, ours, how) || isGoodClone(original, theirs, ours, how))) return false;

  if (ours) removeAll(copy);
  if (theirs?.isSymbolicLink()) {
    const target = fs.readlinkSync(original);
    const { move } = how;
    fs.symlinkSync(move && isWithin(move.from, target) ? move.to + target.slice(move.from.length) : target, copy);
  } else if (!theirs?.isFile()) return false;
  else if (how.link && !how.move && linked(original, copy)) return true;
  else if (!copied(original, copy, theirs, how.move)) return false;
  // Build tools compare times, and old output must not look newer than its source.
  copyTimes(theirs, copy);
  return true;
}

function mirrorFolder(
  original: string,
  copy: string,
  theirs: fs.Stats,
  ours: fs.Stats | undefined,
  how: MirrorOptions,
) {
  // An overlay marks a folder that was removed and made again, and then shows nothing from beneath it.
  const isKept = ours?.isDirectory() && ours.birthtimeMs < (how.last?.endedMs ?? Number.POSITIVE_INFINITY);
  if (!isKept) {
    removeAll(copy);
    fs.mkdirSync(copy, { recursive: true });
  } else if (ours && (ours.mode & 0o700) !== 0o700) fs.chmodSync(copy, 0o755);
  const wanted = new Set(namesIn(original).filter((name) => !how.without?.has(path.join(original, name))));
  for (const name of fs.readdirSync(copy)) if (!wanted.has(name)) removeAll(path.join(copy, name));
  const wasCopied = [...wanted].map((name) => mirror(`${original}/${name}`, `${copy}/${name}`, how)).includes(true);
  if (!isSameTime(theirs.mtimeMs, tryLstat(copy)?.mtimeMs)) copyTimes(theirs, copy);
  return wasCopied || !isKept;
}

function isCurrent(theirs: fs.Stats, ours: fs.Stats, { last, link }: MirrorOptions): boolean {
  if (theirs.ino === ours.ino && theirs.dev === ours.dev) return link === true;
  if (!last || theirs.ctimeMs >= last.beganMs || ours.ctimeMs >= last.endedMs) return false;
  return theirs.mode === ours.mode && isSameTime(theirs.mtimeMs, ours.mtimeMs);
}

function isGoodClone(original: string, theirs: fs.Stats, ours: fs.Stats, { clonedAtMs = 0, move }: MirrorOptions) {
  const isRewritten = move && (HOLDS_PATHS.test(original) || PNP_MAP.test(original));
  if (!theirs.isFile() || theirs.ctimeMs >= clonedAtMs || isRewritten) return false;
  return theirs.size === ours.size && theirs.mode === ours.mode && isSameTime(theirs.mtimeMs, ours.mtimeMs);
}

function linked(original: string, copy: string): boolean {
  try {
    fs.linkSync(original, copy);
    return true;
  } catch {
    // It is on another disk, or someone else owns it.
    return false;
  }
}

/** The text for the copy, if the original holds paths that have to change. */
function movedText(original: string, copy: string, size: number, move: Move): string | undefined {
  if (PNP_MAP.test(original) && isWithin(move.to, copy)) {
    const to = path.dirname(copy);
    const from = path.join(move.from, path.relative(move.to, to));
    return movedPnpMap(fs.readFileSync(original, "utf8"), from, to, move.from);
  }
  const content = size <= LARGEST_REWRITTEN && HOLDS_PATHS.test(original) && fs.readFileSync(original);
  if (!content || content.includes(0) || !content.includes(move.from)) return undefined;
  const [head = "", ...rest] = content.toString().split(move.from);
  // A longer name that merely starts with the checkout's is some other folder.
  return head + rest.map((after) => (/^[\w.-]/.test(after) ? move.from : move.to) + after).join("");
}

function copied(original: string, copy: string, stats: fs.Stats, move: Move | undefined): boolean {
  try {
    const text = move && movedText(original, copy, stats.size, move);
    if (text === undefined) fs.copyFileSync(original, copy, fs.constants.COPYFILE_FICLONE);
    else {
      fs.writeFileSync(copy, text);
      fs.chmodSync(copy, stats.mode);
    }
    return true;
  } catch (error) {
    // A tool of the user's may be removing its own files.
    if (codeOf(error) === "EACCES" || !tryLstat(original)) return false;
    throw error;
  }
}
