// The workers of a run: the first, its fallbacks, and how many work at once. Each is resolved as if it were the only
// one, so it gets its own hosts and variables, and is held to the same caps and contract.

import { isDeepStrictEqual } from "node:util";
import { RaceSize, type Settings } from "../model/plan.ts";
import type { Host } from "../plugin/contract.ts";
import type { KindRequest } from "../plugin/registry.ts";
import { validate } from "../system/input/validate.ts";
import { Refusal } from "../system/refusal.ts";
import { chooseRunner } from "./choose-runner.ts";
import type { Engine } from "./config/engine.ts";
import { askedOfAgent } from "./customizations.ts";
import type { SettingsRequest } from "./job/job.ts";
import { type RequestedSettings, type Resolved, resolveSettings } from "./settings.ts";

const MOST_FALLBACKS = 15;

/** What differs from the first worker's request. `name` is for messages. */
export type FallbackRequest = Pick<RequestedSettings, "runner"> & Partial<RequestedSettings> & { name: string };

export interface ResolvedWorkers extends Resolved {
  fallbacks: Resolved[];
}

/** Reads each `RUNNER[:MODEL]`. A model's name may have colons of its own. */
export function chooseFallbacks(engine: Engine, first: KindRequest, request: SettingsRequest): FallbackRequest[] {
  const names = (request.fallbacks ?? []).map((typed) => typed.trim());
  if (names.length === 1 && names[0]?.toLowerCase() === "none") return [];
  if (names.length > MOST_FALLBACKS) throw new Refusal(`--fallback: name at most ${MOST_FALLBACKS}`);
  return names.map((name) => {
    const [, runner, model] = /^([^:\s,]+)\s*(?::\s*(\S.*))?$/.exec(name) ?? [];
    if (!runner)
      throw new Refusal(
        `--fallback takes one RUNNER or RUNNER:MODEL, such as codex or claude-code:opus; got "${name}". Repeat it to name more.`,
      );
    // The options that were typed are for one kind of runner, whichever model it has.
    const { agentCmd, runnerOptions } = runner === first.spec.kind ? request : ({} as SettingsRequest);
    try {
      return { name, runner: chooseRunner(engine, undefined, { runner, model, agentCmd, runnerOptions }) };
    } catch (error) {
      throw about(name, error);
    }
  });
}

export async function resolveWorkers(
  engine: Engine,
  requested: RequestedSettings,
  others: { fallbacks: FallbackRequest[]; race: number | undefined },
  host: Omit<Host, "gate" | "env">,
): Promise<ResolvedWorkers> {
  const first = await resolveSettings(engine, requested, host);
  const size = validate(RaceSize, others.race ?? 1, () => "--race");
  const fallbacks: Resolved[] = [];
  for (const { name, ...own } of others.fallbacks) {
    // An MCP server or sub-agents that were asked for go to each agent that has them.
    const agent = { agentDefaults: askedOfAgent(requested.agent) };
    const shared = { ...requested, agent, sandbox: first.sandbox, isShipped: false };
    const resolved = await resolveSettings(engine, { ...shared, ...own }, host).catch((error) =>
      Promise.reject(about(name, error)),
    );
    const { spec, demonstration } = resolved.settings.runner;
    if (demonstration) throw new Refusal(`--fallback ${name}: it replays recorded work. Name an agent.`);
    // A default list may name the worker that a flag has just put first.
    if (![first, ...fallbacks].some(({ settings }) => isDeepStrictEqual(settings.runner.spec, spec)))
      fallbacks.push(resolved);
  }
  const recorded = fallbacks.map(({ settings: { runner, egress, agent } }) => ({ runner, egress, agent }));
  const settings: Settings = {
    ...first.settings,
    fallbacks: recorded.length > 0 ? recorded : undefined,
    race: size > 1 ? size : undefined,
  };
  return { ...first, settings, fallbacks };
}

const about = (name: string, error: unknown) =>
  error instanceof Refusal ? new Refusal(`--fallback ${name}: ${error.message}`) : error;
