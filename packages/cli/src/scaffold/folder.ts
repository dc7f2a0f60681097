import { lstatSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { Refusal } from "@bounded-loops/core";
import { explain } from "@bounded-loops/core/internal/system";
import type { ScaffoldFile } from "./templates.ts";

/** A folder as it has to be typed, so that it is not taken for the name of a catalog loop. */
export const typedPath = (dest: string): string => (/^[./]/.test(dest) ? dest : `./${dest}`);

export function refuseExisting(dir: string): void {
  try {
    if (lstatSync(dir, { throwIfNoEntry: false })) throw new Error("it exists already. Name a new folder.");
  } catch (error) {
    throw new Refusal(`cannot make ${dir}: ${explain(error)}`);
  }
}

/** Writes a new folder whole, or leaves none. */
export function createFolder(dir: string, files: Map<string, ScaffoldFile>): void {
  refuseExisting(dir);
  let made: string | undefined;
  try {
    made = mkdirSync(dir, { recursive: true });
    for (const [relative, { content, mode }] of files) {
      const file = path.join(dir, relative);
      mkdirSync(path.dirname(file), { recursive: true });
      writeFileSync(file, content, { mode, flag: "wx" });
    }
  } catch (error) {
    if (made) rmSync(dir, { recursive: true, force: true });
    throw new Refusal(`cannot make ${dir}: ${explain(error)}`);
  }
}
