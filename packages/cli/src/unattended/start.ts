import { Refusal } from "@bounded-loops/core";
import { openConfig } from "@bounded-loops/core/internal/prepare";
import type { ExitCode } from "../exit.ts";
import { type CommonOptions, projectFor } from "../locate.ts";
import { isFromMonitor } from "../monitor/ask.ts";
import type { EngineFlags } from "../placement.ts";
import { isDetached, runDetached } from "./detach.ts";
import { parseNotify } from "./notify.ts";

export interface UnattendedFlags extends CommonOptions, Pick<EngineFlags, "detach" | "engine"> {
  /** False under --no-notify. */
  notify?: string | false;
}

/** Fills in `notify` and `detach` from the config. A project's `notify` is there only if the project is trusted. */
export async function withUnattendedDefaults<Flags extends UnattendedFlags>(flags: Flags): Promise<Flags> {
  const { user, project } = (await openConfig(projectFor(flags))).config.defaults;
  const notify = flags.notify ?? project.notify ?? user.notify;
  if (notify !== undefined && notify !== false) parseNotify(notify);
  return { ...flags, notify, detach: flags.detach ?? (isFromMonitor() ? undefined : (project.detach ?? user.detach)) };
}

/** Runs a command that starts or resumes a run: here, or under --detach in the background. */
export async function mayDetach<Flags extends UnattendedFlags>(
  given: Flags,
  command: (flags: Flags) => Promise<ExitCode>,
): Promise<ExitCode> {
  const flags = await withUnattendedDefaults(given);
  if (flags.engine !== "temporal") return flags.detach && !isDetached ? runDetached(flags) : command(flags);
  if (given.notify && flags.detach)
    throw new Refusal("--notify runs on this machine, so on Temporal it cannot be given with --detach");
  return command(flags);
}
