import { inFolder, upwards } from "../paths/paths.ts";

const LOCKFILES = {
  pnpm: ["pnpm-lock.yaml"],
  yarn: ["yarn.lock"],
  bun: ["bun.lock", "bun.lockb"],
  npm: ["package-lock.json"],
};

/** A folder's package manager, by the nearest `packageManager` field or lockfile. */
export function packageManagerAt(
  folder: string,
  manifestIn: (folder: string) => { packageManager?: string },
  exists: (file: string) => boolean,
): string {
  for (const above of upwards(folder)) {
    const [named] = /^(pnpm|yarn|bun|npm)(?=@)/.exec(manifestIn(above).packageManager ?? "") ?? [];
    const manager =
      named ?? Object.entries(LOCKFILES).find(([, files]) => files.some((file) => exists(inFolder(above, file))))?.[0];
    if (manager) return manager;
  }
  return "npm";
}
