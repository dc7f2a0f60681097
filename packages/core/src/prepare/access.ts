// The settings that say what a gate may reach and what runs before it, from how they were typed.
import { existsSync, realpathSync } from "node:fs";
import path from "node:path";
import type { Gate } from "../plugin/contract.ts";
import { CommandLine } from "../system/command-line.ts";
import { isWithin } from "../system/disk.ts";
import { validate } from "../system/input/validate.ts";
import { Refusal } from "../system/refusal.ts";
import type { Engine } from "./config/engine.ts";
import { resolveTyped } from "./config/engine.ts";
import type { Job, SettingsRequest } from "./job/job.ts";

/** The shared paths, absolute. A link outside the project keeps its name, since that is what commands will ask for. */
export function sharesOf(engine: Engine, { share = [] }: Pick<SettingsRequest, "share">): string[] {
  const { project, remote } = engine;
  if (remote && share.length > 0)
    throw new Refusal("--share names files of this machine, which no worker has. Run it here.");
  return share.map((typed) => {
    const target = resolveTyped(engine, realpathSync(engine.cwd), typed);
    if (typed.trim() === "" || !existsSync(target))
      throw new Refusal(`--share ${typed}: there is no such file, folder or socket`);
    const real = realpathSync(target);
    const own = [project.runsDir, project.cacheDir, project.configDir, path.join(project.root, ".git")];
    if (own.some((folder) => isWithin(folder, real)))
      throw new Refusal(`--share ${typed}: the records, the keys, the trees and .git cannot be shared`);
    if (["/", "/tmp", "/dev", "/proc"].includes(real))
      throw new Refusal(
        `--share ${typed}: name what the tests need in it, or go without the sandbox: --isolation none`,
      );
    return target;
  });
}

export const buildOf = ({ build }: Pick<SettingsRequest, "build">): string[] | undefined =>
  build === undefined ? undefined : validate(CommandLine, build, () => "--build");

/** The control runs only the user's own command on their own checkout. */
export const isControlled = ({ remote }: Engine, job: Job, gate: Gate, { control }: SettingsRequest): boolean =>
  Boolean(control && !remote && job.repository && !job.package && gate.commands?.length);
