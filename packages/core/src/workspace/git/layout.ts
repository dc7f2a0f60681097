// Small folders that every command must find as new. Removing one and making it again costs more than comparing it.
import { lstatSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { removeAll } from "../../system/disk.ts";

/** A folder's entries by name: the text of a file, or a further folder. */
export interface Layout {
  [name: string]: Layout | string;
}

/** Makes `target` this and nothing more, following no link. Whatever is right already stays. */
export function makeExactly(target: string, wanted: Layout | string): void {
  const stats = lstatSync(target, { throwIfNoEntry: false });
  if (typeof wanted === "string") {
    const isPlain = stats?.isFile() && stats.nlink === 1 && (stats.mode & 0o700) === 0o600;
    if (isPlain && stats?.size === Buffer.byteLength(wanted) && readFileSync(target, "utf8") === wanted) return;
    if (stats) removeAll(target);
    writeFileSync(target, wanted, { flag: "wx" });
    return;
  }
  const names = stats?.isDirectory() && (stats.mode & 0o700) === 0o700 ? readdirSync(target) : undefined;
  // A name that is not UTF-8 cannot be looked up again, so it goes with its folder.
  if (!names || names.some((name) => name.includes("\ufffd"))) {
    if (stats) removeAll(target);
    mkdirSync(target, { recursive: true });
  } else {
    for (const name of names) if (!Object.hasOwn(wanted, name)) removeAll(`${target}/${name}`);
  }
  for (const [name, inner] of Object.entries(wanted)) makeExactly(`${target}/${name}`, inner);
}
