// The catalog as the build ships it, beside the bundle.
import { readFileSync, realpathSync } from "node:fs";
import path from "node:path";
import type { PackageSummary } from "@bounded-loops/core/internal/prepare";
import { installed } from "../installed.ts";

/** Holds index.json, a folder for each loop in loops/, the same as gzipped JSON in archives/, then graphs/ and demo/. */
export const SHIPPED_DIR = realpathSync(installed("dist/catalog"));
export const CATALOG_DIR = path.join(SHIPPED_DIR, "loops");

export interface Pinned extends PackageSummary {
  digest: string;
}

/** The index is part of the build, like the code that reads it, and so is not validated. */
export function catalog(): Pinned[] {
  const index: Omit<Pinned, "path">[] = JSON.parse(readFileSync(path.join(SHIPPED_DIR, "index.json"), "utf8"));
  return index.map((loop) => ({ ...loop, path: path.join(CATALOG_DIR, loop.name) }));
}
