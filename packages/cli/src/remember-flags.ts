// Offers to keep the flags that a control run asked for, so that the answer is given once.
import { type Engine, rememberAccess } from "@bounded-loops/core/internal/prepare";
import { isNeedsFlag, type NeedsFlag } from "@bounded-loops/core/internal/runs";
import type { ExitCode } from "./exit.ts";
import { projectFor } from "./locate.ts";
import { engineFor } from "./plugins.ts";
import type { GateFlags } from "./run-flags.ts";
import { confirm } from "./terminal/preview.ts";
import { printError, printTo } from "./terminal/print.ts";

/** Calls `start` again, with the config read afresh, each time that the person agrees to keep a flag. */
export async function retryingWithFlags(
  engine: Engine,
  flags: GateFlags,
  start: (engine: Engine) => Promise<ExitCode>,
): Promise<ExitCode> {
  try {
    return await start(engine);
  } catch (error) {
    if (isNeedsFlag(error) && (await offerToRemember(error, flags)))
      return retryingWithFlags(await engineFor(flags), flags, start);
    throw error;
  }
}

/** Whether the person agreed, and the run can start again. Nobody is asked without a terminal, or under --yes. */
async function offerToRemember({ message, needs }: NeedsFlag, flags: GateFlags): Promise<boolean> {
  const givesAccess = needs.gate_network || needs.env?.length || needs.share?.length;
  const save =
    givesAccess && process.stdin.isTTY && !flags.yes && !flags.json && (await rememberAccess(projectFor(flags), needs));
  if (!save) return false;
  printError(message);
  if (!(await confirm("Add that to [defaults] in .bounded-loops/config.toml, trust this project, and start again?")))
    return false;
  printTo(process.stderr, `Saved in ${await save()}`, "");
  return true;
}
