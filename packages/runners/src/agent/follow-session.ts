import { readSync } from "node:fs";
import { readdir } from "node:fs/promises";
import path from "node:path";
import { setImmediate } from "node:timers/promises";
import { parseJson, withLapFile } from "./lap-file.ts";

const CHUNK = 1024 * 1024;
const MAX_DEPTH = 5;
const MAX_LINE = 8 * CHUNK;
/** More than this between two polls is not an agent's session, and must not hold up the end of the turn. */
const MAX_PER_POLL = 256 * CHUNK;

/** Follows the `.jsonl` files beneath a folder. Each call of the result hands the lines added since to `record`. */
export function followSession(folder: string, record: (value: unknown, file: string) => void): () => Promise<void> {
  const offsets = new Map<string, { position: number; unfinished: Buffer }>();

  /** Returns the number of bytes read. */
  function readMore(file: string): number {
    const { position, unfinished } = offsets.get(file) ?? { position: 0, unfinished: Buffer.alloc(0) };
    const chunk = withLapFile(file, (descriptor, size) => {
      const bytes = Buffer.alloc(Math.max(0, Math.min(CHUNK, size - position)));
      return bytes.subarray(0, readSync(descriptor, bytes, { position }));
    });
    if (!chunk?.length) return 0;
    const bytes = Buffer.concat([unfinished, chunk]);
    const end = bytes.lastIndexOf("\n") + 1;
    const rest = bytes.subarray(bytes.length - end > MAX_LINE ? bytes.length : end);
    offsets.set(file, { position: position + chunk.length, unfinished: rest });
    for (const line of bytes.toString("utf8", 0, end).split("\n"))
      if (line.startsWith("{")) record(parseJson(line), file);
    return chunk.length;
  }

  return async () => {
    let remaining = MAX_PER_POLL;
    for await (const file of sessionFiles(folder, MAX_DEPTH)) {
      for (let read = readMore(file); read > 0 && remaining > 0; read = readMore(file)) {
        remaining -= read;
        await setImmediate();
      }
    }
  };
}

async function* sessionFiles(folder: string, depth: number): AsyncGenerator<string> {
  for (const entry of await readdir(folder, { withFileTypes: true }).catch(() => [])) {
    const file = path.join(folder, entry.name);
    if (entry.isDirectory() && depth > 0) yield* sessionFiles(file, depth - 1);
    else if (entry.name.endsWith(".jsonl")) yield file;
  }
}
