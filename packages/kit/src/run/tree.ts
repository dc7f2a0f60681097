import { lstatSync, readFileSync } from "node:fs";
import type { SettingValues } from "@bounded-loops/core";

interface TreeFile {
  size: number;
  bytes(): Uint8Array;
}

/** The files of a snapshot or of the base. */
export interface FileSet {
  paths: string[];
  has(path: string): boolean;
  /** Undefined for anything but a regular file. */
  read(path: string): TreeFile | undefined;
}

/** What a rule is asked to judge. */
export interface CheckSubject {
  ports: Record<string, { path: string; name: string }>;
  settings: SettingValues;
  now: FileSet;
  base: FileSet;
  /** The paths that differ between the two. */
  changed: string[];
}

/** A tree whose files are each on disk, at the given path, or in memory. */
export function treeOf(files: Map<string, string | Uint8Array>): FileSet {
  return {
    paths: [...files.keys()].sort(),
    has: (path) => files.has(path),
    read(path) {
      const file = files.get(path);
      if (typeof file !== "string") return file && { size: file.length, bytes: () => file };
      const stats = lstatSync(file, { throwIfNoEntry: false });
      return stats?.isFile() ? { size: stats.size, bytes: () => readFileSync(file) } : undefined;
    },
  };
}

export const isWithin = (folder: string, path: string) => path === folder || path.startsWith(`${folder}/`);

/** A tree with other text in one file. */
export function withFile(tree: FileSet, file: string, text: string): FileSet {
  const bytes = Buffer.from(text);
  return {
    paths: tree.has(file) ? tree.paths : [...tree.paths, file].sort(),
    has: (path) => path === file || tree.has(path),
    read: (path) => (path === file ? { size: bytes.length, bytes: () => bytes } : tree.read(path)),
  };
}
