import { accessSync, constants, mkdirSync, mkdtempSync } from "node:fs";
import path from "node:path";
import { removeAll } from "../system/disk.ts";
import { explain } from "../system/errors.ts";
import type { Project } from "../system/project.ts";
import { Refusal } from "../system/refusal.ts";

export function makeCacheDir({ cacheDir }: Pick<Project, "cacheDir">): void {
  try {
    mkdirSync(cacheDir, { recursive: true, mode: 0o700 });
    accessSync(cacheDir, constants.W_OK);
  } catch (error) {
    throw new Refusal(
      `the cache folder ${cacheDir} cannot be written: ${explain(error)}. Set XDG_CACHE_HOME to a folder that you can write to.`,
    );
  }
}

/** A new folder in the user's cache, which exists for the length of `body`. */
export async function withScratch<Result>(
  { cacheDir }: Project,
  body: (dir: string) => Promise<Result>,
): Promise<Result> {
  makeCacheDir({ cacheDir });
  const dir = mkdtempSync(path.join(cacheDir, "scratch-"));
  try {
    return await body(dir);
  } finally {
    removeAll(dir);
  }
}
