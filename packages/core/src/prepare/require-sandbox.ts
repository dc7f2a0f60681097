// No sandbox, no run: unless the user has said otherwise, or only code that ships with us would run.

import { Isolation } from "../model/plan.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import { validate } from "../system/input/validate.ts";
import { Refusal } from "../system/refusal.ts";
import type { Engine } from "./config/engine.ts";
import type { Job, SettingsRequest } from "./job/job.ts";

export const isolationOf = ({ env }: Engine, asked: Isolation | undefined): Isolation =>
  asked ?? validate(Isolation, env.BOUNDED_LOOPS_ISOLATION?.toLowerCase() || "auto", () => "BOUNDED_LOOPS_ISOLATION");

/** `sandbox` is what `isolation` resolved to on this machine. */
export async function requireSandbox(engine: Engine, isolation: Isolation, sandbox: Sandbox): Promise<void> {
  // What is sent to Temporal runs on the workers, and each of them asks this of itself.
  if (sandbox.name !== "none" || isolation === "none" || engine.remote === "submitter") return;
  if (isolationOf(engine, undefined) === "none" || (await engine.mayGoUnsandboxed?.(sandbox.why))) return;
  throw new Refusal(
    `nothing runs without a sandbox, and ${sandbox.why}\nTo run with all your own rights instead, add --isolation none, or set BOUNDED_LOOPS_ISOLATION=none.`,
  );
}

/** The kinds of gate that read an input as data. Any other may run it. */
const READERS = ["checker", "jsonschema"];

/** Whether checking this job runs only what a shipped loop holds. */
export function hasShippedGate(job: Job, { build }: Pick<SettingsRequest, "build">): boolean {
  const hasOwnFiles = Object.values(job.package?.inputs ?? {}).some(({ file }) => file);
  return Boolean(job.isShipped) && build === undefined && (!hasOwnFiles || READERS.includes(job.gate.spec.kind));
}
