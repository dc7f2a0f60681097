// Which of a snapshot's edits ask for other dependencies than those that were installed for the base.
import { posix } from "node:path";
import type { FileTree, Leaf } from "../../model/file-tree.ts";
import { isSample } from "../../protect/ecosystems/common.ts";
import { selector } from "../../protect/parts/fields.ts";
import { type Field, readManifest } from "../../protect/parts/manifest.ts";
import { matcher } from "../../protect/paths/globs.ts";
import { assignmentsIn, stringsReached } from "../../syntax/code.ts";
import { parse } from "../../syntax/parse.ts";
import type { Store } from "../git/store.ts";

/** What a file asks to have installed, in no order. */
type Reader = (path: string, text: string) => string[] | Promise<string[]>;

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

const setupPy: Reader = async (_, text) => {
  const root = await parse("python", text);
  if (root?.errors().length !== 0) return [text];
  const assignments = assignmentsIn(root);
  const lists = assignments.filter(({ name }) => /(requires?|requirements)$/i.test(name));
  return lists.flatMap(({ value }) => stringsReached(value, assignments));
};

const whole: Reader = (_, text) => [text];

const REQUIREMENTS = "{*requirements*,*constraints*,**/requirements/*}.{txt,in}";

const MANIFESTS: [string, Reader][] = [
  [
    "package.json",
    tables(
      ...["dependencies", "devDependencies", "optionalDependencies", "peerDependencies", "overrides", "resolutions"],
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
  [REQUIREMENTS, lines],
  ["environment.{yml,yaml}", tables("dependencies")],
  ["**/patches/*{+,@,-npm-}*.patch", whole],
  ["composer.json", tables("require", "require-dev")],
];

const LOCKFILES: [string, Reader][] = [
  ["{package-lock.json,npm-shrinkwrap.json}", npmLock],
  ["{pnpm-lock.yaml,yarn.lock,bun.lock,bun.lockb,uv.lock,poetry.lock,Pipfile.lock,pdm.lock,composer.lock}", lines],
];

/** Cargo, Go, Maven and Bundler compare what they load with these whenever they run. */
const SELF_CHECKED = "{Cargo.toml,Cargo.lock,go.mod,go.sum,pom.xml,Gemfile,Gemfile.lock}";

const textOf = (store: Store, leaf: Leaf) => new TextDecoder().decode(store.read(leaf.oid));

/** The files that pip's requirements name with `-r` or `-c`, at any depth. */
function includedRequirements(store: Store, tree: FileTree): Set<string> {
  const files = new Set(tree.paths(matcher([REQUIREMENTS])));
  for (const file of files) {
    const leaf = tree.leaf(file);
    const includes = (leaf ? textOf(store, leaf) : "").matchAll(/^(?:-[rc]|--requirement|--constraint)[ =]*(\S+)/gm);
    for (const [, name = ""] of includes) files.add(posix.join(posix.dirname(file), name));
  }
  return files;
}

/** Finds the reader of an edited file, if the file says what is to be installed. */
function readerFinder(store: Store, tree: FileTree, readers: [string, Reader][]) {
  const matching = readers.map(([glob, read]) => ({ matches: matcher([glob]), read }));
  let included: Set<string> | undefined;
  return (path: string): Reader | undefined => {
    const read = matching.find(({ matches }) => matches(path))?.read;
    if (read || !/\.(txt|in|pip)$/.test(path)) return read;
    included ??= includedRequirements(store, tree);
    return included.has(path) ? lines : undefined;
  };
}

export async function changedDependencies(store: Store, base: FileTree, tree: FileTree): Promise<string[]> {
  const ofManifest = readerFinder(store, tree, MANIFESTS);
  const ofAny = readerFinder(store, tree, [...MANIFESTS, ...LOCKFILES]);
  const changed: string[] = [];
  for (const { path, before, after } of base.diff(tree)) {
    // A lockfile that is new, or gone, asks for nothing that its manifest does not.
    const read = (before && after ? ofAny : ofManifest)(path);
    if (!read || isSample(path)) continue;
    const wanted = async (leaf: Leaf | undefined) =>
      (leaf ? await read(path, textOf(store, leaf)) : []).sort().join("\n");
    if ((await wanted(before)) !== (await wanted(after))) changed.push(path);
  }
  return changed;
}

/** The same for two trees exactly when the setup command would install the same things in both. */
export function dependencyKey(store: Store, base: FileTree, tree: FileTree): string {
  const readerOf = readerFinder(store, tree, [...MANIFESTS, ...LOCKFILES, [SELF_CHECKED, whole]]);
  return [...base.diff(tree)]
    .filter(({ path }) => readerOf(path))
    .map(({ path, after }) => `${path} ${after?.oid}`)
    .sort()
    .join("\n");
}
