// The single changes that `bl apply` makes to the user's files. None destroys anything: an old file is moved aside, and
// a new one takes only a name that is free. Each can be undone from what the disk shows, however far it had come.

import fs from "node:fs";
import * as z from "zod";
import { ObjectId } from "../../model/plan.ts";
import { tryLstat } from "../../system/disk.ts";
import { codeOf } from "../../system/errors.ts";
import { hasContent, isInRealFolder } from "./on-disk.ts";

const file = z.string();
export const Operation = z.discriminatedUnion("do", [
  /** Brings a new file beside its destination, which shows early that the folder can be written to. */
  z.object({ do: z.literal("draft"), file, staged: z.string(), draft: z.string() }),
  z.object({ do: z.literal("remove"), file, oid: ObjectId, aside: z.string() }),
  z.object({ do: z.literal("rmdir"), file, mode: z.int() }),
  z.object({ do: z.literal("mkdir"), file }),
  /** `aside` is where the file that it replaces has been moved. */
  z.object({ do: z.literal("add"), file, oid: ObjectId, draft: z.string(), aside: z.string().optional() }),
]);
export type Operation = z.infer<typeof Operation>;

/** Takes a file that can no longer go back to `file`, because the user has put something newer there. */
export type Rescue = (from: string, file: string) => void;

/** Returns false if the user has changed that path in the meantime. */
export function perform(operation: Operation): boolean {
  const { file } = operation;
  if (operation.do !== "draft" && !isInRealFolder(file)) return false;
  try {
    switch (operation.do) {
      case "draft":
        moveOrCopy(operation.staged, operation.draft);
        return true;
      case "remove":
        // It is compared once it has no name that an editor could save to. A folder there is not ours to move.
        if (tryLstat(file)?.isDirectory()) return false;
        fs.renameSync(file, operation.aside);
        return hasContent(operation.aside, operation);
      case "rmdir":
        fs.rmdirSync(file);
        return true;
      case "mkdir":
        fs.mkdirSync(file);
        return true;
      case "add":
        return moveIfFree(operation.draft, file);
    }
  } catch (error) {
    if (["ENOENT", "EEXIST", "ENOTEMPTY", "ENOTDIR"].includes(String(codeOf(error)))) return false;
    throw error;
  }
}

/** Operations are undone from the last to the first. One that was never performed, or is undone already, is left so. */
export function undo(operation: Operation, rescue: Rescue): void {
  const { file } = operation;
  switch (operation.do) {
    case "draft":
      if (tryLstat(operation.draft)) fs.unlinkSync(operation.draft);
      return;
    case "remove":
      if (tryLstat(operation.aside) && !(isInRealFolder(file) && moveIfFree(operation.aside, file)))
        rescue(operation.aside, file);
      return;
    case "rmdir":
      if (!tryLstat(file)) fs.mkdirSync(file, { mode: operation.mode, recursive: true });
      return;
    case "mkdir":
      if (isInRealFolder(file) && tryLstat(file)?.isDirectory() && fs.readdirSync(file).length === 0)
        fs.rmdirSync(file);
      return;
    case "add":
      undoAdd(operation, rescue);
  }
}

function undoAdd({ file, oid, draft, aside }: Extract<Operation, { do: "add" }>, rescue: Rescue): void {
  const taken = `${draft}.undone`;
  // Without the old file to put back, the new one is better than none.
  const isOurs = () => (aside === undefined || tryLstat(aside)) && isInRealFolder(file) && hasContent(file, { oid });
  if (!tryLstat(taken) && isOurs()) fs.renameSync(file, taken);
  if (!tryLstat(taken)) return;
  if (hasContent(taken, { oid })) fs.unlinkSync(taken);
  else if (!moveIfFree(taken, file)) rescue(taken, file);
}

/** A rename that replaces nothing. Making a link fails if the name is taken, with no gap between the check and the move. */
function moveIfFree(from: string, to: string): boolean {
  try {
    if (fs.lstatSync(from).isSymbolicLink()) fs.symlinkSync(fs.readlinkSync(from, "buffer"), to);
    else fs.linkSync(from, to);
  } catch (error) {
    if (["ENOENT", "ENOTDIR"].includes(String(codeOf(error)))) return false;
    if (!tryLstat(to)) {
      // FAT has no hard links, and Linux allows none to another user's file.
      fs.renameSync(from, to);
      return true;
    }
    if (!isSame(from, to)) return false;
  }
  fs.unlinkSync(from);
  return true;
}

/** As they are after a kill between the link and the unlink. */
function isSame(one: string, other: string): boolean {
  const [a, b] = [fs.lstatSync(one), fs.lstatSync(other)];
  if (a.isSymbolicLink() && b.isSymbolicLink()) return fs.readlinkSync(one) === fs.readlinkSync(other);
  return a.ino === b.ino && a.dev === b.dev;
}

export function moveOrCopy(from: string, to: string): void {
  try {
    fs.renameSync(from, to);
  } catch (error) {
    if (codeOf(error) !== "EXDEV") throw error;
    copy(from, to);
    fs.unlinkSync(from);
  }
}

export function copy(from: string, to: string): void {
  fs.rmSync(to, { force: true });
  if (fs.lstatSync(from).isSymbolicLink()) fs.symlinkSync(fs.readlinkSync(from, "buffer"), to);
  else fs.copyFileSync(from, to, fs.constants.COPYFILE_FICLONE);
}
