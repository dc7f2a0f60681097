// Offers to keep the flags that a control run asked for, so that the answer is given once.
import { type Engine, rememberAccess } from "@bounded-loops/core/internal/prepare";
import type { NeedsFlag } from "@bounded-loops/core/internal/runs";
import { confirm } from "./terminal/preview.ts";
import { printError, printTo } from "./terminal/print.ts";

/** Whether the person agreed, and the run can start again. Nobody is asked without a terminal, or under --yes. */
export async function offerToRemember(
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
