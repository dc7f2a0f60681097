import type { LogEntry } from "../../model/log.ts";
import type { Environment } from "../../system/environment.ts";
import { orUndefined } from "../../system/errors.ts";
import type { Journal } from "../ledger.ts";
import { appendToLog } from "./files.ts";
import { type LogSection, openSection } from "./section.ts";

/** Where one loop writes its part of the run's log. */
export interface RunLog {
  /** In a race, `candidate` is the current one unless it is given. */
  open(lap: number, by: LogEntry["by"], candidate?: number): LogSection;
  /** Writes a line of the engine's own. */
  note(lap: number, text: string, candidate?: number): void;
}

export function openRunLog(
  env: Environment,
  journal: Pick<Journal, "dir" | "node"> & Partial<Pick<Journal, "state">>,
  onLog?: (entry: LogEntry) => void,
): RunLog {
  const open: RunLog["open"] = (lap, own, candidate = lap > 0 ? journal.state?.race?.current : undefined) =>
    openSection(env, (text, by) => {
      const entry = { ts: new Date().toISOString(), node: journal.node, lap, candidate, by: by ?? own, text };
      // A log that cannot be written must not end a run. A full disk also fails the ledger, which reports it.
      orUndefined(() => appendToLog(journal.dir, entry));
      orUndefined(() => onLog?.(entry));
    });
  return {
    open,
    note(lap, text, candidate) {
      const section = open(lap, "bl", candidate);
      section.write(text);
      section.close();
    },
  };
}

/** Adds a line of the engine's own to the log of a run that has ended. */
export const noteInLog = (dir: string, lap: number, text: string): void => openRunLog({}, { dir }).note(lap, text);
