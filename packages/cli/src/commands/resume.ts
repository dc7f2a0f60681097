import { restoreRecords } from "@bounded-loops/core/internal/engine";
import { isGraph, refuseIfBroken } from "@bounded-loops/core/internal/ledger";
import { isRemote, prepareResume, refuseIdleResume } from "@bounded-loops/core/internal/runs";
import type { ExitCode } from "../exit.ts";
import { launch } from "../launch.ts";
import { locateRun, refuseAnswerToDone, refuseGraphFlags } from "../locate.ts";
import { placementOf } from "../placement.ts";
import { engineFor } from "../plugins.ts";
import { requestFrom } from "../run-flags.ts";
import { reportIfIdle, reportResult } from "../terminal/result.ts";
import type { ResumeFlags } from "./graph/run.ts";

export async function resume(given: string | undefined, flags: ResumeFlags): Promise<ExitCode> {
  const { run, project } = locateRun(given, flags);
  if (isGraph(run)) return (await import("./graph/run.ts")).resume(run, flags);
  const { node, retry, jobs, allowLocal, admitted, inputs, providers, budgetFile } = flags;
  refuseGraphFlags(run, {
    node,
    retry,
    jobs,
    "allow-local": allowLocal,
    admitted,
    inputs,
    providers,
    "budget-file": budgetFile,
  });
  if (refuseIfBroken(run).state.ending?.status === "DONE" && !flags.allow) {
    refuseAnswerToDone(run, flags);
    restoreRecords(project, run);
    return reportResult(run, "resume", flags);
  }
  if (isRemote(run.dir) && !run.state.ending) return (await import("../remote/control.ts")).rejoin(project, run, flags);
  const { engine, temporal } = await placementOf(await engineFor({ ...flags, workspace: project.root }), flags, run);
  const prepared = await prepareResume(engine, run, {
    ...requestFrom(flags),
    answer: flags.answer,
    lastPass: flags.lastPass,
    setup: flags.setup,
    allow: flags.allow,
    control: flags.control,
  });
  if (run.state.ending && !temporal) restoreRecords(project, run);
  const unchanged = reportIfIdle(run, () => refuseIdleResume(prepared), flags);
  if (unchanged !== undefined) return unchanged;
  return launch("resume", prepared, flags, { temporal });
}
