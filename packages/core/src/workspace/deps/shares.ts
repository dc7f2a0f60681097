// The paths given with --share. A file of the checkout is shared like an ignored one, and so is never delivered.
import path from "node:path";
import { isWithin, tryLstat } from "../../system/disk.ts";
import type { Dependency } from "./dependencies.ts";

/** The dependencies, with those of the checkout's withheld files that are shared. `withheld` are the others that it has. */
export function withShares(
  dependencies: readonly Dependency[],
  shared: readonly string[],
  checkout: string | undefined,
  withheld: readonly string[],
): Dependency[] {
  if (checkout === undefined) return [...dependencies];
  const inside = shared.flatMap((each) =>
    isWithin(checkout, each) && !isSpecial(each) ? path.relative(checkout, each) : [],
  );
  const isShared = (relative: string) => inside.some((each) => each === "" || isWithin(each, relative));
  const kept = dependencies.map((dependency) => ({
    ...dependency,
    without: dependency.without.filter((inner) => !isShared(`${dependency.path}/${inner}`)),
  }));
  const isDependency = (relative: string) => kept.some((dependency) => isWithin(dependency.path, relative));
  const named = inside.filter(
    (each) => each !== "" && !withheld.some((inner) => inner !== each && isWithin(each, inner)),
  );
  const added = [...new Set([...withheld.filter(isShared), ...named])].filter((relative) => !isDependency(relative));
  return [
    ...kept,
    ...added.map((relative) => ({ path: relative, without: [], root: checkout, installedAt: checkout })),
  ];
}

/** A socket, a pipe or a device. It cannot be copied, so the sandbox shows the real one. */
export function isSpecial(target: string): boolean {
  const stats = tryLstat(target);
  return stats !== undefined && !stats.isFile() && !stats.isDirectory() && !stats.isSymbolicLink();
}
