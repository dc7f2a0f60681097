// Which ignored files were built from the project's own source, and which edits would make them out of date.

import { existsSync, type Stats } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import * as z from "zod";
import type { FileTree } from "../../model/file-tree.ts";
import { isTest } from "../../protect/ecosystems/common.ts";
import { isFolder, isWithin, namesIn, textOrNothing, tryLstat, tryReadJson } from "../../system/disk.ts";
import { orUndefined } from "../../system/errors.ts";
import { packageJsonIn } from "../../system/input/package-json.ts";
import { readAtMost } from "../../system/input/text-file.ts";
import { entriesUnder, holdsInstalled } from "./dependencies.ts";

/** What output is made from: code that compiles to machine code, code for the JVM, a schema, or any file at all. */
type OutputKind = "native" | "jvm" | "schema" | "any";

export interface Output {
  path: string;
  kinds: OutputKind[];
  /** The programs that own this folder, and bring it up to date whenever they run. */
  owners: string[];
}

const NATIVE = /\.(o|a|so(\.\d+)*|dylib|dll|pyd|node|wasm|rlib|exe)$/;
const SCRIPT = /\.([cm]?js|d\.[cm]?ts|css|py)$/;
const SOURCES: Record<OutputKind, RegExp> = {
  native: /\.(c|cc|cpp|cxx|h|hh|hpp|inc|inl|ipp|tcc|def|in|asm|m|mm|s|rs|go|pyx|pxd|f|f90|zig|swift|cu|cs)$/i,
  jvm: /\.(java|kt|scala|groovy|clj)$/,
  schema: /\.(proto|graphql|gql|prisma|thrift|fbs|capnp|avsc|xsd|wsdl|idl|g4|pegjs|peggy|y|l)$/,
  any: /^(?!.*\.(md|rst|adoc)$)/i,
};

const OUTPUT_FOLDER =
  /^(dist|build|_build|out|target|lib|es|esm|cjs|umd|bundles?|compiled|public|_site|www|\.next|\.nuxt|\.output)(-.+)?$/;
/** Other folders whose names begin with a dot are where tools keep their downloads and their state. */
const HIDDEN_OUTPUT = /^\.(next|nuxt|output|svelte-kit|build|dist|out|libs|objs?|compiled|generated|tmp)\b/;
/** Installed packages and tools' own state, which hold compiled files that nobody builds from this source. */
const NOT_OUTPUT =
  /^(node_modules|bower_components|vendor|third_party|Pods|__pypackages__|coverage|htmlcov|\.(pnp\..*|tox|nox|cache)|.*\.egg-info)$/;

/** A file by which a build tool marks its folder, and the programs that then keep all of it up to date. */
const OWNERS: [marker: string, programs: string[]][] = [
  [".rustc_info.json", ["cargo", "cargo-nextest"]],
  ["maven-status", ["mvn", "mvnw"]],
  ["classes/java", ["gradle", "gradlew"]],
  ["classes/kotlin", ["gradle", "gradlew"]],
  ["CMakeCache.txt", ["cmake", "ninja"]],
  ["meson-private", ["meson", "ninja"]],
];

/** Enough of a folder to tell what it holds. */
const MOST_SEEN = 3000;

export const stemOf = (file: string) => path.basename(file).replace(/(?<=.)\..*/s, "");
const isNotOutput = (folder: string) => NOT_OUTPUT.test(path.basename(folder)) || holdsInstalled(folder);

/** Those of these ignored paths that are build output of the files in `tree`. */
export function outputsAmong(places: readonly { root: string; path: string }[], tree: FileTree): Output[] {
  let stems: Set<string> | undefined;
  function isNamedAsSource(file: string): boolean {
    stems ??= new Set(
      tree.paths((each) => /\.([cm]?[jt]sx?|coffee|vue|svelte|s[ac]ss|less|py)$/.test(each)).map(stemOf),
    );
    return stems.has(stemOf(file));
  }
  let schemas: string[] | undefined;
  function isNamedAsSchema(file: string): boolean {
    schemas ??= tree.paths((each) => SOURCES.schema.test(each)).map((each) => stemOf(each).toLowerCase());
    const isInGenerated = schemas.length > 0 && /\/(gen|_*generated_*)\//.test(file);
    return isInGenerated || schemas.some((stem) => path.basename(file).toLowerCase().startsWith(stem));
  }
  return places.flatMap(({ root, path: relative }): Output | Output[] => {
    const top = path.join(root, relative);
    const isToolState = /^\./.test(path.basename(top)) && isFolder(top) && !HIDDEN_OUTPUT.test(path.basename(top));
    if (isNotOutput(top))
      return installedCopiesIn(root, relative).map((copy) => ({ path: copy, kinds: ["any"], owners: [] }));
    if (isToolState) return [];
    const owners = OWNERS.flatMap(([marker, programs]) => (existsSync(path.join(top, marker)) ? programs : []));
    const kinds = new Set<OutputKind>();
    let [seen, files] = [0, 0];
    for (const { file, stats } of entriesUnder(top, (folder) => !isNotOutput(folder))) {
      if (++seen > MOST_SEEN) break;
      if (!stats.isFile()) continue;
      files += 1;
      // A folder such as lib/ holds downloaded archives.
      if (file.endsWith(".class") || (file.endsWith(".jar") && !/(^|\/)libs?$/.test(relative))) kinds.add("jvm");
      else if (file.endsWith(".jar")) files -= 1;
      else if (NATIVE.test(file) || isProgram(file, stats)) kinds.add("native");
      else if (file.endsWith(".tsbuildinfo")) kinds.add("any");
      else if (owners.length === 0 && !file.endsWith(".log") && isNamedAsSchema(file.slice(root.length)))
        kinds.add("schema");
      else if (
        owners.length === 0 &&
        SCRIPT.test(file) &&
        isNamedAsSource(file) &&
        (file !== top || looksCompiled(relative, tree))
      )
        kinds.add("any");
    }
    const isNamed = seen > 1 && files > 0 && relative.split("/").some((name) => OUTPUT_FOLDER.test(name));
    if (kinds.size === 0 && (isNamed || owners.length > 0)) kinds.add("any");
    return kinds.size > 0 ? { path: relative, kinds: [...kinds], owners } : [];
  });
}

/** Whether a lone script lies in a folder for output, or beside the source of the same name, as `a.js` does beside `a.ts`. */
const looksCompiled = (file: string, tree: FileTree) =>
  file.split("/").some((name) => OUTPUT_FOLDER.test(name)) ||
  (tree.parentOf(file)?.files.names() ?? []).some(
    (name) => stemOf(name) === stemOf(file) && /\.([cm]?tsx?|coffee|s[ac]ss|less)$/.test(name),
  );

/** Whether a file is an ELF or a Mach-O executable. */
function isProgram(file: string, stats: Stats): boolean {
  const magic = (stats.mode & 0o500) === 0o500 && orUndefined(() => readAtMost(file, 4).toString("hex"));
  return ["7f454c46", "cffaedfe", "cafebabe"].includes(magic || "");
}

/** Whether an edit to this file may call for any of these outputs to be built again. */
export const isSourceOf = (outputs: readonly Output[], file: string): boolean =>
  outputs.some(({ kinds }) => kinds.some((kind) => SOURCES[kind].test(file) && (kind !== "any" || !isTest(file))));

// A package manager may have copied the project's own source among the installed packages. That is build output too.

/** As the Python packaging specification "Direct URL Data Structure" has it. */
const DirectUrl = z.object({
  url: z.string().startsWith("file:"),
  dir_info: z.object({ editable: z.boolean().optional() }),
});

/** The copies in an ignored folder of the checkout at `root`, as paths in that checkout. */
function installedCopiesIn(root: string, relative: string): string[] {
  const folder = path.join(root, relative);
  const copies = path.basename(folder) === "node_modules" ? ofNode(root, folder) : ofPython(root, folder);
  return copies.filter((copy) => tryLstat(copy)?.isSymbolicLink() === false).map((copy) => path.relative(root, copy));
}

/** Yarn 1 copies a `file:` dependency, where npm links it. */
function ofNode(root: string, folder: string): string[] {
  const { dependencies, devDependencies } = packageJsonIn(path.dirname(folder));
  return Object.entries({ ...dependencies, ...devDependencies }).flatMap(([name, spec]) => {
    const source = spec.startsWith("file:") && path.resolve(path.dirname(folder), spec.slice("file:".length));
    return source && isWithin(root, source) && isFolder(source) ? path.join(folder, name) : [];
  });
}

/** What `pip install .` put into a virtual environment. */
function ofPython(root: string, folder: string): string[] {
  const sitePackages = namesIn(path.join(folder, "lib")).map((name) => path.join(folder, "lib", name, "site-packages"));
  return sitePackages.flatMap((directory) =>
    namesIn(directory).flatMap((name) => {
      if (!name.endsWith(".dist-info") || !isCopyOf(root, path.join(directory, name, "direct_url.json"))) return [];
      const tops = textOrNothing(path.join(directory, name, "RECORD")).match(/^\w[^/,]*/gm) ?? [];
      return [...new Set(tops)].flatMap((top) =>
        top === name || top === "__pycache__" ? [] : path.join(directory, top),
      );
    }),
  );
}

function isCopyOf(root: string, directUrlFile: string): boolean {
  const direct = tryReadJson(directUrlFile, DirectUrl);
  const source = direct && !direct.dir_info.editable && orUndefined(() => fileURLToPath(direct.url));
  return source ? isWithin(root, source) : false;
}
