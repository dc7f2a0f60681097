import type { Spec } from "../model/plan.ts";
import { type KindRequest, missingProgram } from "../plugin/registry.ts";
import { keysOf, showPath, suggest } from "../system/input/validate.ts";
import { Refusal } from "../system/refusal.ts";
import type { Engine } from "./config/engine.ts";
import type { SettingsRequest } from "./job/job.ts";
import { refuseDropped, typedFor } from "./runner-options.ts";

/** The agents to look for, in this order, when no runner is named. */
const AGENTS = ["claude-code", "codex", "gemini", "opencode", "hermes"];

const FLAGS: Record<string, string> = { kind: "--runner", agent_cmd: "--agent-cmd", model: "--model" };

/** A loop's own runner. A recorded one has all of its options, whatever the config says by now. */
type OwnRunner = KindRequest & { isRecorded?: boolean };

/** The runner that was asked for, else the loop's own, else the config's, else an installed agent. */
export function chooseRunner(
  engine: Engine,
  own: OwnRunner | undefined,
  { runner, agentCmd, model, runnerOptions = {} }: SettingsRequest,
): KindRequest {
  const takesCommand = own && "agent_cmd" in own.spec && own.spec.kind !== "stub";
  const name =
    runner ??
    (agentCmd === undefined || takesCommand ? own?.spec.kind : "shell") ??
    engine.config.runner ??
    installedAgent(engine) ??
    refuseForNoAgent(engine);
  const isOwn = name === own?.spec.kind;
  const table = isOwn && own.isRecorded ? undefined : tableFor(engine, name, isOwn);
  // A table that is named after a kind gives way to what the loop says about that kind.
  const preset = isOwn && table?.kind === name ? without(table, Object.keys(own.spec)) : (table ?? {});
  const kind = table?.kind ?? name;
  const schema = engine.registry.runners.get(kind)?.kind.options;
  if ("kind" in runnerOptions) throw new Refusal("kind is no option of a runner. Choose the runner with --runner.");

  // A model chosen for one agent means nothing to another.
  const inherited = { ...own?.spec, ...(isOwn ? {} : { model: undefined }) };
  const named = Object.fromEntries(
    Object.entries({ agent_cmd: agentCmd, model }).filter(([, value]) => value !== undefined),
  );
  const flags = { ...(schema ? typedFor(schema, runnerOptions) : runnerOptions), ...named };
  const tolerated = isOwn ? (own.tolerated ?? []) : Object.keys(inherited);
  const request: KindRequest = {
    spec: { ...inherited, ...preset, ...flags, kind },
    tolerated: tolerated.filter((key) => !(key in flags) && !(key in preset)),
    where(keys) {
      const key = String(keys[0]);
      if (key in runnerOptions && !(key in named)) return `runner ${name}: the option ${showPath(keys)}`;
      if (key in preset && !(key in flags)) return `config.toml: ${showPath(["runners", name, ...keys])}`;
      if (own && isOwn && !(key in flags)) return own.where(keys);
      return `runner ${name}: ${FLAGS[key] ?? `the option ${showPath(keys)}`}`;
    },
  };
  const asked = Object.keys(without({ ...preset, ...runnerOptions }, ["kind"]));
  if (schema && asked.length > 0) refuseDropped(schema, without(request.spec, ["kind"]), asked, request.where);
  return request;
}

const without = (table: object, keys: readonly string[]): Record<string, unknown> =>
  Object.fromEntries(Object.entries(table).filter(([key]) => !keys.includes(key)));

/** The config's `[runners.NAME]`: a runner of the user's own or, if a kind has that name, its options. */
function tableFor({ registry, config, untrusted }: Engine, name: string, isOwn: boolean): Spec | undefined {
  const table = Object.hasOwn(config.runners, name) ? config.runners[name] : undefined;
  const registered = registry.runners.get(name);
  const mayBeUntrusted =
    untrusted?.keys.includes(`runners.${name}`) || (!table && !registered && untrusted?.keys.includes("plugins"));
  if (untrusted && mayBeUntrusted) throw new Refusal(`the runner ${name} cannot be used. ${untrusted.note}`);
  if (!table && !registered && !isOwn) {
    throw new Refusal(
      `there is no runner named ${name}. ${suggest(name, [...registry.runners.keys(), ...Object.keys(config.runners)])}`,
    );
  }
  if (!table || !registered) return table;
  // A graph's connections can have a provider of the user's own under a kind's name, which never replaces that kind.
  const isWholeProfile = "command" in table && !keysOf(registered.kind.options).includes("command");
  return table.kind === name || (table.kind === "profile" && !isWholeProfile) ? { ...table, kind: name } : undefined;
}

export const installedAgent = ({ registry, env }: Engine): string | undefined =>
  AGENTS.find((name) => {
    const found = registry.runners.get(name);
    return found && !missingProgram(found.kind.programs ?? [], env);
  });

function refuseForNoAgent({ registry }: Engine): never {
  const known = AGENTS.filter((name) => registry.runners.has(name)).join(", ");
  throw new Refusal(
    `no agent was found on PATH (looked for ${known}). Install one, or name any command with --agent-cmd.`,
  );
}
