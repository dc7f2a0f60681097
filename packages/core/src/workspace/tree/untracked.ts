// The files of a checkout that git neither tracks nor ignores. They are part of the base, and so are copied and stored.
import { isWithin, tryLstat } from "../../system/disk.ts";
import type { Source } from "./source.ts";

const LARGE_BYTES = 50 * 2 ** 20;

export function* untrackedIn({ files, checkout }: Source): Generator<string> {
  if (!checkout) return;
  for (const [path, { oid }] of files.tree.leaves())
    if (oid === "" && !checkout.submodules.some((folder) => isWithin(folder, path))) yield path;
}

/** Each large file, and each folder whose smaller files come to as much, the largest first. */
export function largeUntracked(source: Source): { path: string; bytes: number }[] {
  const large = new Map<string, number>();
  for (const path of untrackedIn(source)) {
    const bytes = tryLstat(source.files.fileOf(path))?.size ?? 0;
    const name = bytes >= LARGE_BYTES ? path : path.replace(/\/.*/s, "/");
    large.set(name, (large.get(name) ?? 0) + bytes);
  }
  return Array.from(large, ([path, bytes]) => ({ path, bytes }))
    .filter(({ bytes }) => bytes >= LARGE_BYTES)
    .sort((a, b) => b.bytes - a.bytes);
}
