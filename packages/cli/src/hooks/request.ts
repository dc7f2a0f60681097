// What `bl hook arm` asks for. The command validates it, and the hook applies it.
import path from "node:path";
import { Refusal } from "@bounded-loops/core";
import { type Engine, type Job, untilJob } from "@bounded-loops/core/internal/prepare";
import { parseGateFlag, refuseUnquoted } from "../gate-flag.ts";
import { engineFor } from "../plugins.ts";
import type { ArmFlags } from "../program/hook-commands.ts";
import type { Armed } from "./armed.ts";
import { refuseUntrusted, rootOf } from "./trust.ts";

/** The plugins give their hooks a minute more than this. */
export const MAX_GATE_S = 600;
/** Claude Code lets the ninth stop in a row through, so a higher cap could not be kept. */
const MAX_BLOCKS = 8;

export interface ArmRequest extends Pick<Armed, "root" | "cwd" | "request" | "maxBlocks"> {
  engine: Engine;
  job: Job;
}

export async function readRequest(from: string, commands: string[], flags: ArmFlags): Promise<ArmRequest> {
  const { dir = ".", maxBlocks = 5, gateTimeout, gateNetwork, env, build, isolation, scope, forbid, allow } = flags;
  const gates = [...commands, ...(flags.gate ?? []).map(parseGateFlag)];
  if (gates.length === 0) throw new Refusal('name a gate, as in: bl hook arm "npm test"');
  refuseUnquoted(commands, "bl hook arm");
  if (maxBlocks < 1 || maxBlocks > MAX_BLOCKS)
    throw new Refusal(`--max-blocks must be from 1 to ${MAX_BLOCKS}, got ${maxBlocks}. For more, use bl until.`);
  if (gateTimeout !== undefined && gateTimeout > MAX_GATE_S)
    throw new Refusal("a hook has 10 minutes for the gate. For a slower one, use bl until.");

  const cwd = path.resolve(from, dir);
  const root = rootOf(cwd);
  refuseUntrusted(root);
  const engine = await engineFor({ workspace: root, cwd });
  const job = untilJob(engine, { gates, scope, forbid, allow });
  const request = {
    bounds: { gate_timeout_s: gateTimeout },
    gateNetwork,
    env,
    build,
    isolation,
    knownFailures: flags.knownFailure,
  };
  return { root, cwd, engine, job, request, maxBlocks };
}
