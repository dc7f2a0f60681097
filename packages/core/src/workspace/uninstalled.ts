// Which of a snapshot's edits ask for other dependencies than those that were installed for the base.
import { isSample } from "../protect/ecosystems/common.ts";
import { matcher } from "../protect/globs.ts";
import { selector } from "../protect/parts/fields.ts";
import { type Field, readManifest } from "../protect/parts/manifest.ts";
import { bracketed, stringRuns } from "../protect/source-text.ts";
import type { FileTree, Leaf } from "./file-tree.ts";
import type { Store } from "./store.ts";

/** What a file asks to have installed, in no order. */
type Reader = (path: string, text: string) => string[];

/** A file that cannot be parsed differs from any other. */
const fieldsOf =
  (isWanted: (field: Field) => boolean, show: (field: Field) => string): Reader =>
  (path, text) =>
    readManifest(path, text)?.filter(isWanted).map(show) ?? [text];

/** The table's own name is left out, since moving a package from one table to another installs nothing. */
const tables = (...names: string[]): Reader => {
  const isListed = selector(names);
  return fieldsOf(
    (field) => isListed(field) && field.value !== "",
    ({ keys, value }) => `${keys.slice(1).join(".")} ${value}`,
  );
};

/** A lockfile repeats the project's own name and version. */
const npmLock = fieldsOf(
  ({ keys: [table, folder] }) =>
    table === "packages" ? Boolean(folder?.includes("node_modules/")) : table === "dependencies",
  ({ keys, value }) => `${keys.join(".")} ${value}`,
);

const lines: Reader = (_, text) => text.split("\n").flatMap((line) => line.replace(/(^|\s)#.*/, "").trim() || []);

const setupPy: Reader = (_, text) =>
  [...text.matchAll(/\b\w*(?:requires?|requirements)\s*=\s*/gi)].flatMap(({ 0: start, index }) =>
    stringRuns(bracketed(text, index + start.length)).flat(),
  );

/** Cargo, Go, Maven and Bundler are absent: each compares what it loads with the manifest whenever it runs. */
const MANIFESTS: [string, Reader][] = [
  [
    "package.json",
    tables(
      ...["dependencies", "devDependencies", "optionalDependencies", "overrides", "resolutions"],
      ...["pnpm.overrides", "pnpm.patchedDependencies"],
    ),
  ],
  ["pnpm-workspace.yaml", tables("catalog", "catalogs", "overrides", "patchedDependencies")],
  [
    "pyproject.toml",
    tables(
      ...["project.dependencies", "project.optional-dependencies", "dependency-groups"],
      ...["tool.*dependencies", "tool.uv.sources"],
    ),
  ],
  ["setup.cfg", tables("options.install_requires", "options.extras_require", "options.tests_require")],
  ["setup.py", setupPy],
  ["Pipfile", tables("packages", "dev-packages")],
  ["{*requirements*.txt,**/requirements/*.txt}", lines],
  ["composer.json", tables("require", "require-dev")],
];

const LOCKFILES: [string, Reader][] = [
  ["{package-lock.json,npm-shrinkwrap.json}", npmLock],
  ["{pnpm-lock.yaml,yarn.lock,bun.lock,bun.lockb,uv.lock,poetry.lock,Pipfile.lock,pdm.lock,composer.lock}", lines],
];

export function changedDependencies(store: Store, base: FileTree, tree: FileTree): string[] {
  const matching = (readers: [string, Reader][]) => readers.map(([glob, read]) => ({ matches: matcher([glob]), read }));
  const [manifests, all] = [matching(MANIFESTS), matching([...MANIFESTS, ...LOCKFILES])];
  return [...base.diff(tree)].flatMap(({ path, before, after }) => {
    // A lockfile that is new, or gone, asks for nothing that its manifest does not.
    const read = (before && after ? all : manifests).find(({ matches }) => matches(path))?.read;
    if (!read || isSample(path)) return [];
    const wanted = (leaf: Leaf | undefined) =>
      (leaf ? read(path, new TextDecoder().decode(store.read(leaf.oid))) : []).sort().join("\n");
    return wanted(before) === wanted(after) ? [] : path;
  });
}
