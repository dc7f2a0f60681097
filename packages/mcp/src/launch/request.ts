// From the terms that an agent asks for to those that the engine takes.
import { type Engine, refuseWithheld, type TermsRequest } from "@bounded-loops/core/internal";
import type { Terms } from "./order.ts";

export function requestOf(engine: Engine, terms: Terms): TermsRequest {
  refuseWithheld(engine.env, terms.env ?? []);
  const { runner, model, max_iterations, max_wallclock_s, max_tokens, max_cost_usd, gate_timeout_s } = terms;
  return {
    runner,
    model,
    agentCmd: terms.agent_cmd,
    bounds: { max_iterations, max_wallclock_s, max_tokens, max_cost_usd, gate_timeout_s },
    isolation: terms.require_sandbox ? "required" : undefined,
    gateNetwork: terms.gate_network,
    build: terms.build,
    env: terms.env,
  };
}
