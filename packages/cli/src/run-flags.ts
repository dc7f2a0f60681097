// The flags that several commands share, and what each asks of the engine.

import type { TrialRequest } from "@bounded-loops/core/internal/engine";
import type { SettingsRequest } from "@bounded-loops/core/internal/prepare";
import { interruption } from "./interruption.ts";
import type { CommonOptions } from "./locate.ts";
import type { EngineFlags } from "./placement.ts";
import { consent } from "./terminal/preview.ts";

export interface GateFlags extends CommonOptions {
  gateTimeout?: number;
  maxMemory?: number;
  maxScratch?: number;
  gateNetwork?: boolean;
  env?: string[];
  share?: string[];
  build?: string;
  knownFailure?: string[];
  isolation?: SettingsRequest["isolation"];
  yes?: boolean;
}

export interface RunFlags extends GateFlags, EngineFlags {
  runner?: string;
  agentCmd?: string;
  model?: string;
  runnerOption?: Record<string, string>;
  fallback?: string[];
  race?: number;
  mcp?: string[];
  subAgents?: boolean;
  bareAgent?: boolean;
  egress?: SettingsRequest["egress"];
  allowHost?: string[];
  maxIterations?: number;
  maxWallclock?: number;
  maxTokens?: number;
  maxCostUsd?: number | "none";
  stallWindow?: number;
  turnTimeout?: number;
  /** False under --no-notify. */
  notify?: string | false;
  runId?: string;
  redact?: true | "off" | "paths" | "strict";
  keepWorkspace?: boolean;
  /** False under --no-control. Only `until` and `resume` have the flag. */
  control?: boolean;
}

export function requestFrom(flags: RunFlags): SettingsRequest & { runId?: string; redact: boolean } {
  const { runner, agentCmd, model, isolation, gateNetwork, env, share, build, runId } = flags;
  const bounds = {
    max_iterations: flags.maxIterations,
    max_wallclock_s: flags.maxWallclock,
    max_tokens: flags.maxTokens,
    max_cost_usd: flags.maxCostUsd === "none" ? null : flags.maxCostUsd,
    max_memory_bytes: flags.maxMemory,
    max_scratch_bytes: flags.maxScratch,
    gate_timeout_s: flags.gateTimeout,
    turn_timeout_s: flags.turnTimeout,
    no_progress_window: flags.stallWindow,
  };
  return {
    runner,
    agentCmd,
    model,
    runnerOptions: flags.runnerOption,
    fallbacks: flags.fallback,
    race: flags.race,
    mcp: flags.mcp,
    subAgents: flags.subAgents,
    bareAgent: flags.bareAgent,
    isolation,
    gateNetwork,
    egress: flags.egress,
    allowHosts: flags.allowHost,
    env,
    share,
    build,
    knownFailures: flags.knownFailure,
    runId,
    bounds,
    redact: (flags.redact ?? "off") !== "off",
  };
}

export const trialRequestFrom = (flags: GateFlags): TrialRequest => ({
  ...requestFrom(flags),
  signal: interruption(),
  review: (preview) => consent(`About to pay for a review of ${preview.name}`, preview, flags),
  confirmSetup: setupConsent(flags),
});

/** One command may try a loop many times, and several loops at once. Each setup is confirmed once, one at a time. */
function setupConsent(flags: GateFlags): TrialRequest["confirmSetup"] {
  const answers = new Map<string, Promise<void>>();
  return (preview) => {
    const key = JSON.stringify([preview.name, preview.setup]);
    const ask = () => consent(`About to run the setup command of ${preview.name}`, preview, flags);
    const answer = answers.get(key) ?? Promise.allSettled(answers.values()).then(ask);
    answers.set(key, answer);
    return answer;
  };
}
