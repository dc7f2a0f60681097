// Finds a plugin's files, and runs none of them.

import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { moduleResolve } from "import-meta-resolve";
import { parse } from "../syntax/parse.ts";
import { readSource } from "../syntax/source-file.ts";
import { isWithin, textOrNothing } from "../system/disk.ts";
import { messageOf, orUndefined } from "../system/errors.ts";
import { askGit } from "../system/git.ts";
import { Refusal } from "../system/refusal.ts";

/** `import()` loads CommonJS too, so a package that offers only that will do. */
const CONDITIONS = new Set(["node", "import", "require"]);

export const isPath = (name: string): boolean => name.startsWith(".") || path.isAbsolute(name);

const resolve = (specifier: string, from: string) =>
  fileURLToPath(moduleResolve(specifier, pathToFileURL(from), CONDITIONS));

/** The entry of an npm package installed in the project, or a file by its path from the project's root. */
export function locatePlugin(name: string, root: string): string {
  const specifier = isPath(name) ? pathToFileURL(path.resolve(root, name)).href : name;
  try {
    return resolve(specifier, `${root}/`);
  } catch (error) {
    if (isPath(name)) throw new Refusal(`plugin ${name} is not a file in ${root}`);
    if (messageOf(error).startsWith(`Cannot find package '${name}'`)) {
      // The short name may be a stranger's package on the registry, which must not be the advice.
      const full = `bounded-loops-plugin-${name}`;
      const fix = existsSync(path.join(root, "node_modules", full))
        ? `Did you mean ${full}?`
        : `If that is its package's whole name, run: npm install --save-dev ${name}`;
      throw new Refusal(`plugin ${name} is not installed in ${root}. ${fix}`);
    }
    throw new Refusal(`plugin ${name} has no entry to load; it may need building. ${messageOf(error)}`);
  }
}

const isInNodeModules = (root: string, file: string) =>
  path.relative(root, file).split(path.sep).includes("node_modules");

/** Whether a clone or an archive of the project would have brought this file with it. */
export function cameWithProject(root: string, file: string): boolean {
  const top = askGit(["rev-parse", "--show-toplevel"], { cwd: root }) ?? root;
  if (!isWithin(top, file)) return false;
  if (!isInNodeModules(top, file)) return true;
  // Only git can tell what the user installed from what was committed.
  const cwd = file.slice(0, file.indexOf("/node_modules/", top.length));
  return askGit(["ls-files", "--", ":(icase)node_modules"], { cwd }) !== "";
}

/** A script and what it imports by a literal name, except other packages that are installed. */
export async function withImports(entry: string, root: string): Promise<string[]> {
  const files = new Set([entry]);
  for (const file of files) {
    const text = /\.[cm]?[jt]s$/.test(file) ? textOrNothing(file) : "";
    for (const specifier of /import|require|from/.test(text) ? (await readSource(file, text, parse)).imports : []) {
      for (const found of candidates(specifier, file))
        if (isPath(specifier) || (isWithin(root, found) && !isInNodeModules(root, found))) files.add(found);
    }
  }
  return [...files];
}

/** What `import` and `require` would each load. */
function candidates(specifier: string, from: string): string[] {
  const finders = [() => resolve(specifier, from), () => createRequire(from).resolve(specifier)];
  return finders.flatMap((find) => orUndefined(find) ?? []).filter(path.isAbsolute);
}
