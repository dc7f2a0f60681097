// The files of a source of truth, read from where the base took them: the checkout, the package or the user's input.
import { existsSync, lstatSync, readdirSync, realpathSync } from "node:fs";
import path, { posix } from "node:path";
import type { FileTree } from "../model/file-tree.ts";
import { matcher } from "../protect/paths/globs.ts";
import { hasWildcard } from "../protect/paths/wildcard.ts";
import { isWithin } from "../system/disk.ts";
import { showCount } from "../system/format.ts";
import { sha256 } from "../system/sha256.ts";
import { LEFTOVERS, RESERVED } from "../workspace/git/ignore-rules.ts";
import type { Workspace } from "../workspace/workspace.ts";

const MOST_FILES = 20_000;

/** A path of the tree, and the file or folder on disk that it came from. */
type FileOrigin = { at: string; from: string };

const contains = (folder: string, inner: string) => folder === "" || isWithin(folder, inner);

/**
 * The digest of the files that `pattern` names beneath `folder`, and what it would be without those of the snapshot's
 * edits that have been applied to them. Undefined if there are none.
 */
export function readSourceFiles(workspace: Workspace, snapshot: FileTree, folder: string, pattern: string) {
  const { base, subfolder } = workspace;
  const isNamed = (file: string) => isWithin(pattern, file) || matches(file);
  const matches = matcher([`/${pattern}`]);
  const found = new Map([...filesOnDisk(workspace, folder, pattern)].filter(([file]) => isNamed(file)));

  const undone = new Map(found);
  for (const { path: inTree, before, after } of base.diff(snapshot)) {
    const file = posix.relative(`/${subfolder}`, `/${inTree}`);
    if (!isNamed(file) || found.get(file) !== after?.oid) continue;
    if (before) undone.set(file, before.oid);
    else undone.delete(file);
  }
  const digestOf = (files: Map<string, string>) => sha256(JSON.stringify([...files].sort()));
  const [digest, without] = [digestOf(found), digestOf(undone)];
  return found.size === 0 ? undefined : { digest, undone: without === digest ? undefined : without };
}

/** The blob id of each file that may be named, by its path as the contract would spell it. */
function filesOnDisk({ plan, store, isIgnored, subfolder }: Workspace, folder: string, pattern: string) {
  const origins: FileOrigin[] = [
    { at: "", from: folder },
    ...(plan.package && !plan.repository ? [{ at: "seed", from: path.join(plan.package.dir, "seed") }] : []),
    ...Object.values(plan.package?.inputs ?? {}).flatMap(({ path: at, file }) => (file ? { at, from: file } : [])),
  ];
  const parts = pattern.split("/");
  const wild = parts.findIndex((part) => hasWildcard(part) || part.includes("{"));
  const start = (wild === -1 ? parts : parts.slice(0, wild)).join("/");
  const files = new Map<string, string>();

  function walk(origin: FileOrigin, name: string, file: string) {
    const stats = lstatSync(file, { throwIfNoEntry: false });
    if (!stats || origins.findLast(({ at }) => contains(at, name)) !== origin) return;
    const isSkipped = () =>
      RESERVED.test(name) || LEFTOVERS.test(name) || isIgnored(posix.join(subfolder, name), stats.isDirectory());
    if (name !== start && isSkipped()) return;
    if (stats.isDirectory())
      for (const inner of readdirSync(file)) walk(origin, posix.join(name, inner), path.join(file, inner));
    else if (stats.isFile() || stats.isSymbolicLink()) files.set(name, store.putFile(file, stats, () => true).oid);
    if (files.size > MOST_FILES)
      throw new Error(`it is over ${showCount(MOST_FILES)} files. Name fewer, or a revision`);
  }
  for (const origin of origins) {
    const name = contains(origin.at, start) ? start : contains(start, origin.at) ? origin.at : undefined;
    const file = name !== undefined && path.join(origin.from, name.slice(origin.at.length));
    if (file && existsSync(file)) walk(origin, name, realpathSync(file));
  }
  return files;
}
