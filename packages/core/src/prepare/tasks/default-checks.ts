// The checks that `[defaults]` names, for a task that is given none.
import { realpathSync } from "node:fs";
import path from "node:path";
import { CommandLine } from "../../system/command-line.ts";
import { Refusal } from "../../system/refusal.ts";
import { configFileIn } from "../config/config.ts";
import type { Engine } from "../config/engine.ts";
import { whyUntrusted } from "../config/trust.ts";
import { rootOf } from "../job/defaults.ts";
import { commandIn } from "./checks/choose.ts";
import { type FoundCheck, findChecks } from "./find-checks.ts";

/** The project's `check`, else the user's, to be run in the engine's folder. Empty if neither is set. */
export function defaultChecks(engine: Engine): FoundCheck[] {
  const { project, config, env } = engine;
  const { user, project: own } = config.defaults;
  const sourceIn = (folder: string) => `${configFileIn(folder)} defaults.check`;
  if (!own.check?.length || rootOf(engine) !== project.root)
    return (user.check ?? []).map((command) => ({ command, source: sourceIn(project.configDir) }));

  const why = whyUntrusted(project, project.root);
  if (why) {
    // What would be found without the config needs no trust, so a config as `bl init` wrote it works in every clone.
    const { tests, others } = findChecks(project.root, env);
    const other = own.check.find((command) => ![...tests, ...others].some((found) => found.command === command));
    if (other !== undefined)
      throw new Refusal(
        `${configFileIn(project.dir)} sets the check ${JSON.stringify(other)} under [defaults], but this project ${why}. Read that file, and if you agree, run: bl trust`,
      );
  }
  const way = path.relative(realpathSync(engine.cwd), project.root);
  return own.check.map((command) => ({
    command: way ? commandIn(way, CommandLine.parse(command)) : command,
    source: sourceIn(project.dir),
  }));
}
