// Compares a folder with the tree that it is expected to hold, without following a link or opening a file.
import { isUtf8 } from "node:buffer";
import { chmodSync, lstatSync, readdirSync, type Stats } from "node:fs";
import { FileTree } from "../../model/file-tree.ts";
import { isTooLong, NOT_UTF8, TOO_LONG } from "./path-limits.ts";

/** How to treat a path that the tree does not hold: go into it, report it as extra, or leave it alone. */
export type Classify = (path: string, isFolder: boolean) => "take" | "extra" | "skip";

export interface Scan {
  /** Files and links that are new or may have changed. */
  touched: Map<string, Stats>;
  gone: string[];
  /** What a tree cannot hold or that was classified as extra: ignored paths, pipes, sockets, empty folders. */
  extra: string[];
  /** New paths that no tree can hold. `file` is the exact path on disk, which `path` may only resemble. */
  unsupported: { path: string; why: string; file: Buffer }[];
}

export interface ScanOptions {
  classify: Classify;
  isUntouched(path: string, stats: Stats): boolean;
}

export function scan(dir: string, holds: FileTree, options: ScanOptions): Scan {
  const found: Scan = { touched: new Map(), gone: [], extra: [], unsupported: [] };

  /** A folder's names, but for those that are not UTF-8. As text, one of them could read like another file's name. */
  function namesIn(prefix: string): string[] {
    const names = readdirSync(`${dir}/${prefix}`);
    if (!names.some((name) => name.includes("\ufffd"))) return names;
    return readdirSync(`${dir}/${prefix}`, "buffer").flatMap((name) => {
      if (isUtf8(name)) return name.toString();
      const [path, file] = [prefix + name, Buffer.concat([Buffer.from(`${dir}/${prefix}`), name])];
      if (options.classify(path, lstatSync(file).isDirectory()) !== "skip")
        found.unsupported.push({ path, why: NOT_UTF8, file });
      return [];
    });
  }

  function walk(prefix: string, known: FileTree) {
    const names = namesIn(prefix);
    if (prefix && names.length === 0) found.extra.push(prefix.slice(0, -1));
    const present = new Set<string>();
    for (const name of names) {
      const relative = prefix + name;
      const file = `${dir}/${relative}`;
      const stats = lstatSync(file, { throwIfNoEntry: false });
      if (!stats) continue;
      const isFolder = stats.isDirectory();
      const isKnown = isFolder ? known.folders.has(name) : known.files.rowOf(name) !== undefined;
      const treatment = isKnown ? "take" : options.classify(relative, isFolder);
      if (treatment === "skip") continue;
      if (!isKnown && isTooLong(relative)) {
        found.unsupported.push({ path: relative, why: TOO_LONG, file: Buffer.from(file) });
        continue;
      }
      if (treatment === "extra" || !(isFolder || stats.isFile() || stats.isSymbolicLink())) {
        found.extra.push(relative);
        continue;
      }
      if (isKnown) present.add(name);
      keepReadable(file, stats);
      if (isFolder) walk(`${relative}/`, known.folders.get(name) ?? FileTree.empty);
      else if (!isKnown || !options.isUntouched(relative, stats)) found.touched.set(relative, stats);
    }
    if (present.size === known.files.size + known.folders.size) return;
    for (const name of known.names()) {
      if (present.has(name)) continue;
      if (known.files.get(name)) found.gone.push(prefix + name);
      for (const [inner] of known.folders.get(name)?.leaves(`${prefix}${name}/`) ?? []) found.gone.push(inner);
    }
  }

  keepReadable(dir, lstatSync(dir));
  walk("", holds);
  return found;
}

/** A worker may have taken away its owner's own permissions. */
function keepReadable(file: string, stats: Stats): void {
  const needed = stats.isDirectory() ? 0o700 : 0o400;
  if (!stats.isSymbolicLink() && (stats.mode & needed) !== needed) chmodSync(file, (stats.mode & 0o7777) | needed);
}
