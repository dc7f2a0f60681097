import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { type Line, print, styled } from "./print.ts";

export async function printPatch(patch: Readable): Promise<void> {
  // A pipe gets the patch byte for byte, so that `git apply` takes it. A terminal gets it coloured and sanitized.
  if (process.stdout.isTTY) for await (const line of createInterface({ input: patch })) print(coloured(line));
  else await pipeline(patch, process.stdout, { end: false }).catch(unlessOutputFailed);
}

/** A write error is reported at exit, as for every command. */
function unlessOutputFailed(error: NodeJS.ErrnoException): void {
  if (error.syscall !== "write") throw error;
}

function coloured(line: string): Line {
  if (/^(diff |index |--- |\+\+\+ )/.test(line)) return styled("bold", line);
  if (line.startsWith("@@")) return styled("cyan", line);
  if (line.startsWith("+")) return styled("green", line);
  return line.startsWith("-") ? styled("red", line) : line;
}
