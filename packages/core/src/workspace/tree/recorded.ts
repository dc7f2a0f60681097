// Trees that are derived from those that a plan stores.

import type { FileTree } from "../../model/file-tree.ts";
import type { Plan } from "../../model/plan.ts";
import type { BaseFiles } from "../../model/protection.ts";
import { matcher } from "../../protect/paths/globs.ts";
import { parse } from "../../syntax/parse.ts";
import { removeAll } from "../../system/disk.ts";
import type { Store } from "../git/store.ts";
import { Checkout } from "./checkout.ts";
import { versionOf } from "./snapshot.ts";

export const withoutHeldOut = (base: FileTree, globs: readonly string[]): FileTree =>
  globs.length === 0 ? base : base.without(base.paths(matcher(globs)));

/** The base as the worker knows it, without the held-out checks. */
export function recordedBase(store: Store, plan: Plan, base: FileTree): BaseFiles {
  const tree = withoutHeldOut(base, plan.held_out);
  return {
    tree,
    lent: plan.lent.map((dependency) => dependency.path),
    parse,
    version: (path) => versionOf(store, tree.leaf(path)),
    bytes(path) {
      const leaf = tree.leaf(path);
      return leaf && store.read(leaf.oid);
    },
  };
}

/** The base before any worker's edits, given the plan's own. */
export const firstBase = (store: Store, plan: Plan, own: BaseFiles): BaseFiles =>
  plan.first_base ? recordedBase(store, plan, store.readTree(plan.first_base)) : own;

/** The base with one of the package's folders, such as fix/, laid over its seed. */
export function overlaid(
  { store, plan, base }: { store: Store; plan: Plan; base: FileTree },
  folder: string,
): FileTree {
  const files = plan.package && store.readTree(plan.package.tree).folders.get(folder);
  return files ? base.with(files.leaves("seed/")) : base;
}

/** Writes a package's frozen files into `dir`, and returns it. Undefined if the loop is not a package. */
export async function unpackPackage(store: Store, plan: Plan, dir: string): Promise<string | undefined> {
  if (!plan.package) return undefined;
  removeAll(dir);
  await new Checkout(dir, store).restore(store.readTree(plan.package.tree));
  return dir;
}
