// What the user's files hold at this moment.

import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import type { Leaf } from "../../model/file-tree.ts";
import { tryLstat, withOpenFile } from "../../system/disk.ts";
import { updateWithFile } from "../../system/sha256.ts";
import { formatOf, objectId } from "../../workspace/git/object-id.ts";

/** From open(2): the descriptor only names the folder, so it takes no permission to read. */
const O_PATH = 0o10000000;

/** False if a link is on the way: what is seen through one lies somewhere else, and is not this path's to change. */
export function isInRealFolder(file: string): boolean {
  const folder = path.dirname(file);
  return tryLstat(folder)?.isDirectory() === true && realPathOf(folder) === folder;
}

/** Linux's realpath(3) looks up each prefix of a path in turn, which is slow in a deep folder. /proc answers at once. */
function realPathOf(folder: string): string {
  if (process.platform !== "linux") return fs.realpathSync.native(folder);
  return withOpenFile(fs.openSync(folder, O_PATH), (descriptor) => fs.readlinkSync(`/proc/self/fd/${descriptor}`));
}

/** Whether a file or link has a leaf's content. A file's mode is not compared. */
export function hasContent(file: string, { oid }: Pick<Leaf, "oid">): boolean {
  const stats = tryLstat(file);
  if (stats?.isSymbolicLink()) return objectId(formatOf(oid), "blob", fs.readlinkSync(file, "buffer")) === oid;
  if (!stats?.isFile()) return false;
  return updateWithFile(createHash(formatOf(oid)).update(`blob ${stats.size}\0`), file).digest("hex") === oid;
}
