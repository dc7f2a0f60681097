import type { LogEntry } from "../../model/log.ts";
import type { Environment } from "../../system/environment.ts";
import { orUndefined } from "../../system/errors.ts";
import type { Journal } from "../ledger.ts";
import { appendToLog } from "./files.ts";
import { type LogSection, openSection } from "./section.ts";

/** Where one loop writes its part of the run's log. */
export interface RunLog {
  open(lap: number, by: LogEntry["by"]): LogSection;
  /** Writes a line of the engine's own. */
  note(lap: number, text: string): void;
}

export function openRunLog(
  env: Environment,
  journal: Pick<Journal, "dir" | "node">,
  onLog?: (entry: LogEntry) => void,
): RunLog {
  const open: RunLog["open"] = (lap, own) =>
    openSection(env, (text, by) => {
      const entry = { ts: new Date().toISOString(), node: journal.node, lap, by: by ?? own, text };
      // A log that cannot be written must not end a run. A full disk also fails the ledger, which reports it.
      orUndefined(() => appendToLog(journal.dir, entry));
      orUndefined(() => onLog?.(entry));
    });
  return {
    open,
    note(lap, text) {
      const section = open(lap, "bl");
      section.write(text);
      section.close();
    },
  };
}

/** Adds a line of the engine's own to the log of a run that has ended. */
export const noteInLog = (dir: string, lap: number, text: string): void => openRunLog({}, { dir }).note(lap, text);
