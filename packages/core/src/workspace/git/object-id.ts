import { createHash } from "node:crypto";
import { constants, fstatSync, openSync, readFileSync } from "node:fs";
import { withOpenFile } from "../../system/disk.ts";
import { orUndefined } from "../../system/errors.ts";

export type ObjectFormat = "sha1" | "sha256";
export type ObjectType = "blob" | "tree" | "commit";

export const formatOf = (oid: string): ObjectFormat => (oid.length === 40 ? "sha1" : "sha256");

/** The name that git gives to an object. */
export function objectId(format: ObjectFormat, type: ObjectType, content: Buffer): string {
  return createHash(format).update(`${type} ${content.length}\0`).update(content).digest("hex");
}

/** Above this, starting git costs little beside the read. */
const LARGEST = 8 * 1024 * 1024;

/** A blob's bytes from a file that is likely to hold them, which is quicker than git. Only the hash is trusted. */
export function blobOnDisk(
  file: string,
  oid: string,
  read: (descriptor: number) => Buffer = readFileSync,
): Buffer | undefined {
  const flags = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;
  const descriptor = orUndefined(() => openSync(file, flags));
  if (descriptor === undefined) return undefined;
  return withOpenFile(descriptor, () => {
    const stats = fstatSync(descriptor);
    if (!stats.isFile() || stats.size > LARGEST) return undefined;
    const bytes = read(descriptor);
    return objectId(formatOf(oid), "blob", bytes) === oid ? bytes : undefined;
  });
}
