import { restoreRecords } from "../../engine/end-run.ts";
import { readAnyRun } from "../../ledger/read.ts";
import { messageOf } from "../../system/errors.ts";
import type { Project } from "../../system/project.ts";
import { storeOf } from "../../workspace/git/store.ts";
import { isRemote, readLink } from "./link.ts";
import { Retries } from "./retries.ts";
import { SharedRecord } from "./shared-record.ts";

/**
 * Fetches what a remote run has done since its folder was last brought up to date, and signs its receipt if it has
 * ended. Returns why it could not, if it could not: the folder is then as it was, and still worth reading.
 */
export function fetchRun(project: Project, dir: string): string | undefined {
  if (!isRemote(dir)) return undefined;
  try {
    const link = readLink(project, dir);
    let run = readAnyRun(dir);
    if (!link || run.chain.status === "broken") return undefined;
    const record = new SharedRecord(dir, storeOf(run), link);
    // A ledger that was cut short here is left for `bl verify` to find.
    if (run.chain.bytes < record.bytes) return undefined;
    if (run.state.ending?.status !== "DONE" && record.update(new Retries([100]))) run = readAnyRun(dir);
    if (run.state.ending && run.chain.status === "intact" && record.endsWith(run.chain.head))
      restoreRecords(project, run);
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}
