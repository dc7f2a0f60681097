// Compares a folder with the tree that it is believed to hold, without following a link or opening a file.
import { chmodSync, lstatSync, readdirSync, type Stats } from "node:fs";
import { FileTree } from "./file-tree.ts";

/** How to treat a path that the tree does not hold: go into it, report it as a stray, or leave it alone. */
export type Newcomer = (path: string, isFolder: boolean) => "take" | "stray" | "skip";

export interface Survey {
  /** Files and links that are new or may have changed. */
  touched: Map<string, Stats>;
  gone: string[];
  /** What a tree cannot hold or was told to pass over: ignored paths, pipes, sockets, empty folders. */
  strays: string[];
}

export interface Surveyor {
  newcomer: Newcomer;
  isUntouched(path: string, stats: Stats): boolean;
}

export function survey(dir: string, holds: FileTree, surveyor: Surveyor): Survey {
  const found: Survey = { touched: new Map(), gone: [], strays: [] };

  function walk(prefix: string, known: FileTree) {
    const names = readdirSync(`${dir}/${prefix}`);
    if (prefix && names.length === 0) found.strays.push(prefix.slice(0, -1));
    // Names that are not UTF-8 may read alike, and each must count once.
    const present = new Set<string>();
    for (const name of names) {
      const relative = prefix + name;
      const file = `${dir}/${relative}`;
      // A name that is not UTF-8 cannot be looked up again, and so cannot be part of a tree.
      const stats = lstatSync(file, { throwIfNoEntry: false });
      if (!stats && name.includes("\ufffd")) found.strays.push(relative);
      if (!stats) continue;
      const isFolder = stats.isDirectory();
      const isKnown = isFolder ? known.folders.has(name) : known.files.rowOf(name) !== undefined;
      const treatment = isKnown ? "take" : surveyor.newcomer(relative, isFolder);
      if (treatment === "skip") continue;
      if (treatment === "stray" || !(isFolder || stats.isFile() || stats.isSymbolicLink())) {
        found.strays.push(relative);
        continue;
      }
      if (isKnown) present.add(name);
      keepReadable(file, stats);
      if (isFolder) walk(`${relative}/`, known.folders.get(name) ?? FileTree.empty);
      else if (!isKnown || !surveyor.isUntouched(relative, stats)) found.touched.set(relative, stats);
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
