import ignore, { type Ignore } from "ignore";
import type { FileTree } from "../../model/file-tree.ts";
import type { Store } from "./store.ts";

/** What tools leave behind as they run. It is neither lent nor snapshotted: stale bytecode could stand in for source. */
export const LEFTOVERS = /(^|\/)(__pycache__|\.pytest_cache|\.mypy_cache|\.ruff_cache|\.DS_Store)(\/|$)|\.py[co]$/;

/** Git's folder and ours, at any depth and in any letter case. No snapshot may write to them. */
export const RESERVED = /(^|\/)\.(git|bounded-loops)(\/|$)/i;

export type IsIgnored = (path: string, isFolder: boolean) => boolean;

/** The ignore rules of the base, frozen, so that a worker cannot hide a file from the gate by adding one. */
export function ignoreRules(base: FileTree, store: Store, excludes: string): IsIgnored {
  const rulesOf = (text: string) => ignore({ ignorecase: false, allowRelativePaths: true }).add(text);
  const outer = rulesOf(`node_modules/\n${excludes}`);
  const inner = new Map<string, Ignore | undefined>();
  function rulesIn(folder: string): Ignore | undefined {
    if (!inner.has(folder)) {
      const leaf = base.leaf(`${folder}.gitignore`);
      inner.set(folder, leaf && rulesOf(new TextDecoder().decode(store.read(leaf.oid))));
    }
    return inner.get(folder);
  }

  return (path, isFolder) => {
    if (RESERVED.test(path) || LEFTOVERS.test(path)) return true;
    const names = path.split("/");
    const ending = isFolder ? "/" : "";
    // As in git, the nearest .gitignore that has an opinion decides.
    for (let depth = names.length - 1; depth >= 0; depth--) {
      const folder = names.slice(0, depth).map((name) => `${name}/`);
      const opinion = rulesIn(folder.join(""))?.test(names.slice(depth).join("/") + ending);
      if (opinion?.ignored || opinion?.unignored) return opinion.ignored;
    }
    return outer.ignores(path + ending);
  };
}
