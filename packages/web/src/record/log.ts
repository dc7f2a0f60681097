import { endOfLog, isLocked, logFromLedger, readLog } from "@bounded-loops/core/internal/ledger";
import type { LogUpdate } from "../protocol.ts";

const TAIL_BYTES = 200_000;
const TAIL_ENTRIES = 200;

/** What was logged after `from`. Without it, the end of the log. */
export function logSince(runDir: string, from: number | undefined): LogUpdate {
  const end = endOfLog(runDir);
  if (end === 0 && from === undefined && !isLocked(runDir)) {
    const entries = [...logFromLedger(runDir)];
    return { entries: entries.slice(-TAIL_ENTRIES), next: 0, isCut: entries.length > TAIL_ENTRIES };
  }
  const start = Math.max(from ?? 0, end - TAIL_BYTES);
  const { entries, next, hasGap } = readLog(runDir, start);
  return { entries, next, isCut: hasGap || start > (from ?? 0) };
}
