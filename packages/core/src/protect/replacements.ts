// Ways in which a new path takes the place of a protected one without touching it.

import type { Protection } from "../model/protection.ts";
import { fold, folderOf, nameOf, upwards } from "./paths/paths.ts";
import type { Tree } from "./paths/tree.ts";
import { alternatives, hasWildcard } from "./paths/wildcard.ts";

/** Files of the base that cannot exist beside this new one: in a folder that it replaces, above it, or in another case. */
export function displaced(path: string, tree: Tree): string[] {
  const same = tree.spelling(path);
  if (same !== undefined && tree.isFolder(same)) return tree.filesUnder(same);
  const files: string[] = [];
  for (const start of upwards(path).reverse()) {
    const spelling = tree.spelling(start);
    if (spelling === undefined && start !== "") break;
    if (spelling && tree.isFile(spelling)) files.unshift(spelling);
  }
  return files;
}

const SCRIPTS = ["js", "mjs", "cjs", "jsx", "ts", "mts", "cts", "tsx"];
const AS_SCRIPT = [".json", ...SCRIPTS.flatMap((extension) => [`.${extension}`, `/index.${extension}`])];
const AS_PYTHON = [".py", "/__init__.py"];

/** Files of the base that are imported by the same name as this new one: `helper.js` for `helper.ts`. */
export function sameModule(path: string, tree: Tree): string[] {
  const named = (stem: string, endings: string[]) =>
    endings.map((ending) => tree.spelling(stem + ending)).filter((file) => file !== undefined);
  const [, pythonStem] = /^(.+?)(?:\/__init__)?(?:\.py|(?:\.[\w-]+)?\.(?:so|pyd))$/is.exec(path) ?? [];
  if (pythonStem) return named(pythonStem, AS_PYTHON);
  if (!nameOf(path).includes(".")) return named(path, AS_SCRIPT);
  // Runners find tests by their whole name, so `a.test.ts` hides no `a.test.js`.
  if (/\.(test|spec)\.\w+$/.test(path)) return [];
  const [, stem] = /^(.+)\.(?:[cm]?[jt]s|[jt]sx|node)$/is.exec(path) ?? [];
  if (!stem) return [];
  return [stem, ...(nameOf(stem) === "index" ? [folderOf(stem)] : [])].flatMap((name) => named(name, AS_SCRIPT));
}

/** Whether a path is named like a folder on the way to a protected file, as `.cargo` is for `.cargo/config.toml`. */
export function guardedFolders({ rules, forbid }: Protection): (path: string) => boolean {
  const globs = [...rules.flatMap((rule) => (rule.on === "existing" ? [] : rule.globs)), ...forbid];
  const folders = globs.flatMap(alternatives).flatMap((glob) => fold(glob).split("/").slice(0, -1));
  const names = new Set(folders.filter((name) => !hasWildcard(name)));
  return (path) => names.has(fold(nameOf(path))) || /\.(dist|egg)-info$/i.test(path);
}
