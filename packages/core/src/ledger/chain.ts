// The hash chain: each line's `prev` is the SHA-256 of the bytes of the line before it.

import { closeSync, openSync, readSync } from "node:fs";
import { orUndefined } from "../system/errors.ts";
import { sha256 } from "../system/sha256.ts";

export const GENESIS = "0".repeat(64);

/** The longest line that is written or read. */
export const LINE_BYTES = 64 * 1024 * 1024;

export interface Chain {
  /** `torn` is an unfinished last line, as a crash leaves. `broken` is anything else, and means the file was altered. */
  status: "intact" | "torn" | "broken";
  problem?: string;
  /** These three describe the valid part, from the start of the file. */
  head: string;
  lines: number;
  bytes: number;
}

/** Follows the chain through a ledger, or on from `past`, handing each valid row and the head after it to `visit`. */
export function walkChain(file: string, visit: (row: object, head: string) => void, past?: Chain): Chain {
  const valid = { head: past?.head ?? GENESIS, lines: past?.lines ?? 0, bytes: past?.bytes ?? 0 };
  for (const { line, ended, isTooLong } of linesOf(file, valid.bytes)) {
    const at = `line ${valid.lines + 1}`;
    if (isTooLong) return { ...valid, status: "broken", problem: `${at} is over ${LINE_BYTES / 2 ** 20} MB long` };
    if (!ended) return { ...valid, status: "torn", problem: `${at} was cut off while it was being written` };
    const row = parseRow(line);
    if (!row) return { ...valid, status: "broken", problem: `${at} is not a JSON object` };
    if (!("prev" in row)) return { ...valid, status: "broken", problem: `${at} is not chained: it has no prev` };
    if (row.prev !== valid.head) {
      return { ...valid, status: "broken", problem: `${at} does not follow from the line before it` };
    }
    valid.head = sha256(line);
    valid.lines += 1;
    valid.bytes += line.length + 1;
    visit(row, valid.head);
  }
  return { ...valid, status: "intact" };
}

export function parseRow(line: Buffer): object | undefined {
  const row: unknown = orUndefined(() => JSON.parse(line.toString()));
  return typeof row === "object" && row !== null ? row : undefined;
}

/** Raw lines, split at LF only, because the hash is over bytes. One that is too long is yielded empty, and ends the iteration. */
export function* linesOf(file: string, from = 0): Generator<{ line: Buffer; ended: boolean; isTooLong?: true }> {
  const fd = openSync(file, "r");
  try {
    let pending: Buffer[] = [];
    for (let position = from; ; ) {
      const block = Buffer.allocUnsafe(1 << 18);
      // With no position given, a pipe can be read too.
      let rest = block.subarray(0, readSync(fd, block, { position: from === 0 ? null : position }));
      if (rest.length === 0) break;
      position += rest.length;
      for (let end = rest.indexOf(10); end !== -1; end = rest.indexOf(10)) {
        const last = rest.subarray(0, end);
        yield { line: pending.length === 0 ? last : Buffer.concat([...pending, last]), ended: true };
        pending = [];
        rest = rest.subarray(end + 1);
      }
      if (rest.length > 0) pending.push(rest);
      if (pending.reduce((sum, { length }) => sum + length, 0) > LINE_BYTES)
        return yield { line: Buffer.alloc(0), ended: false, isTooLong: true };
    }
    if (pending.length > 0) yield { line: Buffer.concat(pending), ended: false };
  } finally {
    closeSync(fd);
  }
}
