// File system helpers that cope with crashes, and with the links and permissions that a worker may leave behind.

import { randomUUID } from "node:crypto";
import {
  accessSync,
  chmodSync,
  closeSync,
  fstatSync,
  fsyncSync,
  lstatSync,
  lutimesSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";
import path from "node:path";
import type { ZodType } from "zod";
import { orUndefined } from "./errors.ts";

/** Calls `use` with an open file, and closes it. */
export function withOpenFile<Result>(descriptor: number, use: (descriptor: number) => Result): Result {
  try {
    return use(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

const SHARED = Buffer.allocUnsafeSlow(256 * 1024);

/** An open file's bytes, which the next call may overwrite. A buffer for each file of a tree would add 30 MB. */
export function readShared(descriptor: number): Buffer {
  const { size } = fstatSync(descriptor);
  if (size > SHARED.length) return readFileSync(descriptor);
  let [length, count] = [0, 1];
  for (; length < size && count > 0; length += count) count = readSync(descriptor, SHARED, length, size - length, null);
  return SHARED.subarray(0, length);
}

/** Writes a file so that a reader, or a crash, sees all of it or none. */
export function writeAtomically(file: string, data: string | Uint8Array | Generator<string>, mode = 0o666): void {
  const temporary = path.join(path.dirname(file), `.${path.basename(file)}.${process.pid}.part`);
  mkdirSync(path.dirname(file), { recursive: true });
  try {
    withOpenFile(openSync(temporary, "w", mode), (descriptor) => {
      for (const piece of typeof data === "string" || data instanceof Uint8Array ? [data] : data)
        writeFileSync(descriptor, piece);
      fsyncSync(descriptor);
    });
    renameSync(temporary, file);
  } finally {
    rmSync(temporary, { force: true });
  }
}

/** Removes a file or folder, even where a worker has made folders read-only, or nested them past the longest path. */
export function removeAll(target: string): void {
  try {
    rmSync(target, { recursive: true, force: true });
  } catch (error) {
    if (!tryLstat(target)?.isDirectory()) throw error;
    flatten(target);
    rmSync(target, { recursive: true, force: true });
  }
}

/** Leaves an empty, writable folder at `folder`. It is kept if it can be, since removing one is slow on many disks. */
export function emptyFolder(folder: string): void {
  const stats = tryLstat(folder);
  if (stats?.isDirectory() && (stats.mode & 0o700) === 0o700) {
    for (const entry of entriesOf(folder)) removeAll(entry);
    // A name that is not UTF-8 goes only with its folder.
    if (readdirSync(folder).length === 0) return;
  }
  removeAll(folder);
  mkdirSync(folder, { recursive: true });
}

/** Makes each folder beneath `top` writable, and moves it directly into `top`. Names are bytes: not all are UTF-8. */
function flatten(top: string): void {
  chmodSync(top, 0o700);
  const pending = [top];
  for (let folder = pending.pop(); folder !== undefined; folder = pending.pop()) {
    for (const name of readdirSync(folder, "buffer")) {
      const inner = Buffer.concat([Buffer.from(`${folder}/`), name]);
      if (!lstatSync(inner).isDirectory()) continue;
      const moved = path.join(top, randomUUID());
      chmodSync(inner, 0o700);
      renameSync(inner, moved);
      pending.push(moved);
    }
  }
}

/**
 * Makes `root/folder` a real folder, replacing any file or link on the way, so that no write can be redirected.
 * Calls that share a `made` set skip the folders that are in it.
 */
export function makeRealFolder(root: string, folder: string, made = new Set<string>()): void {
  if (folder === path.dirname(folder) || made.has(folder)) return;
  makeRealFolder(root, path.dirname(folder), made);
  made.add(folder);
  const target = path.resolve(`${root}/${folder}`);
  const found = lstatSync(target, { throwIfNoEntry: false });
  if (found?.isDirectory()) return;
  if (found) rmSync(target);
  mkdirSync(target);
}

/** What is at a path, without following a link. Undefined if there is nothing, or it cannot be reached. */
export const tryLstat = (target: string): Stats | undefined =>
  orUndefined(() => lstatSync(target, { throwIfNoEntry: false }));

/** The names in a folder. One that is missing or cannot be read has none. */
export const namesIn = (folder: string): string[] => orUndefined(() => readdirSync(folder)) ?? [];

/** A file's text. One that is missing or cannot be read has none. */
export const textOrNothing = (file: string): string => new TextDecoder().decode(orUndefined(() => readFileSync(file)));

/** Undefined if the file is missing, unreadable or not of that shape. */
export const tryReadJson = <Value>(file: string, schema: ZodType<Value>): Value | undefined =>
  orUndefined(() => schema.parse(JSON.parse(textOrNothing(file))));

export function canAccess(target: string, mode: number): boolean {
  try {
    accessSync(target, mode);
    return true;
  } catch {
    return false;
  }
}

export const copyTimes = ({ atimeMs, mtimeMs }: Stats, target: string): void =>
  lutimesSync(target, atimeMs / 1000, mtimeMs / 1000);

/** A time that was copied has lost its nanoseconds. */
export const isSameTime = (oneMs = Number.NaN, otherMs = Number.NaN): boolean => Math.abs(oneMs - otherMs) < 0.01;

/** Whether a path leads to a folder that can be reached. */
export const isFolder = (target: string): boolean =>
  orUndefined(() => statSync(target, { throwIfNoEntry: false })?.isDirectory()) ?? false;

/** The paths of a folder's entries, in order. What is no folder has none. */
export const entriesOf = (folder: string): string[] =>
  (isFolder(folder) ? readdirSync(folder).sort() : []).map((name) => path.join(folder, name));

export const isWithin = (folder: string, target: string): boolean =>
  target === folder || target.startsWith(folder.endsWith("/") ? folder : `${folder}/`);
