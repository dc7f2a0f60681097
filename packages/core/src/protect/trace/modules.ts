import type { SourceFile } from "../../syntax/source-file.ts";
import { folderOf, inFolder, resolve } from "../paths/paths.ts";
import type { Tree } from "../paths/tree.ts";

const ENDINGS = [
  "",
  ".js",
  ".mjs",
  ".cjs",
  ".ts",
  ".mts",
  ".cts",
  ".tsx",
  ".json",
  ".rb",
  "/index.js",
  "/index.ts",
  "/__main__.py",
];

/** The file that a JavaScript specifier, or a path without its extension, stands for. */
export function scriptModule(specifier: string, folder: string, tree: Tree): string | undefined {
  const path = resolve(folder, specifier.replace(/^<rootDir>/, "."));
  if (!path) return undefined;
  const candidates = [...ENDINGS.map((ending) => path + ending), path.replace(/\.([cm]?)js$/, ".$1ts")];
  return candidates.find((file) => tree.isFile(file));
}

/** The file that a dotted Python name stands for, looking from each of `folders`. */
export function pythonModule(name: string, folders: string[], tree: Tree, entry = "__init__"): string | undefined {
  const dots = /^\.*/.exec(name)?.[0].length ?? 0;
  const relative = "../".repeat(Math.max(0, dots - 1)) + name.slice(dots).replaceAll(".", "/");
  return folders
    .flatMap((folder) => [`${relative}.py`, inFolder(relative, `${entry}.py`)].map((path) => resolve(folder, path)))
    .find((file) => file !== undefined && tree.isFile(file));
}

/** The project's own files that some code imports. */
export function localImports(path: string, { root, imports }: SourceFile, cwd: string, tree: Tree): string[] {
  const folder = folderOf(path);
  const files = imports.map((name) => {
    if (root?.type === "module") return pythonModule(name, [folder, cwd, inFolder(cwd, "src")], tree);
    return name.startsWith(".") ? scriptModule(name, folder, tree) : undefined;
  });
  return [...new Set(files)].filter((file): file is string => file !== undefined && file !== path);
}
