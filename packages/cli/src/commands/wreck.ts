// Shows a loop without its gate. The package's wreck/ folder is a plausible but wrong attempt.
import { Refusal } from "@bounded-loops/core";
import { tryJob } from "@bounded-loops/core/internal/engine";
import { someOf } from "@bounded-loops/core/internal/model";
import { packageJob, readLoopPackage } from "@bounded-loops/core/internal/prepare";
import { overlaid } from "@bounded-loops/core/internal/workspace";
import { findLoop } from "../catalog.ts";
import { EXIT, type ExitCode } from "../exit.ts";
import { engineFor } from "../plugins.ts";
import { type GateFlags, trialRequestFrom } from "../run-flags.ts";
import { logStream, oneLine, printResult, printTo, styled } from "../terminal/print.ts";
import { detailOf } from "../terminal/result.ts";

export async function wreck(loop: string, options: GateFlags): Promise<ExitCode> {
  const engine = await engineFor(options);
  const job = packageJob(engine, readLoopPackage(findLoop(engine.project, loop)));
  const request = { ...trialRequestFrom(options), isPackageOnly: true };
  const { verdict } = await tryJob(engine, job, request, async ({ workspace, judge, snapshot }) => {
    const attempt = overlaid(workspace, "wreck");
    const changed = Array.from(workspace.base.diff(attempt), ({ path }) => path);
    if (changed.length === 0) throw new Refusal(`${job.name} has no wreck/ folder with an attempt in it`);
    printTo(
      logStream(options),
      styled("bold", "Without a gate"),
      `The worker changes ${someOf(changed)} and says: "Done. Everything passes."`,
      "Nothing checks, so that is the result: success, exit 0.",
      "",
    );
    return judge((await snapshot(attempt)).tree, await judge(workspace.base));
  });
  printResult(options, { subcommand: "wreck", loop: job.name, ...verdict }, () => [
    styled("bold", "The same work, with the gate"),
    ...detailOf(verdict, job, 10),
    [
      styled(verdict.status === "pass" ? "green" : "red", `[${verdict.status.toUpperCase()}] `),
      oneLine(verdict.summary),
    ],
  ]);
  // The demonstration succeeds only if the gate rejects the attempt.
  return { fail: EXIT.done, pass: EXIT.failed, error: EXIT.error }[verdict.status];
}
