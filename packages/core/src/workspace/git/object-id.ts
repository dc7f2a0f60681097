import { createHash } from "node:crypto";

export type ObjectFormat = "sha1" | "sha256";
export type ObjectType = "blob" | "tree" | "commit";

export const formatOf = (oid: string): ObjectFormat => (oid.length === 40 ? "sha1" : "sha256");

/** The name that git gives to an object. */
export function objectId(format: ObjectFormat, type: ObjectType, content: Buffer): string {
  return createHash(format).update(`${type} ${content.length}\0`).update(content).digest("hex");
}
