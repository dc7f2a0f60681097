import { Refusal } from "@bounded-loops/core";
import { packageJob, readLoopPackage } from "@bounded-loops/core/internal/prepare";
import { prepareRun } from "@bounded-loops/core/internal/runs";
import { findLoop } from "../catalog.ts";
import type { ExitCode } from "../exit.ts";
import { launch } from "../launch.ts";
import { placementOf } from "../placement.ts";
import { engineFor } from "../plugins.ts";
import { type RunFlags, requestFrom } from "../run-flags.ts";
import { resume } from "./resume.ts";

interface PackageFlags extends RunFlags {
  input?: Record<string, string>;
  set?: Record<string, string>;
  gateOverride?: string;
  resume?: boolean;
}

export async function run(loop: string, flags: PackageFlags): Promise<ExitCode> {
  if (flags.resume) {
    if (flags.runId === undefined) throw new Refusal("--resume needs --run-id, to say which run");
    if (flags.input || flags.set || flags.gateOverride)
      throw new Refusal(
        "a run's settings, inputs and gate are fixed when it starts, so they cannot be given with --resume",
      );
    return resume(flags.runId, flags);
  }
  const { engine, temporal } = await placementOf(await engineFor(flags), flags);
  const job = packageJob(engine, readLoopPackage(findLoop(engine.project, loop)), {
    inputs: flags.input,
    set: flags.set,
    gateOverride: flags.gateOverride,
  });
  return launch("run", await prepareRun(engine, job, requestFrom(flags)), flags, { temporal });
}
