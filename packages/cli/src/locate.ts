import { Refusal, showCommand } from "@bounded-loops/core";
import { type AnyRun, readAnyRun } from "@bounded-loops/core/internal/ledger";
import { findRunDir, interruptedApply } from "@bounded-loops/core/internal/runs";
import { findProject, type Project, projectRootOf } from "@bounded-loops/core/internal/system";
import { printWarning } from "./terminal/print.ts";

export interface CommonOptions {
  workspace?: string;
  json?: boolean;
}

export const projectFor = ({ workspace }: CommonOptions, from = "."): Project =>
  findProject(from, process.env, workspace);

export const warnOfStale = (why: string): void => printWarning(`this may be out of date: ${why}`);

/** A run, and the project that it belongs to, which for a run given by its folder may not be the current one. */
export function locateRun(
  given: string | undefined,
  options: CommonOptions,
  isApplying = false,
): { run: AnyRun; project: Project } {
  const here = projectFor(options);
  const dir = findRunDir(here, given, warnOfStale);
  const root = projectRootOf(dir);
  const project = root ? projectFor({ workspace: root }) : here;
  const interrupted = !isApplying && interruptedApply(project);
  if (interrupted) printWarning(interrupted);
  return { run: readAnyRun(dir), project };
}

export function refuseGraphFlags({ state }: AnyRun, flags: Record<string, unknown>): void {
  const given = Object.keys(flags).find((name) => flags[name] !== undefined);
  if (given) throw new Refusal(`--${given} is for a graph, and run ${state.id} is a single loop's`);
}

/** No worker of a finished run would ever read the text. */
export function refuseAnswerToDone({ state: { id } }: AnyRun, { answer }: { answer?: string }): void {
  if (answer !== undefined)
    throw new Refusal(
      `run ${id} is DONE. To go on from its result: ${showCommand(["bl", "do", answer, "--from", id])}`,
    );
}
