import { homedir } from "node:os";
import path from "node:path";
import type { Plugin } from "../../plugin/contract.ts";
import { loadPlugin } from "../../plugin/load.ts";
import { cameWithProject, locatePlugin, withImports } from "../../plugin/locate.ts";
import { Registry } from "../../plugin/registry.ts";
import { assertPlugin } from "../../plugin/shape.ts";
import type { Environment } from "../../system/environment.ts";
import { findProject, type Project } from "../../system/project.ts";
import { Refusal } from "../../system/refusal.ts";
import { type OpenConfig, openConfig } from "./config-trust.ts";
import { bindTrust, whyUntrusted } from "./trust.ts";

export interface EngineOptions {
  /** The gates and runners to start with. Those that the project's config names are added. */
  plugins: readonly Plugin[];
  cwd?: string;
  /** The project root, if it is not to be found from `cwd`. */
  workspace?: string;
  env?: Environment;
  /** Further folders that no worker may read, such as a catalog with its recorded fixes. */
  secret?: readonly string[];
}

/** What every run in a project shares. */
export interface Engine extends OpenConfig {
  cwd: string;
  env: Environment;
  project: Project;
  registry: Registry;
  /** The plugins that the config or a loop named, by those names. */
  named: ReadonlyMap<string, Plugin>;
  /** The files of those plugins. */
  pluginFiles: readonly string[];
  secret: readonly string[];
  /** This machine's part, if runs are sent from one machine and carried out on others. */
  remote?: "submitter" | "worker";
  /** Whether a package with this digest is one of the catalog's. */
  isShipped?(digest: string): boolean;
  /** Asks the user whether to continue if no sandbox works. */
  mayGoUnsandboxed?(why: string): Promise<boolean>;
}

/** `builtIn` are our own plugins. Their shape is not checked here, which would load every kind. */
export async function openEngine(options: EngineOptions, builtIn: readonly Plugin[] = []): Promise<Engine> {
  const { cwd = process.cwd(), env = process.env, secret = [], plugins, workspace } = options;
  for (const plugin of plugins) assertPlugin(plugin, plugin?.name ?? "an item of plugins");
  const project = findProject(cwd, env, workspace);
  const opened = await openConfig(project);
  const registry = new Registry([...builtIn, ...plugins]);
  const engine = { ...opened, cwd, env, project, secret, registry, named: new Map(), pluginFiles: [] };
  return withPlugins(engine, opened.config.plugins);
}

/** The same engine with further plugins, named as the project has them installed. */
export async function withPlugins(engine: Engine, names: readonly string[]): Promise<Engine> {
  const plugins = [...engine.registry.plugins];
  const named = new Map(engine.named);
  const pluginFiles = [...engine.pluginFiles];
  const { project, untrusted } = engine;
  for (const name of names) {
    if (named.has(name)) continue;
    refuseUnlisted(engine.env, name);
    const entry = locatePlugin(name, project.root);
    const files = await withImports(entry, project.root);
    if (cameWithProject(project.root, entry)) requireTrust(project, name, files);
    pluginFiles.push(...files);
    const plugin = await loadPlugin(name, entry);
    named.set(name, plugin);
    const isLoaded = plugins.some(({ gates, runners }) => gates === plugin.gates && runners === plugin.runners);
    if (!isLoaded) plugins.push(plugin);
  }
  const registry = new Registry(plugins, untrusted?.keys.includes("plugins") ? untrusted.note : undefined);
  return { ...engine, named, pluginFiles, registry };
}

/** A loop or a record can name a plugin too. Trust is bound to its files when it first loads. */
function requireTrust(project: Project, name: string, files: string[]): void {
  const why = whyUntrusted(project, project.root);
  if (why)
    throw new Refusal(
      `plugin ${name} came with this project and would run outside the sandbox, but the project ${why}. Read ${files[0]}, and if you agree, run: bl trust`,
    );
  bindTrust(project, project.root, files);
}

/** Loading a plugin runs its code, so where the files may not be the user's own, a variable lists those allowed. */
function refuseUnlisted({ BOUNDED_LOOPS_PLUGINS_ALLOW: listed }: Environment, name: string): void {
  if (listed === undefined || listed.split(",").some((each) => each.trim() === name)) return;
  throw new Refusal(
    `plugin ${name} would run outside the sandbox, and is not allowed here. The user can list it in BOUNDED_LOOPS_PLUGINS_ALLOW.`,
  );
}

/** A path as typed in `folder`. A shell leaves a ~ alone after an equals sign, and so does a config file. */
export const resolveTyped = ({ env }: Pick<Engine, "env">, folder: string, typed: string): string =>
  path.resolve(folder, typed.replace(/^(~|\$HOME)(?=\/|$)/, env.HOME || homedir()));
