// Looks at the file system, and changes to it that must not be left half done or defeated by a worker's leftovers.

import { isUtf8 } from "node:buffer";
import { randomUUID } from "node:crypto";
import {
  chmodSync,
  closeSync,
  existsSync,
  fsyncSync,
  lstatSync,
  lutimesSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";
import path from "node:path";

/** Writes a file so that a reader, or a crash, sees all of it or none. */
export function writeWhole(file: string, data: string | Uint8Array | Generator<string>, mode = 0o666): void {
  const draft = path.join(path.dirname(file), `.${path.basename(file)}.${process.pid}.part`);
  mkdirSync(path.dirname(file), { recursive: true });
  try {
    const descriptor = openSync(draft, "w", mode);
    try {
      for (const piece of typeof data === "string" || data instanceof Uint8Array ? [data] : data)
        writeFileSync(descriptor, piece);
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    renameSync(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Removes a file or folder, even where a worker or a package manager has made folders read-only. */
export function removeAll(target: string): void {
  try {
    rmSync(target, { recursive: true, force: true });
  } catch {
    unlock(target);
    rmSync(target, { recursive: true, force: true });
  }
}

/** Removes a folder's entries whose names are not UTF-8, which no string can name. */
export function removeUnnameable(folder: string): void {
  for (const name of existsSync(folder) ? readdirSync(folder, "buffer") : []) {
    if (isUtf8(name)) continue;
    const nameable = path.join(folder, randomUUID());
    renameSync(Buffer.concat([Buffer.from(`${folder}/`), name]), nameable);
    removeAll(nameable);
  }
}

function unlock(target: string): void {
  if (!lstatSync(target, { throwIfNoEntry: false })?.isDirectory()) return;
  chmodSync(target, 0o700);
  for (const name of readdirSync(target)) unlock(path.join(target, name));
}

/** Makes `root/folder` a real folder, replacing any file or link on the way, so that no write can be led elsewhere. */
export function makeWay(root: string, folder: string): void {
  let current = root;
  for (const name of folder === "." ? [] : folder.split("/")) {
    current = path.join(current, name);
    const found = lstatSync(current, { throwIfNoEntry: false });
    if (found?.isDirectory()) continue;
    if (found) rmSync(current);
    mkdirSync(current);
  }
}

/** What is at a path, without following a link. Undefined if there is nothing, or no way to it. */
export function look(target: string): Stats | undefined {
  try {
    return lstatSync(target, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** The names in a folder. One that is missing or cannot be read has none. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

/** A file's text. One that is missing or cannot be read has none. */
export function textOrNothing(file: string): string {
  try {
    return new TextDecoder().decode(readFileSync(file));
  } catch {
    return "";
  }
}

export const copyTimes = ({ atimeMs, mtimeMs }: Stats, target: string): void =>
  lutimesSync(target, atimeMs / 1000, mtimeMs / 1000);

/** A time that was copied has lost its nanoseconds. */
export const isSameTime = (oneMs = Number.NaN, otherMs = Number.NaN): boolean => Math.abs(oneMs - otherMs) < 0.01;

/** Whether a path leads to a folder that can be reached. */
export function isFolder(target: string): boolean {
  try {
    return statSync(target, { throwIfNoEntry: false })?.isDirectory() ?? false;
  } catch {
    return false;
  }
}

/** The paths of a folder's entries, in order. What is no folder has none. */
export const entriesOf = (folder: string): string[] =>
  (isFolder(folder) ? readdirSync(folder).sort() : []).map((name) => path.join(folder, name));

export const isWithin = (folder: string, target: string): boolean =>
  target === folder || target.startsWith(folder.endsWith("/") ? folder : `${folder}/`);
