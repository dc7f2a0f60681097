// Merges a request with the `[defaults]` of config.toml. A flag comes first, then a package, the project and the user.
import { existsSync, realpathSync } from "node:fs";
import path from "node:path";
import type { Bounds } from "../../model/bounds.ts";
import { TIME } from "../../model/measure.ts";
import { isWithin } from "../../system/disk.ts";
import { Refusal } from "../../system/refusal.ts";
import { configFileIn } from "../config/config.ts";
import { accessIn, type Defaults } from "../config/defaults-schema.ts";
import type { Engine } from "../config/engine.ts";
import { resolveTyped } from "../config/engine.ts";
import { whyUntrusted } from "../config/trust.ts";
import type { MeasureRequest } from "./improve.ts";
import type { Job, SettingsRequest } from "./job.ts";
import type { UntilRequest } from "./until.ts";

type JobKind = Pick<Job, "repository"> & { package: object | null; runner?: Job["runner"]; mustFinish?: boolean };

/** Whether it is the user's own gate on their own repository. */
const isOwn = (job: JobKind) => job.repository !== null && job.package === null && !job.mustFinish;

const both = (one: readonly string[] = [], other: readonly string[] = []) => [...new Set([...one, ...other])];

/** Where the config's paths start: at the project's root, unless the run is in another repository. */
export function rootOf({ project, cwd }: Engine): string {
  const here = realpathSync(cwd);
  return isWithin(project.root, here) && !isWithin(project.dir, here) ? project.root : here;
}

function defaultsOf(engine: Engine, givesAccess: boolean): Defaults {
  const { project, config } = engine;
  const { user } = config.defaults;
  // A fleet's clone gets the project's bounds, but none of what names the project's files.
  const own = givesAccess && rootOf(engine) !== project.root ? {} : config.defaults.project;
  const keys = givesAccess ? accessIn(own) : [];
  const why = keys.length > 0 && whyUntrusted(project, project.root);
  if (why)
    throw new Refusal(
      `${configFileIn(project.dir)} sets ${keys.join(", ")} under [defaults], but this project ${why}. Read that file, and if you agree, run: bl trust`,
    );
  const lists = (
    ["allow_host", "env", "scope", "forbid", "allow", "held_out", "unlent", "known_failure", "mcp"] as const
  ).map((key) => [key, both(user[key], own[key])]);
  const share = both(user.share, own.share).map((typed) => resolveTyped(engine, rootOf(engine), typed));
  const worker = workerOf(config.defaults.user, givesAccess ? own : { ...own, agent_cmd: undefined });
  return { ...user, ...own, ...Object.fromEntries(lists), share, ...worker };
}

/** The user's model and options are for the user's worker, and mean nothing to another that the project names. */
function workerOf(user: Defaults, own: Defaults): Defaults {
  const nameIn = ({ runner, agent_cmd }: Defaults) => runner ?? (agent_cmd === undefined ? undefined : "shell");
  const isOther = nameIn(own) !== undefined && nameIn(own) !== (nameIn(user) ?? nameIn(own));
  const kept = isOther ? {} : user;
  return {
    runner: own.runner ?? kept.runner,
    agent_cmd: own.agent_cmd ?? kept.agent_cmd,
    model: own.model ?? kept.model,
    runner_option: { ...kept.runner_option, ...own.runner_option },
  };
}

/** A default's model and options are for the default worker alone. */
export function withDefaultWorker<Given extends SettingsRequest>(engine: Engine, job: JobKind, request: Given): Given {
  const { config, untrusted } = engine;
  const defaults = defaultsOf(engine, isOwn(job));
  const namesWorker = (request.runner ?? request.agentCmd ?? job.runner) !== undefined;
  const isDefault = request.runner !== undefined && request.runner === (defaults.runner ?? config.runner);
  if (namesWorker && !isDefault) return request;
  if (untrusted?.keys.includes("defaults.runner_option"))
    throw new Refusal(`the default runner cannot be used. ${untrusted.note}`);
  const runnerOptions = { ...defaults.runner_option, ...request.runnerOptions };
  const model = request.model ?? ("model" in runnerOptions ? undefined : defaults.model);
  const worker = namesWorker ? {} : { runner: defaults.runner, agentCmd: isOwn(job) ? defaults.agent_cmd : undefined };
  return { ...request, ...worker, model, runnerOptions };
}

export function defaultBounds(engine: Engine, { mustFinish }: Pick<JobKind, "mustFinish">): Partial<Bounds> {
  const defaults = defaultsOf(engine, false);
  const ofCommands = { max_memory_bytes: defaults.max_memory, max_scratch_bytes: defaults.max_scratch };
  if (mustFinish) return ofCommands;
  const { max_iterations, max_wallclock, max_tokens, max_cost_usd, stall_window, gate_timeout } = defaults;
  return {
    ...ofCommands,
    max_iterations,
    max_wallclock_s: max_wallclock,
    max_tokens,
    max_cost_usd: max_cost_usd === "none" ? null : max_cost_usd,
    no_progress_window: stall_window,
    gate_timeout_s: gate_timeout,
    turn_timeout_s: defaults.turn_timeout,
  };
}

/** Access is for the user's own gate on their own repository. A loop package or a graph's tool gets none this way. */
export function withDefaults<Given extends SettingsRequest>(engine: Engine, job: JobKind, request: Given): Given {
  if (!isOwn(job)) return request;
  const defaults = defaultsOf(engine, true);
  const egress =
    request.egress ?? (request.allowHosts?.length && defaults.egress === "open" ? undefined : defaults.egress);
  return {
    ...request,
    isolation: request.isolation ?? (engine.env.BOUNDED_LOOPS_ISOLATION ? undefined : defaults.isolation),
    gateNetwork: request.gateNetwork ?? defaults.gate_network,
    egress,
    allowHosts: egress === "open" ? request.allowHosts : both(defaults.allow_host, request.allowHosts),
    // A default may name a variable or path that does not always exist.
    env: both(
      defaults.env?.filter((name) => engine.env[name] !== undefined),
      request.env,
    ),
    share: both(
      defaults.share?.filter((each) => !engine.remote && existsSync(each)),
      request.share,
    ),
    build: request.build ?? defaults.build,
    fallbacks: request.fallbacks ?? defaults.fallback,
    race: request.race ?? defaults.race,
    optionalFailures: both(defaults.known_failure, request.optionalFailures),
    agentDefaults: {
      mcp: both(defaults.mcp, request.agentDefaults?.mcp),
      sub_agents: request.agentDefaults?.sub_agents ?? defaults.sub_agents,
      bare: defaults.bare_agent,
    },
    control: request.control && !defaults.no_control,
  };
}

/** The same for what a loop's plan fixes. A glob in the config starts at the project's root, wherever it is run from. */
export function withLoopDefaults(engine: Engine, request: UntilRequest): UntilRequest {
  const defaults = defaultsOf(engine, true);
  const fromRoot = (globs: string[] = []) =>
    globs.map((glob) => path.join(rootOf(engine), /\/./.test(glob) ? "" : "**", glob));
  return {
    ...request,
    setup: request.setup ?? defaults.setup,
    scope: request.scope?.length ? request.scope : fromRoot(defaults.scope),
    forbid: both(fromRoot(defaults.forbid), request.forbid),
    allow: both(fromRoot(defaults.allow), request.allow),
    heldOut: both(fromRoot(defaults.held_out), request.heldOut),
    unlent: both(fromRoot(defaults.unlent), request.unlent),
  };
}

/** The same for a measure. A default goal is for the default metric and direction alone. */
export function withImproveDefaults<Given extends MeasureRequest>(engine: Engine, request: Given): Given {
  const { lower, higher, metric, goal } = defaultsOf(engine, false);
  if (lower && higher && !request.better) throw new Refusal("[defaults] sets both lower and higher. Keep one.");
  const better = lower ? "lower" : higher ? "higher" : undefined;
  const isOther = (request.metric ?? metric) !== metric || (request.better ?? better) !== (better ?? request.better);
  if (isOther) return { ...request, better: request.better ?? (request.metric === TIME ? undefined : better) };
  return { ...request, metric, better: request.better ?? better, goal: request.goal ?? goal };
}
