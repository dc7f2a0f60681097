import { Refusal } from "@bounded-loops/core";
import { type ImproveRequest, improveJob, measureOf, withImproveDefaults } from "@bounded-loops/core/internal/prepare";
import { prepareRun } from "@bounded-loops/core/internal/runs";
import { readTextFile, TASK_BYTES } from "@bounded-loops/core/internal/system";
import type { ExitCode } from "../exit.ts";
import { launch } from "../launch.ts";
import { placementOf } from "../placement.ts";
import { engineFor } from "../plugins.ts";
import { retryingWithFlags } from "../remember-flags.ts";
import { type RunFlags, requestFrom } from "../run-flags.ts";
import { chooseChecks } from "./choose-checks.ts";

interface ImproveFlags extends RunFlags, Omit<ImproveRequest, "command" | "better" | "checks"> {
  lower?: boolean;
  higher?: boolean;
  check?: string[];
  taskFile?: string;
}

export async function improve([command = "", ...more]: string[], flags: ImproveFlags): Promise<ExitCode> {
  if (more.length > 0) throw new Refusal(`put the command in quotes: bl improve "${[command, ...more].join(" ")}"`);
  const task = flags.taskFile === undefined ? flags.task : readTextFile(flags.taskFile, TASK_BYTES);
  const better = flags.lower ? "lower" : flags.higher ? "higher" : undefined;
  const local = await engineFor(flags);
  const request = withImproveDefaults(local, { ...flags, command, better, task });
  // A mistake in the flags is reported before any question is asked.
  measureOf(request);
  const checks = await chooseChecks(local, flags);

  return retryingWithFlags(local, flags, async (opened) => {
    const { engine, temporal } = await placementOf(opened, flags);
    const job = improveJob(engine, { ...request, checks });
    const prepared = await prepareRun(engine, job, { ...requestFrom(flags), control: flags.control });
    return launch("improve", prepared, flags, { temporal });
  });
}
