// A project's config comes with a clone. What it runs, or lets a run spend, counts only once the user trusts it.

import { existsSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import * as z from "zod";
import { DEFAULT_COST_USD, DEFAULT_UNPRICED_TOKENS } from "../../model/default-cap.ts";
import { locatePlugin, withImports } from "../../plugin/locate.ts";
import { loadPricer } from "../../plugin/prices.ts";
import { CommandLine } from "../../system/command-line.ts";
import { isWithin } from "../../system/disk.ts";
import { orUndefined } from "../../system/errors.ts";
import type { Project } from "../../system/project.ts";
import { type Config, type ConfigFile, configFileIn, mergeConfigs, readConfigFile } from "./config.ts";
import type { Defaults } from "./defaults-schema.ts";
import { grantTrust, type Trust, whyUntrusted } from "./trust.ts";

export interface OpenConfig {
  config: Config;
  /** The files that the project's config runs, and the config itself, by their real paths. */
  configFiles: string[];
  /** What was left out because the project is not trusted, and a message that says so and gives the fix. */
  untrusted?: { keys: string[]; note: string };
}

export async function openConfig(project: Project): Promise<OpenConfig> {
  const [user, own] = [readConfigFile(project.configDir), readConfigFile(project.dir)];
  const file = configFileIn(project.dir);
  if (!existsSync(file)) return { config: mergeConfigs(user, own), configFiles: [] };
  const run = await filesRunBy(own, project.root);
  const configFiles = [realpathSync(file), ...run];
  const why = whyUntrusted(project, project.root, run);
  if (!why) return { config: mergeConfigs(user, own), configFiles };

  const keys: string[] = [];
  const without = <Value>(name: string, table: Record<string, Value>, untrusted: string[]) => {
    keys.push(...untrusted.map((key) => `${name}.${key}`));
    return Object.fromEntries(Object.entries(table).filter(([key]) => !untrusted.includes(key)));
  };
  if (own.plugins.length > 0) keys.push("plugins");
  const config = mergeConfigs(user, {
    ...own,
    plugins: [],
    runners: without("runners", own.runners, runnersWithOptions(own)),
    prices: without("prices", own.prices, await lowerPrices(own, user)),
    defaults: without("defaults", own.defaults, [
      ...higherCaps(own.defaults, user.defaults),
      ...(needsTrust(own.defaults.runner_option) ? ["runner_option"] : []),
      ...(own.defaults.notify === undefined ? [] : ["notify"]),
    ]),
  });
  const note = `${file} sets ${keys.join(", ")}, which is left out, since this project ${why}. Read that file, and if you agree, run: bl trust`;
  return { config, configFiles, untrusted: keys.length > 0 ? { keys, note } : undefined };
}

/** Trusts the project at `root`, with its config and the files that it runs as they are now. */
export const trustProject = async (user: Pick<Project, "configDir">, root: string): Promise<Trust> =>
  grantTrust(user, root, await filesRunBy(readConfigFile(path.join(root, ".bounded-loops")), root));

/** Any option but the model may be a command, a key to forward or a server to send it to. */
const needsTrust = (options: object = {}) => Object.keys(options).some((key) => key !== "kind" && key !== "model");

const runnersWithOptions = ({ runners }: ConfigFile) =>
  Object.keys(runners).filter((name) => needsTrust(runners[name]));

function higherCaps(own: Defaults, user: Defaults): string[] {
  const usual = { max_cost_usd: DEFAULT_COST_USD, max_tokens: DEFAULT_UNPRICED_TOKENS };
  const amount = (cap: number | "none") => (cap === "none" ? Number.POSITIVE_INFINITY : cap);
  return (["max_cost_usd", "max_tokens"] as const).filter(
    (key) => amount(own[key] ?? 0) > amount(user[key] ?? usual[key]),
  );
}

/** A price below the known one would let a run spend past its cap, and one for an unknown model lifts the cap on tokens. */
async function lowerPrices(own: ConfigFile, user: ConfigFile): Promise<string[]> {
  const models = Object.keys(own.prices);
  if (models.length === 0) return [];
  const [given, known] = await Promise.all([loadPricer(own.prices), loadPricer(user.prices)]);
  const calls = ["input", "output", "cacheRead", "cacheWrite"].map((kind) => ({ input: 0, output: 0, [kind]: 1000 }));
  // A cache write costs more than input, and a table that leaves it out does not mean to lower it.
  return models.filter((model) =>
    calls
      .slice(0, own.prices[model]?.cache_write === undefined ? -1 : undefined)
      .some(
        (call) => (given({ model, ...call }) ?? 0) < (known({ model, ...call }) ?? Number.POSITIVE_INFINITY) * 0.999,
      ),
  );
}

export async function filesRunBy({ plugins, runners, defaults }: ConfigFile, root: string): Promise<string[]> {
  // Loading a plugin says what is missing.
  const entries = plugins.flatMap((name) => orUndefined(() => locatePlugin(name, root)) ?? []);
  const commands = [
    defaults.agent_cmd,
    defaults.notify,
    ...Object.values(runners).map(({ agent_cmd }) => agent_cmd),
    // Only the runner knows which of its options is a command.
    ...Object.values(defaults.runner_option ?? {}),
  ];
  const scripts = commands.flatMap((command) => scriptOf(Command.safeParse(command).data ?? [], root));
  const files = await Promise.all([...entries, ...scripts].map((entry) => withImports(entry, root)));
  return [...new Set(files.flat())];
}

const Command = z.union([CommandLine, z.array(z.string())]);

const INTERPRETER = /^((ba|da|z)?sh|node|bun|deno|tsx|npx|python[\d.]*|uv|ruby|perl|env)$/;

/** The project's own file that a command runs. A file that it is only given may be the one to work on. */
function scriptOf(argv: string[], root: string): string[] {
  const words = INTERPRETER.test(path.basename(argv[0] ?? "")) ? argv : argv.slice(0, 1);
  return words
    .map((word) => path.resolve(root, word))
    .filter((file) => isWithin(root, file) && existsSync(file) && statSync(file).isFile())
    .slice(0, 1)
    .map((file) => realpathSync(file));
}
