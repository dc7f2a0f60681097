import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import type { Environment } from "./environment.ts";

/** The user's folders, which are the same for every project: one for trees, one for config and the signing key. */
export function userFolders(env: Environment = process.env): { cacheDir: string; configDir: string } {
  const folder = (variable: string | undefined, fallback: string) => {
    const parent = variable && path.isAbsolute(variable) ? variable : path.join(env.HOME || homedir(), fallback);
    return resolveLinks(path.join(parent, "bounded-loops"));
  };
  return { cacheDir: folder(env.XDG_CACHE_HOME, ".cache"), configDir: folder(env.XDG_CONFIG_HOME, ".config") };
}

/** The real path of something that may not exist yet. */
export const resolveLinks = (target: string): string =>
  existsSync(target) ? realpathSync(target) : path.join(resolveLinks(path.dirname(target)), path.basename(target));
