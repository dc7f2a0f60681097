import { closeSync, constants, fstatSync, openSync, realpathSync } from "node:fs";

/**
 * Calls `use` with a file in the lap's state folder, if there is one. The worker controls that folder and this process
 * is not sandboxed, so a link, a pipe or a device counts as no file.
 */
export function withLapFile<T>(file: string, use: (descriptor: number, size: number) => T): T | undefined {
  let descriptor: number;
  try {
    if (realpathSync(file) !== file) return undefined;
    descriptor = openSync(file, constants.O_RDWR | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  } catch {
    return undefined;
  }
  try {
    const stats = fstatSync(descriptor);
    return stats.isFile() ? use(descriptor, stats.size) : undefined;
  } finally {
    closeSync(descriptor);
  }
}

/** Undefined for anything that is not JSON, such as a truncated line. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
