import { useMemo } from "preact/hooks";
import type { ReportData } from "../protocol.ts";
import { pairKey } from "../view-model/pairs.ts";
import { Brand } from "./parts/brand.tsx";
import { showMoment } from "./parts/time.tsx";
import { RunView } from "./run/run-view.tsx";
import { type RunDataSource, SourceContext } from "./run/source.tsx";

const ABSENT = { problem: "a report holds the whole change only for the end of the run. Each lap shows its own" };

export function ReportPage({ report }: { report: ReportData }) {
  const source = useMemo<RunDataSource>(
    () => ({
      blob: async (blob) => report.blobs[blob] ?? { problem: "it is not in this report" },
      diff: async (pair) => report.diffs[pairKey(pair)] ?? ABSENT,
      checks: async () => report.checks,
    }),
    [report],
  );
  return (
    <SourceContext.Provider value={source}>
      <header class="top">
        <Brand />
        <span class="muted end">Report of {showMoment(report.writtenAt)}</span>
      </header>
      <main>
        <RunView record={report.update} ticks={false} />
      </main>
      <footer class="foot">
        This file is a read-only copy, and proves nothing by itself. <code>bl verify</code> checks the run or its
        receipt.
      </footer>
    </SourceContext.Provider>
  );
}
