import path, { posix } from "node:path";
import { upwards } from "../../protect/paths/paths.ts";
import { packageJsonIn } from "../../system/input/package-json.ts";

const LOCKFILES = {
  pnpm: ["pnpm-lock.yaml"],
  yarn: ["yarn.lock"],
  bun: ["bun.lock", "bun.lockb"],
  npm: ["package-lock.json"],
};

/** A folder's package manager, by the nearest `packageManager` field or lockfile. */
export function packageManagerAt(checkout: string, folder: string, exists: (file: string) => boolean): string {
  for (const above of upwards(folder)) {
    const [named] =
      /^(pnpm|yarn|bun|npm)(?=@)/.exec(packageJsonIn(path.join(checkout, above)).packageManager ?? "") ?? [];
    const manager =
      named ??
      Object.entries(LOCKFILES).find(([, files]) => files.some((file) => exists(posix.join(above, file))))?.[0];
    if (manager) return manager;
  }
  return "npm";
}
