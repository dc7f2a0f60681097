// A loop whose worker is a program of its own has to get to DONE with it.
import path from "node:path";
import type { TrialRequest } from "@bounded-loops/core/internal/engine";
import type { Engine, Job } from "@bounded-loops/core/internal/prepare";
import { prepareRun, startRun } from "@bounded-loops/core/internal/runs";
import { withScratch } from "@bounded-loops/core/internal/workspace";

const OWN_PROGRAMS = ["shell", "module", "python_callable"];

export const hasOwnWorker = ({ runner }: Job): boolean => OWN_PROGRAMS.includes(runner?.spec.kind ?? "");

/** Nobody has agreed to spend anything, so the worker runs with no network, and its record is thrown away. */
export function workerProblems(engine: Engine, job: Job, request: TrialRequest): Promise<string[]> {
  const { bounds, env, gateNetwork, signal } = request;
  return withScratch(engine.project, async (scratch) => {
    const project = { ...engine.project, runsDir: path.join(scratch, "runs") };
    const offline = { bounds, env, gateNetwork, isolation: "required", egress: "allowlist", allowHosts: [] } as const;
    // Hosts that the loop or the user has listed would be added to the run's own, which are none.
    const unlisted = { ...engine, project, env: { ...engine.env, BOUNDED_LOOPS_EGRESS_ALLOWLIST: "," } };
    const prepared = await prepareRun(unlisted, { ...job, egress: undefined, needsApproval: false }, offline);
    const { ending } = (await startRun(prepared, { signal })).state;
    signal?.throwIfAborted();
    return ending?.status === "DONE"
      ? []
      : [`its own worker, with no network, ends in ${ending?.status}: ${ending?.reason}`];
  });
}
