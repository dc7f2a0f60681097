// Finds loop packages: by path, among the installed ones, and in the catalog.
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { gunzipSync } from "node:zlib";
import { Refusal } from "@bounded-loops/core";
import { Archive, installArchive, packageDigest } from "@bounded-loops/core/internal/prepare";
import { entriesOf, meantBy, type Project } from "@bounded-loops/core/internal/system";
import { catalog, type Pinned, SHIPPED_DIR } from "./catalog/shipped.ts";

export { CATALOG_DIR } from "./catalog/shipped.ts";

export const loopsIn = (folder: string): string[] => entriesOf(folder).filter(isLoop);

export const isLoop = (dir: string): boolean => existsSync(path.join(dir, "loop.yaml"));

/** Where catalog loops are unpacked if a package manager has changed the shipped folders. */
export const unpackedDir = ({ cacheDir }: Project): string => path.join(cacheDir, "catalog");

export const archiveFor = ({ name }: Pinned): Archive =>
  Archive.parse(JSON.parse(String(gunzipSync(readFileSync(path.join(SHIPPED_DIR, "archives", `${name}.json.gz`))))));

/** A folder that holds a catalog loop exactly as it is pinned. */
export function catalogLoop(project: Project, loop: Pinned): string {
  const isRight = (dir: string) => isLoop(dir) && packageDigest(dir) === loop.digest;
  if (isRight(loop.path)) return loop.path;
  const unpacked = path.join(unpackedDir(project), loop.digest.slice(-16), loop.name);
  try {
    if (!isRight(unpacked)) installArchive(archiveFor(loop), loop.digest, unpacked);
  } catch (error) {
    // Another run may have unpacked it.
    if (!isRight(unpacked)) throw error;
  }
  return unpacked;
}

/** Resolves a path, else an installed loop, else a catalog loop. */
export function findLoop(project: Project, given: string): string {
  if (given.includes("/") || isLoop(given)) return given;
  const installed = path.join(project.loopsDir, given);
  if (isLoop(installed)) return installed;
  const loops = catalog();
  const pinned = loops.find(({ name }) => name === given);
  if (pinned) return catalogLoop(project, pinned);
  if (existsSync(given)) return given;
  const names = [...loopsIn(project.loopsDir).map((dir) => path.basename(dir)), ...loops.map(({ name }) => name)];
  const meant = meantBy(given, names);
  const fix = meant ? `Did you mean ${meant}?` : "Give the path of its folder, or find one with bl loops search WORDS.";
  throw new Refusal(`there is no loop named ${given}. ${fix}`);
}
