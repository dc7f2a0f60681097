import { shortfall } from "./shortfall.ts";
import type { TestCount, Verdict } from "./verdict.ts";

/** How many names of each kind a record keeps. */
const NAMES_KEPT = 200;

/**
 * Turns a pass into a fail unless its counts show that the tests ran. `baseline` is the counts of lap 0, and empty at
 * lap 0 itself. The verdict that comes back is the one to record: its lists of names are cut down.
 */
export function weighEvidence(verdict: Verdict, baseline: readonly TestCount[]): Verdict {
  const recorded = verdict.counts ? { ...verdict, counts: verdict.counts.map(forTheRecord) } : verdict;
  if (recorded.status !== "pass") return recorded;

  const counts = verdict.counts ?? [];
  const findings = [...new Set([...baseline, ...counts].map(({ source }) => source))].flatMap((source) => {
    const from = (count: TestCount) => count.source === source;
    const found = shortfall(counts.find(from), baseline.find(from));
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

function forTheRecord(count: TestCount): TestCount {
  if (!count.names) return count;
  const { failed, skipped, unloaded } = count.names;
  const cut = (names: string[]) => names.slice(0, NAMES_KEPT);
  return { ...count, names: { failed: cut(failed), skipped: cut(skipped), unloaded: cut(unloaded) } };
}
