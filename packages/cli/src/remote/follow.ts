import { type AnyRun, LedgerTail } from "@bounded-loops/core/internal/ledger";
import { fetchRun, linkOf } from "@bounded-loops/core/internal/runs";
import type { Project } from "@bounded-loops/core/internal/system";
import { type Cluster, followWorkflow } from "@bounded-loops/fleet";
import { printWarning } from "../terminal/print.ts";

export interface Following {
  /** Stops following. The run continues. */
  signal?: AbortSignal;
  /** Called with each new event, and the state after the latest. */
  onEvent?(event: LedgerTail["rows"][number]["event"], state: AnyRun["state"]): void;
  /** Stops following once it is true. */
  until?(run: AnyRun): boolean;
}

/** Keeps a remote run's folder up to date until its workflow has closed. */
export async function followRun(project: Project, cluster: Cluster, seen: AnyRun, options: Following): Promise<AnyRun> {
  const tail = new LedgerTail(seen.dir);
  const enough = new AbortController();
  const signal = AbortSignal.any([enough.signal, ...(options.signal ? [options.signal] : [])]);
  let { lines } = seen.chain;
  let problem: string | undefined;

  const failure = await followWorkflow(cluster, linkOf(project, seen).record, signal, () => {
    const before = problem;
    problem = fetchRun(project, seen.dir);
    if (problem && !before) printWarning(problem);
    const run = tail.read();
    const news = tail.rows.slice(lines);
    lines += news.length;
    for (const { event } of news) options.onEvent?.(event, run.state);
    if (options.until?.(run)) enough.abort();
    return news.length > 0;
  });
  const run = tail.read();
  const { id, ending } = run.state;
  if (failure !== undefined && !ending) throw new Error(`the run's workflow failed: ${failure}. Then: bl resume ${id}`);
  if (problem) throw new Error(`${problem}. Once that is fixed: bl status ${id}`);
  return run;
}
