// Preview, run and result, shared by `until`, `run` and `resume`.

import type { RunOptions } from "@bounded-loops/core/internal/engine";
import { type PreparedRun, startRun } from "@bounded-loops/core/internal/runs";
import type { ExitCode } from "./exit.ts";
import { interruption } from "./interruption.ts";
import { type Placement, startAt } from "./placement.ts";
import type { RunFlags } from "./run-flags.ts";
import { consent } from "./terminal/preview.ts";
import { logStream, printTo } from "./terminal/print.ts";
import { showProgress } from "./terminal/progress.ts";
import { reportResult } from "./terminal/result.ts";
import { traced } from "./tracing/traced.ts";

interface LaunchOptions extends Pick<Placement, "temporal">, Pick<RunOptions, "onEvent"> {
  /** Called once the person has agreed, before anything is recorded. */
  onAgreed?(): void;
}

export async function launch(
  subcommand: string,
  prepared: PreparedRun,
  flags: RunFlags,
  options: LaunchOptions,
): Promise<ExitCode> {
  const stream = logStream(flags);
  await consent(
    `About to ${subcommand === "resume" ? "resume" : "run"} ${prepared.preview.name}`,
    prepared.preview,
    flags,
  );
  options.onAgreed?.();
  if (prepared.preview.plugins.length > 0) (await import("./watchdog.ts")).watchThread(prepared.preview.bounds);
  const progress = showProgress(stream);
  let kept: string | undefined;
  const onKept = flags.keepWorkspace ? (tree: string) => (kept = tree) : undefined;
  const run = await traced((tracing) => {
    const onEvent: RunOptions["onEvent"] = (event, state) => {
      options.onEvent?.(event, state);
      progress.onEvent?.(event, state);
      tracing?.onEvent(event, state);
    };
    const start = (given: RunOptions) => startRun(prepared, given);
    return startAt(options.temporal, start, { ...progress, onEvent, signal: interruption(), onKept }).finally(
      progress.end,
    );
  });
  if (kept) printTo(stream, `The worker's tree is kept in ${kept}`);
  return reportResult(run, subcommand, flags);
}
