// Which files an audit hollows out.

import { isUtf8 } from "node:buffer";
import { posix } from "node:path";
import type { Trial } from "@bounded-loops/core/internal/engine";
import { FILE, type FileTree, LINK } from "@bounded-loops/core/internal/model";
import { matcher } from "@bounded-loops/core/internal/protect";
import { isProgram, outlineOf } from "./formats/index.ts";
import { type FileVersion, type MutationTarget, spreadEvenly } from "./mutants/mutant.ts";

const MAX_FILES = 50;
const MAX_PARSED_BYTES = 512 * 1024;
const MAX_PARSED_IN_ALL = 4 * 1024 * 1024;

/** The files of `tree` that a worker may edit. */
export function editable({ workspace }: Trial, tree: FileTree): string[] {
  const { scope } = workspace.plan.protection;
  const inScope = scope.length > 0 ? matcher(scope) : () => true;
  return Array.from(workspace.visible(tree).leaves())
    .filter(([path, { mode }]) => mode !== LINK && inScope(path) && !workspace.guard.freezes(path))
    .map(([path]) => path)
    .sort();
}

/** A gate on a repository does not claim to watch every file, so only the ones that it is about are taken. */
export function chooseFiles(trial: Trial, tree: FileTree): string[] {
  const { plan, base } = trial.workspace;
  const files = editable(trial, tree);
  const subfolder = plan.repository?.subfolder ?? "";
  const changed = new Set(Array.from(base.diff(tree), ({ path }) => path));
  const words = new Set(plan.gate.label.split(/[\s'",]+/).map((word) => posix.join(subfolder, word)));
  const choices = [
    plan.repository ? [] : files,
    files.filter((path) => changed.has(path)),
    plan.protection.scope.length > 0 ? files : [],
    files.filter((path) => words.has(path)),
    files.filter((path) => isProgram(path) && path.startsWith(subfolder && `${subfolder}/`)),
  ];
  const chosen = spreadEvenly(choices.find(({ length }) => length > 0) ?? files);
  return chosen.sort((a, b) => Number(changed.has(b)) - Number(changed.has(a))).slice(0, MAX_FILES);
}

/** The files that can be parsed, and the names of those that are not text or are too large. */
export async function readTargets(trial: Trial, tree: FileTree, files: string[]) {
  const targets: MutationTarget[] = [];
  const opaque: string[] = [];
  let parsed = 0;
  for (const path of files) {
    const target = parsed < MAX_PARSED_IN_ALL ? await readTarget(trial, tree, path) : undefined;
    parsed += target?.text.length ?? 0;
    if (!target) opaque.push(path);
    else if (target.text.trim()) targets.push(target);
  }
  return { targets, opaque };
}

async function readTarget({ workspace }: Trial, tree: FileTree, path: string): Promise<MutationTarget | undefined> {
  async function versionIn(files: FileTree): Promise<FileVersion | undefined> {
    const leaf = files.leaf(path);
    const bytes = leaf && workspace.store.read(leaf.oid);
    if (!bytes || bytes.length > MAX_PARSED_BYTES || !isUtf8(bytes) || bytes.includes(0)) return undefined;
    const text = bytes.toString();
    return { text, outline: await outlineOf(path, text) };
  }
  const now = await versionIn(tree);
  const isChanged = workspace.base.leaf(path)?.oid !== tree.leaf(path)?.oid;
  return now && { path, ...now, before: isChanged ? await versionIn(workspace.base) : undefined };
}

/** New text by path, or null to delete the file. */
export type Writes = Iterable<readonly [path: string, text: string | null]>;

/** What a worker that found `tree` and made these edits would hand to the gate. */
export function attempt({ workspace, snapshot }: Trial, tree: FileTree, writes: Writes): ReturnType<Trial["snapshot"]> {
  const leafOf = (path: string, text: string) => ({
    mode: tree.leaf(path)?.mode ?? FILE,
    oid: workspace.store.put("blob", Buffer.from(text)),
  });
  const left = tree.with(Array.from(writes, ([path, text]) => [path, text === null ? undefined : leafOf(path, text)]));
  return snapshot(left, tree);
}
