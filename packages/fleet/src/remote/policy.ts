// Whether this worker can and may use a run's settings, which were resolved on the submitter's machine.
import { Refusal } from "@bounded-loops/core";
import type { RunState, Settings } from "@bounded-loops/core/internal/model";
import type { Engine } from "@bounded-loops/core/internal/prepare";
import { resolveResume } from "@bounded-loops/core/internal/prepare";
import type { Sandbox } from "@bounded-loops/core/internal/sandbox";
import type { Store } from "@bounded-loops/core/internal/workspace";
import { sandboxesOf } from "@bounded-loops/graph";

/** What whoever started the worker has agreed to. */
export interface WorkerPolicy {
  /** The git remote. */
  url: string;
  /** The variables that a run may have forwarded. */
  env: readonly string[];
  isSandboxRequired: boolean;
}

export function refuseUnlisted({ env }: WorkerPolicy, wanted: readonly string[]): void {
  const withheld = wanted.find((name) => !env.includes(name));
  if (withheld) throw new Refusal(`the run asks for ${withheld}. To hand it over: bl worker --env ${withheld}`);
}

/** A run that was agreed to with a sandbox never goes on without one. */
export function sandboxesUnder(
  engine: Engine,
  policy: WorkerPolicy,
  agreed: Settings[],
): ReturnType<typeof sandboxesOf> {
  const sandboxes = sandboxesOf(engine, "auto");
  return {
    ...sandboxes,
    for(isolation) {
      if (isolation === "none" && policy.isSandboxRequired)
        throw new Refusal("the run has --isolation none, and this worker runs nothing outside a sandbox");
      const wasPromised = agreed.some((settings) => settings.isolation === isolation && settings.sandbox !== "none");
      return sandboxes.for(wasPromised || policy.isSandboxRequired ? "required" : isolation);
    },
  };
}

/** Checks, as a resume does, for the loop's programs, variables and plugins. */
export async function checkCanRun(
  engine: Engine,
  policy: WorkerPolicy,
  store: Store,
  loop: Pick<RunState, "plan" | "settings">,
  sandbox: Sandbox,
): Promise<void> {
  refuseUnlisted(policy, loop.settings.env);
  await resolveResume(engine, store, loop, { sandbox });
}
