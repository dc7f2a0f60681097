// From the settings that an agent asks for to those that the engine takes.

import { requirePassthrough } from "@bounded-loops/core/internal/plugin";
import type { Engine, SettingsRequest } from "@bounded-loops/core/internal/prepare";
import type { CallSettings } from "./protocol.ts";

export function requestOf(engine: Engine, settings: CallSettings): SettingsRequest {
  requirePassthrough(engine.env, settings.env ?? []);
  const { runner, model, max_iterations, max_wallclock_s, max_tokens, max_cost_usd, gate_timeout_s } = settings;
  return {
    runner,
    model,
    agentCmd: settings.agent_cmd,
    bounds: { max_iterations, max_wallclock_s, max_tokens, max_cost_usd, gate_timeout_s },
    isolation: settings.require_sandbox ? "required" : undefined,
    gateNetwork: settings.gate_network,
    build: settings.build,
    env: settings.env,
  };
}
