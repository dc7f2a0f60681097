import { closeSync, openSync, readFileSync, readSync, statSync } from "node:fs";
import { showCount } from "../format.ts";
import { Refusal } from "../refusal.ts";

export const MANIFEST_BYTES = 256 * 1024;
export const TASK_BYTES = 4 * 1024 * 1024;

/** Reads a UTF-8 file that a person wrote, refusing one past `limit` without reading it. */
export function readTextFile(file: string, limit: number): string {
  const found = statSync(file, { throwIfNoEntry: false });
  if (!found) throw new Refusal(`${file} does not exist`);
  if (!found.isFile()) throw new Refusal(`${file} is not a regular file`);
  if (found.size > limit)
    throw new Refusal(`${file} is ${showCount(found.size)} bytes; the limit is ${showCount(limit)}`);
  const bytes = readFileSync(file);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Refusal(`${file} is not UTF-8 text. Save it as UTF-8.`);
  }
}

const PASTE_ERRORS: [RegExp, string][] = [
  [/^```/m, "It holds a Markdown code fence: remove the lines that start with ```."],
  [/^[ \t]*\/\/ /m, "It holds a comment that starts with //: remove it, or start it with #."],
  [/\u00a0/, "It holds no-break spaces, as text from a web page does: replace them with plain ones."],
  [/\r(?!\n)/, "Its lines end in a bare CR: save it with LF or CRLF."],
];

/** What copying and pasting has done to a file that does not parse, as a further sentence. A parser cannot tell. */
export const pasteHint = (text: string): string =>
  PASTE_ERRORS.flatMap(([sign, fix]) => (sign.test(text) ? `\n${fix}` : [])).join("");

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
