// What an agent keeps of the user's own set-up: what was asked for, what its runner found, and how the preview says it.

import type { Plan, Settings } from "../model/plan.ts";
import { reachable } from "../model/plan.ts";
import type { BaseFiles } from "../model/protection.ts";
import type { Customizing, Runner } from "../plugin/contract.ts";
import { allows } from "../sandbox/egress/hosts.ts";
import { someOf } from "../system/format.ts";
import { suggest } from "../system/input/validate.ts";
import { Refusal } from "../system/refusal.ts";
import { type AgentPlan, agentFiles } from "./agent-files.ts";
import type { Engine } from "./config/engine.ts";
import { hostsOf } from "./egress.ts";
import type { SettingsRequest } from "./job/job.ts";

export type AgentRequest = Pick<SettingsRequest, "mcp" | "subAgents" | "bareAgent" | "agentDefaults">;
export type CustomizedPlan = AgentPlan & Pick<Plan, "reply" | "must_finish">;
type Offer = Customizing & { leftOut: Map<string, string> };

/** The flags, laid over the defaults. */
export function askedOfAgent({ mcp = [], subAgents, bareAgent, agentDefaults = {} }: AgentRequest): Settings["agent"] {
  const isNamed = mcp.length > 0 || subAgents;
  if (bareAgent && isNamed)
    throw new Refusal("--bare-agent leaves out MCP servers and sub-agents. Drop one of the flags.");
  if (bareAgent ?? (agentDefaults.bare && !isNamed)) return { bare: true };
  return {
    mcp: [...new Set([...(agentDefaults.mcp ?? []), ...mcp])],
    sub_agents: subAgents ?? agentDefaults.sub_agents,
  };
}

/** What a worker's runner is offered. A graph's tools and calls to a model are offered nothing. */
export function customizingFor(
  engine: Engine,
  plan: CustomizedPlan,
  base: BaseFiles,
  { mcp = [], sub_agents = false, bare }: Settings["agent"] = {},
): Offer | undefined {
  if (bare || plan.must_finish || plan.reply !== undefined) return undefined;
  return { ...agentFiles(engine, plan, base), mcpServers: mcp, subAgents: sub_agents };
}

/** What the run records. A flag that this runner cannot honour is refused; a default is for the agents that can. */
export function agentSettings(request: AgentRequest, { label, customizations }: Runner): Settings["agent"] {
  const asked = askedOfAgent(request);
  if (asked?.bare) return asked;
  const defined = customizations?.mcpServers.map(({ name }) => name) ?? [];
  const unknown = request.mcp?.find((name) => !defined.includes(name));
  if (unknown !== undefined) {
    const fix = defined.length > 0 ? suggest(unknown, defined) : "It has none that bl can start.";
    throw new Refusal(`--mcp: ${label} has no MCP server named ${unknown}. ${fix}`);
  }
  if (request.subAgents && !customizations?.subAgents)
    throw new Refusal(`bl cannot give ${label} sub-agents and count their spend. Leave out --sub-agents.`);
  const mcp = asked?.mcp?.filter((name) => defined.includes(name)) ?? [];
  const subAgents = Boolean(asked?.sub_agents && customizations?.subAgents);
  return mcp.length > 0 || subAgents ? { mcp, sub_agents: subAgents } : undefined;
}

/** Whoever wrote the repository chose its servers' hosts and variables, so naming a server does not hand those over. */
export function refuseUngrantedServers({ env }: Engine, runner: Runner, settings: Settings): void {
  const hosts = reachable(settings);
  for (const { name, source, wants } of runner.customizations?.mcpServers ?? []) {
    if (!settings.agent?.mcp?.includes(name)) continue;
    const variables = (wants?.env ?? []).filter((each) => env[each] !== undefined && !settings.env.includes(each));
    const closed = hostsOf({ ...runner, needs: wants }).filter((host) => hosts && !allows(hosts, host));
    const flags = [...variables.map((each) => `--env ${each}`), ...closed.map((host) => `--allow-host ${host}`)];
    if (flags.length > 0)
      throw new Refusal(
        `the MCP server ${name} of the project's ${source} needs more. To agree, add ${flags.join(" ")}`,
      );
  }
}

/** The preview's lines. Undefined for a worker that bl does not customize. */
export function describeCustomizations(
  { remote }: Engine,
  { customizations }: Runner,
  { agent }: Settings,
  offer: Offer | undefined,
): string[] | undefined {
  if (agent?.bare) return ["none of its instructions, skills or MCP servers (--bare-agent)"];
  if (!customizations || !offer) return undefined;
  const { instructions, skills, subAgents = [], mcpServers } = customizations;
  const named = mcpServers.filter(({ name }) => agent?.mcp?.includes(name));
  const others = mcpServers.filter((server) => !named.includes(server)).map(({ name }) => name);
  const leftOut = Array.from(offer.leftOut, ([file, why]) => `${file} (${why})`);
  return [
    `instructions: ${someOf(instructions, 8) || "none"}`,
    skills.length > 0 && `skills: ${someOf(skills, 8)}`,
    agent?.sub_agents && `sub-agents: ${someOf(["its own", ...subAgents], 8)}`,
    named.length > 0 &&
      `MCP servers: ${someOf(
        named.map(({ name, source }) => `${name} (${source})`),
        named.length,
      )}`,
    others.length > 0 && `not started: ${someOf(others, 8)} (--mcp NAME starts one)`,
    leftOut.length > 0 && `left out: ${someOf(leftOut)}`,
    remote && "outside the repository, it gets what the machine that takes the lap has",
  ].filter((line) => typeof line === "string");
}
