// The workflow's own fold of a run's ledger, and the requests that move the ledger on.
import {
  advance,
  advanceGraph,
  type Event,
  type GraphEvent,
  type GraphState,
  type RunState,
} from "@bounded-loops/core/internal/model";
import type { RunAddress, RunInput, WorkerReport, WorkerRequest, WorkerTask } from "@bounded-loops/fleet";
import { ActivityCancellationType, isCancellation, proxyActivities, rootCause, sleep } from "@temporalio/workflow";

/** A lease on this key revokes all other leases. */
export const WHOLE_RUN = "*";

/** How many requests in a row may fail for one lease key before the run is abandoned. */
const MAX_FAILURES = 5;
/** What a request may take beside its own steps, for fetching and pushing a large repository. */
const SLACK_MS = 3600_000;

interface Dispatch {
  leaseKey: string;
  summary: string;
  queue?: string;
  /** What the time bound leaves for it. */
  withinMs?: number;
}

export class Replica {
  loop: RunState | undefined;
  graph: GraphState | undefined;
  lines = 0;
  /** Set once requests have failed too often. */
  fault: string | undefined;
  readonly #address: RunAddress;
  readonly #heartbeatMs: number;
  readonly #failures = new Map<string, number>();
  #lease = 0;

  constructor({ record, format, heartbeatMs }: RunInput) {
    this.#address = { record, format };
    this.#heartbeatMs = heartbeatMs;
  }

  /**
   * Has a worker carry out a task, and folds what the ledger has gained. Undefined if the worker failed, fell silent
   * or was never started: the task may then have been done in part, and only the ledger can say how far.
   */
  async request(task: WorkerTask, dispatch: Dispatch): Promise<WorkerReport | undefined> {
    const { leaseKey } = dispatch;
    const failures = this.#failures.get(leaseKey) ?? 0;
    try {
      if (failures > 1) await sleep(1000 * 4 ** (failures - 2));
      const report = await this.#ask(task, dispatch);
      for (let page = report; page.hasMore; ) page = await this.#ask({ do: "read" }, { leaseKey, summary: "read on" });
      this.#failures.delete(leaseKey);
      return report;
    } catch (error) {
      if (isCancellation(error)) return undefined;
      this.#failures.set(leaseKey, failures + 1);
      if (failures + 1 >= MAX_FAILURES)
        this.fault = `the workers failed ${MAX_FAILURES} times in a row: ${rootCause(error)}`;
      return undefined;
    }
  }

  async #ask(task: WorkerTask, { leaseKey, summary, queue, withinMs = 0 }: Dispatch): Promise<WorkerReport> {
    const { boundedLoopsOrder } = proxyActivities<{ boundedLoopsOrder(request: WorkerRequest): Promise<WorkerReport> }>(
      {
        taskQueue: queue,
        summary,
        // A second try is a request of its own, decided from the ledger, so our bounds are the only ones.
        retry: { maximumAttempts: 1 },
        heartbeatTimeout: this.#heartbeatMs,
        startToCloseTimeout: Math.ceil(withinMs) + SLACK_MS,
        cancellationType: ActivityCancellationType.WAIT_CANCELLATION_COMPLETED,
      },
    );
    // The time here is the server's, so a later workflow's leases are higher than this one's.
    this.#lease = Math.max(this.#lease + 1, Date.now());
    const seen = this.lines;
    const report = await boundedLoopsOrder({
      ...task,
      ...this.#address,
      seen,
      lease: { seat: leaseKey, number: this.#lease },
    });
    // Requests that run side by side report some of the same events.
    for (const event of report.events.slice(this.lines - seen)) this.#fold(event);
    return report;
  }

  /** The workers have checked each event against its kind of ledger. */
  #fold(event: Event | GraphEvent): void {
    if (this.graph || event.type === "graph.started") this.graph = advanceGraph(this.graph, event as GraphEvent);
    else this.loop = advance(this.loop, event as Event);
    this.lines += 1;
  }
}
