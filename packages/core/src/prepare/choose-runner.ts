import { type KindRequest, missingProgram } from "../plugin/registry.ts";
import { showPath, suggest } from "../system/input/validate.ts";
import { Refusal } from "../system/refusal.ts";
import type { Engine } from "./config/engine.ts";
import type { SettingsRequest } from "./job/job.ts";

/** The agents to look for, in this order, when no runner is named. */
const AGENTS = ["claude-code", "codex", "gemini", "opencode", "hermes"];

const FLAGS: Record<string, string> = { kind: "--runner", agent_cmd: "--agent-cmd", model: "--model" };

/** The runner that was asked for, else the loop's own, else the config's, else an installed agent. */
export function chooseRunner(
  engine: Engine,
  own: KindRequest | undefined,
  { runner, agentCmd, model }: SettingsRequest,
): KindRequest {
  const { registry, config, untrusted } = engine;
  const takesCommand = own && "agent_cmd" in own.spec && own.spec.kind !== "stub";
  const name =
    runner ??
    (agentCmd === undefined || takesCommand ? own?.spec.kind : "shell") ??
    config.runner ??
    installedAgent(engine);
  const preset = Object.hasOwn(config.runners, name) && !registry.runners.has(name) ? config.runners[name] : undefined;
  const mayBeUntrusted =
    untrusted?.keys.includes(`runners.${name}`) || (!preset && untrusted?.keys.includes("plugins"));
  if (untrusted && mayBeUntrusted && !registry.runners.has(name))
    throw new Refusal(`the runner ${name} cannot be used. ${untrusted.note}`);
  if (!preset && !registry.runners.has(name) && name !== own?.spec.kind) {
    throw new Refusal(
      `there is no runner named ${name}. ${suggest(name, [...registry.runners.keys(), ...Object.keys(config.runners)])}`,
    );
  }

  const isOwn = name === own?.spec.kind;
  // A model chosen for one agent means nothing to another.
  const inherited = { ...own?.spec, ...(isOwn ? {} : { model: undefined }) };
  const flags = Object.fromEntries(
    Object.entries({ agent_cmd: agentCmd, model }).filter(([, value]) => value !== undefined),
  );
  const tolerated = isOwn ? (own?.tolerated ?? []) : Object.keys(inherited);
  return {
    spec: { ...inherited, kind: name, ...preset, ...flags },
    tolerated: tolerated.filter((key) => !(key in flags) && !(preset && key in preset)),
    where(keys) {
      const key = String(keys[0]);
      if (preset && key in preset && !(key in flags)) return `config.toml: ${showPath(["runners", name, ...keys])}`;
      if (own && isOwn && !(key in flags)) return own.where(keys);
      return `runner ${name}: ${FLAGS[key] ?? showPath(keys)}`;
    },
  };
}

function installedAgent({ registry, env }: Engine): string {
  const installed = AGENTS.find((name) => {
    const found = registry.runners.get(name);
    return found && !missingProgram(found.kind.programs ?? [], env);
  });
  if (installed) return installed;
  const known = AGENTS.filter((name) => registry.runners.has(name)).join(", ");
  throw new Refusal(
    `no agent was found on PATH (looked for ${known}). Install one, or name any command with --agent-cmd.`,
  );
}
