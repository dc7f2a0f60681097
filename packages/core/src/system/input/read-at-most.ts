import { closeSync, openSync, readSync } from "node:fs";

/** The start of a file, a pipe or an open descriptor. Ask for one byte past a limit to learn whether it is passed. */
export function readAtMost(file: string | number, most: number): Buffer {
  const fd = typeof file === "number" ? file : openSync(file, "r");
  try {
    // Pages that are never written to cost no memory.
    const bytes = Buffer.allocUnsafe(most);
    let length = 0;
    for (let count = 1; count > 0 && length < most; length += count)
      count = readSync(fd, bytes, length, most - length, null);
    return bytes.subarray(0, length);
  } finally {
    if (fd !== file) closeSync(fd);
  }
}
