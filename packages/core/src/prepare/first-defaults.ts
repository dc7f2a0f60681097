// What `bl init` writes under `[defaults]`: what it finds, wherever neither the project nor the user has said.
import { resolveBounds } from "../model/bounds.ts";
import { textOrNothing, writeAtomically } from "../system/disk.ts";
import { showDuration } from "../system/format.ts";
import { Refusal } from "../system/refusal.ts";
import { chooseRunner, installedAgent } from "./choose-runner.ts";
import { configFileIn, readConfigFile } from "./config/config.ts";
import { trustProject } from "./config/config-trust.ts";
import { withDefaultsSet } from "./config/edit-defaults.ts";
import type { Engine } from "./config/engine.ts";
import { whyUntrusted } from "./config/trust.ts";
import { type FoundCheck, findChecks } from "./tasks/find-checks.ts";

export interface FirstDefaults {
  /** The keys that were written, with their values. */
  added: Record<string, string | number | string[]>;
  /** The test commands to choose from, if `check` is still to be set. */
  choices: FoundCheck[] | undefined;
}

/** `template` is the text of a config that does not exist yet. An existing one keeps its keys and comments. */
export async function writeFirstDefaults(engine: Engine, template: string): Promise<FirstDefaults> {
  const { project, config, env, configFiles } = engine;
  // An untrusted project's keys count too: they are in the file, even where they are not in force.
  const set = { ...config.defaults.user, ...readConfigFile(project.dir).defaults };
  const { tests, others } = findChecks(project.root, env);
  const usual = resolveBounds();
  // A cap on cost is left out, since one that is asked for refuses a worker that cannot report its spend.
  const found = {
    check: tests.length === 1 ? [...tests, ...others].map(({ command }) => command) : undefined,
    ...((set.runner ?? set.agent_cmd ?? config.runner) === undefined && (await agentOf(engine))),
    max_iterations: usual.max_iterations,
    max_wallclock: showDuration(usual.max_wallclock_s * 1000),
  };
  const added = Object.fromEntries(
    Object.entries(found).flatMap(([key, value]) => (value === undefined || key in set ? [] : [[key, value]])),
  );
  const result = { added, choices: (set.check ?? found.check) ? undefined : tests };
  const file = configFileIn(project.dir);
  const exists = configFiles.length > 0;
  if (exists && Object.keys(added).length === 0) return result;

  const text = withDefaultsSet(exists ? textOrNothing(file) : template, added);
  if (text === undefined)
    throw new Refusal(`${file} has its defaults in a form that cannot be added to. Put them under a line [defaults].`);
  // Nothing that is added needs trust, so the project has as much of it afterwards as it had before.
  const wasTrusted = !whyUntrusted(project, project.root, configFiles.slice(1));
  writeAtomically(configFiles[0] ?? file, text);
  if (wasTrusted) await trustProject(project, project.root);
  return result;
}

/** The installed agent, and the model that its own settings name. */
async function agentOf(engine: Engine): Promise<{ runner?: string; model?: string }> {
  const runner = installedAgent(engine);
  if (!runner) return {};
  const host = { env: engine.env, packageDir: undefined, inputs: {} };
  const withModel = async (model?: string) =>
    (await engine.registry.runner(chooseRunner(engine, undefined, { runner, model }), host)).made;
  try {
    const { model, label } = await withModel();
    // A runner gives the name that its model is priced by, which is not always one that it can be asked for.
    return { runner, model: (await withModel(model)).label === label ? model : undefined };
  } catch (error) {
    if (error instanceof Refusal) return { runner };
    throw error;
  }
}
