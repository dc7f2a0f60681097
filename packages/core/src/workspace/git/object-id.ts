import { createHash, hash } from "node:crypto";

export type ObjectFormat = "sha1" | "sha256";
export type ObjectType = "blob" | "tree" | "commit";

export const formatOf = (oid: string): ObjectFormat => (oid.length === 40 ? "sha1" : "sha256");

/** Most files are small, and hashing one in a single call takes half as long as making a hasher for it. */
const scratch = Buffer.allocUnsafeSlow(64 * 1024);

/** The name that git gives to an object. */
export function objectId(format: ObjectFormat, type: ObjectType, content: Buffer): string {
  const header = `${type} ${content.length}\0`;
  const length = header.length + content.length;
  if (length > scratch.length) return createHash(format).update(header).update(content).digest("hex");
  scratch.set(content, scratch.write(header, "latin1"));
  return hash(format, scratch.subarray(0, length));
}
