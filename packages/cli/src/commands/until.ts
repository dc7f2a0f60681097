import { Refusal, showCommand } from "@bounded-loops/core";
import { type Engine, rememberAccess, type UntilRequest, untilJob } from "@bounded-loops/core/internal/prepare";
import { isNeedsFlag, type NeedsFlag, prepareRun } from "@bounded-loops/core/internal/runs";
import { readTextFile, TASK_BYTES } from "@bounded-loops/core/internal/system";
import type { ExitCode } from "../exit.ts";
import { parseGateFlag, refuseTaskAsGate, refuseUnquoted } from "../gate-flag.ts";
import { launch } from "../launch.ts";
import { placementOf } from "../placement.ts";
import { engineFor } from "../plugins.ts";
import { type RunFlags, requestFrom } from "../run-flags.ts";
import { refuseUnlessEmpty, saveLoop } from "../save.ts";
import { confirm } from "../terminal/preview.ts";
import { logStream, printError, printTo } from "../terminal/print.ts";

export interface UntilFlags extends RunFlags, Omit<UntilRequest, "gates"> {
  gate?: string[];
  taskFile?: string;
  save?: string;
}

export function untilRequestFrom(commands: string[], flags: UntilFlags): UntilRequest {
  refuseUnquoted(commands, "bl until");
  refuseTaskAsGate(commands);
  const task = flags.taskFile === undefined ? flags.task : readTextFile(flags.taskFile, TASK_BYTES);
  if (task?.trim() === "") throw new Refusal("the task is empty");
  return { ...flags, task, gates: [...commands, ...(flags.gate ?? []).map(parseGateFlag)] };
}

export async function until(commands: string[], flags: UntilFlags): Promise<ExitCode> {
  const request = untilRequestFrom(commands, flags);
  if (flags.save !== undefined) refuseUnlessEmpty(flags.save);

  const { engine, temporal } = await placementOf(await engineFor(flags), flags);
  const job = untilJob(engine, request);
  const prepared = await prepareRun(engine, job, { ...requestFrom(flags), control: flags.control });
  function onAgreed() {
    if (flags.save === undefined) return;
    saveLoop(flags.save, job, request, flags, prepared.settings.runner.spec);
    const known = (flags.knownFailure ?? []).flatMap((pattern) => ["--known-failure", pattern]);
    const saved = known.length > 0 ? "Saved, without the known failures" : "Saved";
    printTo(logStream(flags), `${saved}. To repeat this loop: ${showCommand(["bl", "run", flags.save, ...known])}`);
  }
  try {
    return await launch("until", prepared, flags, { temporal, onAgreed });
  } catch (error) {
    if (isNeedsFlag(error) && (await offerToRemember(engine, error, flags)))
      return until(commands, { ...flags, save: undefined });
    throw error;
  }
}

// Offers to keep the flags that a control run asked for, so that the answer is given once.

/** Whether the person agreed, and the run can start again. Nobody is asked without a terminal, or under --yes. */
async function offerToRemember(
  engine: Engine,
  { message, needs }: NeedsFlag,
  flags: { yes?: boolean; json?: boolean },
): Promise<boolean> {
  const givesAccess = needs.gate_network || needs.env?.length || needs.share?.length;
  const save =
    givesAccess && process.stdin.isTTY && !flags.yes && !flags.json && (await rememberAccess(engine.project, needs));
  if (!save) return false;
  printError(message);
  if (!(await confirm("Add that to [defaults] in .bounded-loops/config.toml, trust this project, and start again?")))
    return false;
  printTo(process.stderr, `Saved in ${await save()}`, "");
  return true;
}
