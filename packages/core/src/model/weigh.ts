import { shortfall } from "./shortfall.ts";
import { namesOf } from "./test-names.ts";
import type { RecordedCount, RecordedVerdict, TestCount, Verdict } from "./verdict.ts";

/** How many names of each kind a record keeps. */
const NAMES_KEPT = 200;

/**
 * For a run of the worker's own version of the tests, once the old ones have been judged in their old form. `additions`
 * may bring skipped tests of their own, and `changes` may also remove tests, since a person will see them.
 */
export type Leniency = "additions" | "changes";

/**
 * Turns a pass into a fail unless its counts show that the tests ran. `baseline` is the counts of lap 0, and empty at
 * lap 0 itself. The verdict that comes back is the one to record: its lists of names are cut down.
 */
export function weighEvidence(verdict: Verdict, baseline: readonly TestCount[], leniency?: Leniency): Verdict {
  const recorded = forTheRecord(verdict);
  if (recorded.status !== "pass") return recorded;

  const counts = (verdict.counts ?? []).map((count) => ({ ...count, names: namesOf(count) }));
  const findings = [...new Set([...baseline, ...counts].map(({ source }) => source))].flatMap((source) => {
    const from = (count: TestCount) => count.source === source;
    const found = shortfall(counts.find(from), baseline.find(from), leniency);
    return found ? [{ source, ...found }] : [];
  });
  if (findings.length === 0) return recorded;
  const { checked: _, ...evidence } = recorded;
  return {
    ...evidence,
    status: "fail",
    summary: findings.map(({ source, cause }) => `${source}: ${cause}`).join("; "),
    findings: findings.map(({ source, kind, cause, fix }) => ({
      id: `${kind}:${source}`,
      message: `${source}: ${cause}. ${fix}`,
    })),
  };
}

/** The verdict without its lists of tests, and with the first names of those that did not pass. */
export const forTheRecord = (verdict: Verdict): RecordedVerdict => ({
  ...verdict,
  counts: verdict.counts?.map(recordedCount),
});

function recordedCount(count: TestCount): RecordedCount {
  const { tests: _tests, unlisted_passes: _unlisted, unloaded: _unloaded, ...rest } = count;
  const numbers = { ...rest, partial: rest.partial && true };
  const names = namesOf(count);
  if (!names) return numbers;
  const cut = (all: string[]) => all.slice(0, NAMES_KEPT);
  return {
    ...numbers,
    names: { failed: cut(names.failed), skipped: cut(names.skipped), unloaded: cut(names.unloaded) },
  };
}
