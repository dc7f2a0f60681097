// Finds a project's test command, type check and linter by reading its files. Nothing is run.
import { existsSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import { isFolder, namesIn, textOrNothing } from "../../system/disk.ts";
import { type Environment, findProgram } from "../../system/environment.ts";
import { orUndefined } from "../../system/errors.ts";
import { chooseChecks, type FoundChecks } from "./checks/choose.ts";
import { Folder, type ProjectFiles } from "./checks/folder.ts";
import { bareRunnerOf } from "./checks/javascript.ts";

export type { FoundCheck, FoundChecks } from "./checks/choose.ts";

/** No manifest or settings file is larger. */
const MOST_BYTES = 2 * 1024 * 1024;

/** The commands are to be run in `dir`. `env` has the PATH on which installed tools are looked for. */
export function findChecks(dir: string, env: Environment = process.env): FoundChecks {
  const start = realpathSync(dir);
  const top = repositoryAround(start) ?? start;
  return chooseChecks(filesUnder(top, env), path.relative(top, start));
}

/** The JavaScript test runner of the package in `dir`, as a command that takes files. */
export const findTestRunner = (dir: string): string[] | undefined => bareRunnerOf(new Folder(filesUnder(dir, {}), ""));

function filesUnder(top: string, env: Environment): ProjectFiles {
  const at = (file: string) => path.join(top, file);
  return {
    exists: (file) => existsSync(at(file)),
    isFolder: (file) => isFolder(at(file)),
    names: (folder) => namesIn(at(folder)).sort(),
    text(file) {
      const stats = orUndefined(() => statSync(at(file)));
      return stats?.isFile() && stats.size <= MOST_BYTES ? textOrNothing(at(file)) : "";
    },
    isExecutable: (file) => findProgram(at(file), { PATH: top }) !== undefined,
    isOnPath: (program) => findProgram(program, env) !== undefined,
    isInVirtualEnv: Boolean(env.VIRTUAL_ENV),
  };
}

function repositoryAround(folder: string): string | undefined {
  if (existsSync(path.join(folder, ".git"))) return folder;
  return folder === path.dirname(folder) ? undefined : repositoryAround(path.dirname(folder));
}
