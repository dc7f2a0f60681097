// The workflow's own fold of a run's ledger, and the orders that move the ledger on.
import {
  advance,
  advanceGraph,
  type Event,
  type GraphEvent,
  type GraphState,
  type RunState,
} from "@bounded-loops/core/internal/model";
import type { Address, Order, Report, RunInput, Task } from "@bounded-loops/fleet";
import { ActivityCancellationType, isCancellation, proxyActivities, rootCause, sleep } from "@temporalio/workflow";

/** Taking this seat takes every other one away. */
export const WHOLE_RUN = "*";

/** How many orders in a row may fail for one seat before the run is given up. */
const MOST_FAILURES = 5;
/** What an order may take beside its own steps, for fetching and pushing a large repository. */
const SLACK_MS = 3600_000;

interface Dispatch {
  seat: string;
  summary: string;
  queue?: string;
  /** What the time bound leaves for it. */
  withinMs?: number;
}

export class Replica {
  loop: RunState | undefined;
  graph: GraphState | undefined;
  lines = 0;
  /** Set once orders have failed too often. */
  fault: string | undefined;
  readonly #address: Address;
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
  async order(task: Task, dispatch: Dispatch): Promise<Report | undefined> {
    const { seat } = dispatch;
    const failures = this.#failures.get(seat) ?? 0;
    try {
      if (failures > 1) await sleep(1000 * 4 ** (failures - 2));
      const report = await this.#ask(task, dispatch);
      for (let page = report; page.hasMore; ) page = await this.#ask({ do: "read" }, { seat, summary: "read on" });
      this.#failures.delete(seat);
      return report;
    } catch (error) {
      if (isCancellation(error)) return undefined;
      this.#failures.set(seat, failures + 1);
      if (failures + 1 >= MOST_FAILURES)
        this.fault = `the workers failed ${MOST_FAILURES} times in a row: ${rootCause(error)}`;
      return undefined;
    }
  }

  async #ask(task: Task, { seat, summary, queue, withinMs = 0 }: Dispatch): Promise<Report> {
    const { boundedLoopsOrder } = proxyActivities<{ boundedLoopsOrder(order: Order): Promise<Report> }>({
      taskQueue: queue,
      summary,
      // A second try is an order of its own, decided from the ledger, so our bounds are the only ones.
      retry: { maximumAttempts: 1 },
      heartbeatTimeout: this.#heartbeatMs,
      startToCloseTimeout: Math.ceil(withinMs) + SLACK_MS,
      cancellationType: ActivityCancellationType.WAIT_CANCELLATION_COMPLETED,
    });
    // The time here is the server's, so a later workflow's leases are higher than this one's.
    this.#lease = Math.max(this.#lease + 1, Date.now());
    const seen = this.lines;
    const report = await boundedLoopsOrder({ ...task, ...this.#address, seen, lease: { seat, number: this.#lease } });
    // Orders that run side by side report some of the same events.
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
