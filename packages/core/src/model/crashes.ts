import { plural } from "../system/format.ts";
import type { RunState } from "./state.ts";

/** Says so, with the last error, if the worker crashed in every lap that the stall window covers, and got nowhere. */
export function describeCrashes({ laps, settings }: RunState): string | undefined {
  const recent = laps.slice(-settings.bounds.no_progress_window);
  const errors = recent.map(({ work }) =>
    work?.turn.outcome === "finished" && work.turn.crashed ? (work.turn.warning ?? "it gave no error") : undefined,
  );
  if (recent.length === 0 || errors.includes(undefined) || recent.at(-1)?.progressed) return undefined;
  const when = recent.length === 1 ? "its last lap" : `each of the last ${plural(recent.length, "lap")}`;
  return `the worker crashed in ${when}: ${errors.at(-1)?.replace(/^the worker /, "it ")}`;
}
