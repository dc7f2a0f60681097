// Preview, run and result, shared by `until`, `do`, `run` and `resume`.

import type { RunOptions } from "@bounded-loops/core/internal/engine";
import { noteInLog } from "@bounded-loops/core/internal/ledger";
import { type PreparedRun, startRun, summarizeAny } from "@bounded-loops/core/internal/runs";
import type { ExitCode } from "./exit.ts";
import { interruption } from "./interruption.ts";
import { guardFiles } from "./monitor/ask.ts";
import { type Placement, startAt } from "./placement.ts";
import type { RunFlags } from "./run-flags.ts";
import { consent } from "./terminal/preview.ts";
import { logStream, printTo } from "./terminal/print.ts";
import { showProgress } from "./terminal/progress.ts";
import { traced } from "./tracing/traced.ts";
import { attend } from "./unattended/attend.ts";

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
  const refuseIfEdited = guardFiles("draft" in prepared ? [prepared.draft] : []);
  await consent(
    `About to ${subcommand === "resume" ? "resume" : "run"} ${prepared.preview.name}`,
    prepared.preview,
    flags,
  );
  refuseIfEdited();
  options.onAgreed?.();
  if (prepared.preview.plugins.length > 0) (await import("./watchdog.ts")).watchThread(prepared.preview.bounds);
  return attend(subcommand, flags, { isRemote: Boolean(options.temporal) }, async (attending) => {
    const progress = showProgress(stream);
    let kept: string | undefined;
    const onKept = flags.keepWorkspace ? (tree: string) => (kept = tree) : undefined;
    const run = await traced((tracing) => {
      const onEvent: RunOptions["onEvent"] = (event, state, dir) => {
        options.onEvent?.(event, state);
        progress.onEvent?.(event, state);
        tracing?.onEvent(event, state);
        attending.onEvent(event, dir);
      };
      const start = (given: RunOptions) => startRun(prepared, given);
      const given = { ...progress, ...attending, onEvent, signal: interruption(), onKept };
      return startAt(options.temporal, start, given).finally(progress.end);
    });
    if (!kept) return run;
    const where = `The worker's tree is kept in ${kept}`;
    if (attending.isUnwatched()) noteInLog(run.dir, summarizeAny(run).laps, where);
    else printTo(stream, where);
    return run;
  });
}
