// From the settings that an agent asks for to those that the engine takes.

import { showCommand } from "@bounded-loops/core";
import type { RunState } from "@bounded-loops/core/internal/model";
import { requirePassthrough } from "@bounded-loops/core/internal/plugin";
import type { Engine, SettingsRequest } from "@bounded-loops/core/internal/prepare";
import { Failure } from "../failure.ts";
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
    knownFailures: settings.known_failures,
    env: settings.env,
  };
}

/** A change to a released test needs no approval, so releasing it would accept a proposal in the person's place. */
export function refuseReleaseOfProposals(loops: RunState[], allow: string[] | undefined, command: string): void {
  if (allow?.length && loops.some(({ laps }) => laps.some(({ judgement }) => judgement?.proposals)))
    throw new Failure(
      "RequiresInteractiveApproval",
      `this run has changed old tests, so only the person can release files in it. Ask them to type: ${command} ${showCommand(allow.flatMap((glob) => ["--allow", glob]))}`,
    );
}
