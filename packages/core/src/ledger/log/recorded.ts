import type { LogEntry } from "../../model/log.ts";
import { readText } from "../blobs.ts";
import { readAnyRun } from "../read.ts";

/** The output that a ledger keeps of each finished turn and check, for a run that has no log here. */
export function logFromLedger(runDir: string): LogEntry[] {
  const entries: LogEntry[] = [];
  readAnyRun(runDir, (outer) => {
    const [event, node] = outer.type === "node.loop" ? [outer.event, outer.node] : [outer];
    if (event.type !== "lap.worked" && event.type !== "lap.judged" && event.type !== "review.ended") return;
    const by = ({ "lap.worked": "worker", "lap.judged": "gate", "review.ended": "reviewer" } as const)[event.type];
    const output = event.output ?? (event.type === "lap.judged" ? event.verdict.output : undefined);
    const text = readText(runDir, output ?? "").trimEnd();
    const candidate = "candidate" in event ? event.candidate : undefined;
    if (text) entries.push({ ts: event.ts, node, lap: event.lap, candidate, by, text });
  });
  return entries;
}
