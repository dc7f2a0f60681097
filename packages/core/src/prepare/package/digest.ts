// A package's digest, computed as the Python package computes it, so that pins carry over.
import { createHash } from "node:crypto";
import { lstatSync, readdirSync, type Stats } from "node:fs";
import path from "node:path";
import { Refusal } from "../../system/refusal.ts";
import { sha256, updateWithFile } from "../../system/sha256.ts";

const SKIPPED = new Set([
  ...[".bounded-loops", ".ledger.jsonl", ".trust.json", ".git", ".DS_Store"],
  ...["__pycache__", ".pytest_cache", ".ruff_cache", ".mypy_cache"],
]);

export interface PackageEntry {
  relative: string;
  file: string;
  stats: Stats;
}

/** A package's folders and files, depth first, siblings in code-point order. Links and special files are refused. */
export function* packageEntries(
  dir: string,
  skip?: (file: string, stats: Stats) => boolean,
  prefix = "",
): Generator<PackageEntry> {
  // UTF-8 bytes sort as code points do, and JavaScript's strings do not.
  const names = readdirSync(path.join(dir, prefix))
    .map((name) => Buffer.from(name))
    .sort(Buffer.compare)
    .map(String);
  for (const name of names.filter((each) => !SKIPPED.has(each))) {
    const relative = prefix + name;
    const file = path.join(dir, relative);
    const stats = lstatSync(file);
    if ((!stats.isDirectory() && /\.py[co]$/.test(name)) || skip?.(file, stats)) continue;
    if (!stats.isDirectory() && !stats.isFile())
      throw new Refusal(`${file} is a link or a special file. Put a plain copy in its place.`);
    yield { relative, file, stats };
    if (stats.isDirectory()) yield* packageEntries(dir, skip, `${relative}/`);
  }
}

export function digestOf(entries: Iterable<PackageEntry>): string {
  const hash = createHash("sha256");
  for (const { relative, file, stats } of entries) {
    const name = `${[...relative].length}:${relative}:`;
    hash.update(stats.isDirectory() ? `d:${name}` : `f:${name}${stats.mode & 0o111 ? 1 : 0}:${stats.size}:`);
    if (!stats.isDirectory()) updateWithFile(hash, file);
  }
  return `sha256:${hash.digest("hex")}`;
}

export const packageDigest = (dir: string): string => digestOf(packageEntries(dir));

/** A package's files and its digest, from one walk that keeps no file's stats. */
export function listAndDigest(dir: string): { files: string[]; digest: string } {
  const files: string[] = [];
  function* listing(): Generator<PackageEntry> {
    for (const entry of packageEntries(dir)) {
      if (entry.stats.isFile()) files.push(entry.relative);
      yield entry;
    }
  }
  return { files, digest: digestOf(listing()) };
}

/** A digest of a seed, from the path and the SHA-256 of each file. */
export const sampleDigest = (files: [path: string, hash: string][]): string =>
  sha256(JSON.stringify(files.map(([file, hash]) => `${hash} ${file}`).sort()));
