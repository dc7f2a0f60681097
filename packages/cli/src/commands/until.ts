import { Refusal, showCommand } from "@bounded-loops/core";
import { type UntilRequest, untilJob } from "@bounded-loops/core/internal/prepare";
import { prepareRun } from "@bounded-loops/core/internal/runs";
import { readTextFile, TASK_BYTES } from "@bounded-loops/core/internal/system";
import type { ExitCode } from "../exit.ts";
import { parseGateFlag, refuseTaskAsGate, refuseUnquoted } from "../gate-flag.ts";
import { launch } from "../launch.ts";
import { placementOf } from "../placement.ts";
import { engineFor } from "../plugins.ts";
import { retryingWithFlags } from "../remember-flags.ts";
import { type RunFlags, requestFrom } from "../run-flags.ts";
import { refuseUnlessEmpty, saveLoop } from "../save.ts";
import { logStream, printTo } from "../terminal/print.ts";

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

  let isSaved = false;
  return retryingWithFlags(await engineFor(flags), flags, async (opened) => {
    const { engine, temporal } = await placementOf(opened, flags);
    const job = untilJob(engine, request);
    const prepared = await prepareRun(engine, job, { ...requestFrom(flags), control: flags.control });
    function onAgreed() {
      if (flags.save === undefined || isSaved) return;
      saveLoop(flags.save, job, request, flags, prepared.settings.runner.spec);
      isSaved = true;
      const known = (flags.knownFailure ?? []).flatMap((pattern) => ["--known-failure", pattern]);
      const workers = (flags.fallback ?? []).flatMap((name) => ["--fallback", name]);
      if (flags.race) workers.push("--race", String(flags.race));
      const saved = known.length > 0 ? "Saved, without the known failures" : "Saved";
      printTo(
        logStream(flags),
        `${saved}. To repeat this loop: ${showCommand(["bl", "run", flags.save, ...known, ...workers])}`,
      );
    }
    return launch("until", prepared, flags, { temporal, onAgreed });
  });
}
