// A held-out check may have been compiled, bundled or cached into an ignored folder. Such copies are not shared.

import { readFileSync } from "node:fs";
import path from "node:path";
import type { FileTree } from "../../model/file-tree.ts";
import { orUndefined } from "../../system/errors.ts";
import { blobOnDisk } from "../git/object-id.ts";
import type { Store } from "../git/store.ts";
import { type Dependency, entriesUnder, holdsPackages, originalOf } from "./dependencies.ts";

/** A file that is too large to search, or packed so that it cannot be, may hold anything. */
const LARGEST_SEARCHED = 64 * 1024 * 1024;
const PACKED = /\.(jar|war|zip|whl|tgz|gz|zst|br|xz|bz2)$/;
/** Quoted text, long names and long numbers, which compilers and minifiers mostly leave as they are. */
const TOKEN = /(?<=["'`])[^"'`\n\\]{6,80}(?=["'`])|\b[A-Za-z_]\w{11,79}\b|\b\d{4,}\b/g;
const MOST_TOKENS = 200;
/** Where JavaScript tools cache the project's own files. */
const CACHES = [".cache", ".vite", ".vitest", ".tmp"];

const withoutExtension = (file: string) => path.basename(file).replace(/(?<=.)\.[^.]*$/, "");

/** The dependencies, less every file that has a held-out file's name, or text that only a held-out file has. */
export function withoutHeldOutCopies(
  dependencies: Dependency[],
  store: Store,
  base: FileTree,
  visible: FileTree,
): Dependency[] {
  const heldOut = [...base.diff(visible)];
  if (heldOut.length === 0 || dependencies.length === 0) return dependencies;
  const textOf = (file: string, oid = "") =>
    String(blobOnDisk(path.join(dependencies[0]?.root ?? "", file), oid) ?? store.read(oid));
  const stems = heldOut.map((each) => withoutExtension(each.path));
  let tokens = heldOut.flatMap(({ path: file, before }) =>
    [...new Set(textOf(file, before?.oid).match(TOKEN))].slice(0, MOST_TOKENS),
  );
  for (const [file, { oid }] of tokens.length > 0 ? visible.leaves() : []) {
    const text = textOf(file, oid);
    tokens = tokens.filter((token) => !text.includes(token));
  }
  const needles = [...tokens, ...heldOut.map((each) => path.basename(each.path))];

  function isCopy(file: string, size: number): boolean {
    if (stems.some((stem) => path.basename(file).startsWith(stem)) || size > LARGEST_SEARCHED || PACKED.test(file))
      return true;
    const bytes = orUndefined(() => readFileSync(file));
    return !bytes || needles.some((needle) => bytes.includes(needle));
  }
  const isThirdParty = (folder: string) => holdsPackages(folder) && path.basename(folder) !== "target";
  return dependencies.flatMap((dependency) => {
    const original = originalOf(dependency);
    if (isThirdParty(original)) return { ...dependency, without: [...dependency.without, ...CACHES] };
    const copies = [...entriesUnder(original, (folder) => !isThirdParty(folder))]
      .filter(({ file, stats }) => stats.isFile() && isCopy(file, stats.size))
      .map(({ file }) => path.relative(original, file));
    return copies.includes("") ? [] : { ...dependency, without: [...dependency.without, ...copies] };
  });
}
