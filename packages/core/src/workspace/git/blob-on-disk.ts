import { closeSync, constants, fstatSync, openSync, readFileSync } from "node:fs";
import { formatOf, objectId } from "./object-id.ts";

/** Above this, starting git costs little beside the read. */
const LARGEST = 8 * 1024 * 1024;

/** A blob's bytes from a file that is likely to hold them, which is quicker than git. Only the hash is trusted. */
export function blobOnDisk(file: string, oid: string): Buffer | undefined {
  let descriptor: number;
  try {
    descriptor = openSync(file, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  } catch {
    return undefined;
  }
  try {
    const stats = fstatSync(descriptor);
    if (!stats.isFile() || stats.size > LARGEST) return undefined;
    const bytes = readFileSync(descriptor);
    return objectId(formatOf(oid), "blob", bytes) === oid ? bytes : undefined;
  } finally {
    closeSync(descriptor);
  }
}
