import { createHash, type Hash, hash } from "node:crypto";
import { openSync, readSync } from "node:fs";
import { withOpenFile } from "./disk.ts";

export const sha256 = (data: string | Uint8Array): string => hash("sha256", data);

const block = Buffer.allocUnsafeSlow(256 * 1024);

/** Feeds a file of any size to a hash. */
export function updateWithFile(hasher: Hash, file: string): Hash {
  return withOpenFile(openSync(file, "r"), (fd) => {
    for (let count = readSync(fd, block); count > 0; count = readSync(fd, block))
      hasher.update(block.subarray(0, count));
    return hasher;
  });
}

export const sha256OfFile = (file: string): string => updateWithFile(createHash("sha256"), file).digest("hex");

export const digestOfJson = (value: unknown): string => `sha256:${sha256(JSON.stringify(value))}`;
