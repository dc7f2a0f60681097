import { closeSync, constants, fstatSync, openSync, readSync } from "node:fs";
import { formatOf, objectId } from "./object-id.ts";

/** Above this, starting git costs little beside the read. */
const LARGEST = 8 * 1024 * 1024;

/**
 * A blob's bytes from a file that is likely to hold them, which is quicker than git. Only the hash is trusted. If they
 * fit in `spare`, that is where they are put.
 */
export function blobOnDisk(file: string, oid: string, spare?: Buffer): Buffer | undefined {
  let descriptor: number;
  try {
    descriptor = openSync(file, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  } catch {
    return undefined;
  }
  try {
    const stats = fstatSync(descriptor);
    if (!stats.isFile() || stats.size > LARGEST) return undefined;
    const room = spare && stats.size < spare.length ? spare : Buffer.allocUnsafe(stats.size);
    const bytes = room.subarray(0, readSync(descriptor, room));
    return objectId(formatOf(oid), "blob", bytes) === oid ? bytes : undefined;
  } finally {
    closeSync(descriptor);
  }
}
