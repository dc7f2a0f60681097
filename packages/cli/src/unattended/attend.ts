// What surrounds the driving of any run: keeping the machine awake, handing over under --detach, and the result.
import { type AnyRun, noteInLog } from "@bounded-loops/core/internal/ledger";
import type { Event, GraphEvent } from "@bounded-loops/core/internal/model";
import { summarizeAny } from "@bounded-loops/core/internal/runs";
import { messageOf } from "@bounded-loops/core/internal/system";
import type { ExitCode } from "../exit.ts";
import { printWarning } from "../terminal/print.ts";
import { EXIT_OF, reportResult } from "../terminal/result.ts";
import { handOver, isDetached } from "./detach.ts";
import { keepAwake } from "./keep-awake.ts";
import { notify } from "./notify.ts";
import type { UnattendedFlags } from "./start.ts";

export interface Attending {
  onEvent(event: Event | GraphEvent, dir: string | undefined): void;
  isUnwatched(): boolean;
}

interface Options {
  isRemote?: boolean;
  /** Further fields of the result's document. */
  more?: object;
}

export async function attend(
  subcommand: string,
  flags: UnattendedFlags,
  { isRemote, more }: Options,
  drive: (attending: Attending) => Promise<AnyRun>,
): Promise<ExitCode> {
  const parent = isDetached && !isRemote ? handOver(subcommand) : undefined;
  const isUnwatched = () => parent?.hasLeft() ?? false;
  const allowSleep = isRemote ? undefined : keepAwake();
  const onEvent: Attending["onEvent"] = (event, dir) => {
    const { type } = event.type === "node.loop" ? event.event : event;
    if (dir) parent?.onEvent(dir, type === "lap.started");
  };
  try {
    const run = await drive({ onEvent, isUnwatched })
      .finally(parent?.end)
      .catch(async (error) => {
        const isRefusal = error instanceof Error && error.name === "Refusal";
        if (flags.notify)
          await notify(flags.notify, { status: isRefusal ? "REFUSED" : "ERROR", reason: messageOf(error) });
        throw error;
      });
    const code = isUnwatched() ? EXIT_OF[summarizeAny(run).status] : reportResult(run, subcommand, flags, more);
    await notifyOfEnding(run, subcommand, flags, more);
    return code;
  } finally {
    allowSleep?.();
  }
}

export async function notifyOfEnding(run: AnyRun, subcommand: string, flags: UnattendedFlags, more?: object) {
  if (!flags.notify || !run.state.ending) return;
  const summary = summarizeAny(run);
  const problem = await notify(flags.notify, { subcommand, ...summary, ...more });
  if (!problem) return;
  printWarning(problem);
  noteInLog(run.dir, summary.laps, problem);
}
