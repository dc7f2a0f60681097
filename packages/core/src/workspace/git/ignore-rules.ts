import ignore, { type Ignore } from "ignore";
import { type FileTree, prefixOf } from "../../model/file-tree.ts";
import { memoize } from "../../system/memoize.ts";
import type { Store } from "./store.ts";

/** What tools leave behind as they run. It is neither shared nor snapshotted: stale bytecode could stand in for source. */
export const LEFTOVERS = /(^|\/)(__pycache__|\.pytest_cache|\.mypy_cache|\.ruff_cache|\.DS_Store)(\/|$)|\.py[co]$/;

/** Git's folder and ours, at any depth and in any letter case. No snapshot may write to them. */
export const RESERVED = /(^|\/)\.(git|bounded-loops)(\/|$)/i;

export type IsIgnored = (path: string, isFolder: boolean) => boolean;

/** The ignore rules of the base, frozen, so that a worker cannot hide a file from the gate by adding one. */
export function ignoreRules(base: FileTree, store: Store, excludes: string): IsIgnored {
  const rulesOf = (text: string) => ignore({ ignorecase: false, allowRelativePaths: true }).add(text);
  const outer = rulesOf(`node_modules/\n${excludes}`);
  /** The .gitignore files that apply in a folder, the nearest first. */
  const rulesIn = memoize((prefix): { prefix: string; rules: Ignore }[] => {
    const leaf = base.leaf(`${prefix}.gitignore`);
    const above = prefix === "" ? [] : rulesIn(prefixOf(prefix.slice(0, -1)));
    return leaf ? [{ prefix, rules: rulesOf(new TextDecoder().decode(store.read(leaf.oid))) }, ...above] : above;
  });

  return (path, isFolder) => {
    if (RESERVED.test(path) || LEFTOVERS.test(path)) return true;
    const ending = isFolder ? "/" : "";
    // As in git, the nearest .gitignore with a matching rule decides.
    for (const { prefix, rules } of rulesIn(prefixOf(path))) {
      const { ignored, unignored } = rules.test(path.slice(prefix.length) + ending);
      if (ignored || unignored) return ignored;
    }
    return outer.ignores(path + ending);
  };
}
