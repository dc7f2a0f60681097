// Hooks run a gate only in a repository that the person has trusted. Nothing here starts git, which could run its code.
import { existsSync, realpathSync } from "node:fs";
import path from "node:path";
import { Refusal } from "@bounded-loops/core";
import { whyUntrusted } from "@bounded-loops/core/internal/prepare";
import { userFolders } from "@bounded-loops/core/internal/system";

/** The top of the nearest repository. One that lies inside a trusted repository is not trusted with it. */
export function findRoot(dir: string): string | undefined {
  if (!existsSync(dir)) return undefined;
  for (let root = realpathSync(dir); ; root = path.dirname(root)) {
    if (existsSync(path.join(root, ".git"))) return root;
    if (root === path.dirname(root)) return undefined;
  }
}

export function rootOf(dir: string): string {
  const root = findRoot(dir);
  if (root) return root;
  const problem = existsSync(dir) ? "is not in a git repository. Run git init there first" : "does not exist";
  throw new Refusal(`${path.resolve(dir)} ${problem}.`);
}

export function refuseUntrusted(root: string): void {
  const why = whyUntrusted(userFolders(), root);
  if (why) throw new Refusal(`${root} ${why}. The person, not the agent, decides that, by running bl trust there.`);
}
