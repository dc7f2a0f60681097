// One run, from a start, a resume or a decision to its next ending. It decides with the lap rule and the scheduler
// of the local driver, and holds nothing that the ledger does not, so it can begin again from there at any time.
import { type Ending, type GraphState, nextStep, nodeIn, type RunState } from "@bounded-loops/core/internal/model";
import { type Member, memberOf, type RunInput, type WorkflowMessage } from "@bounded-loops/fleet";
import { nextCommand } from "@bounded-loops/graph";
import { ApplicationFailure, CancellationScope, condition, continueAsNew, workflowInfo } from "@temporalio/workflow";
import { withMessages } from "./messages.ts";
import { Replica, WHOLE_RUN } from "./replica.ts";

/** The lease key of a graph's scheduler. No node has such an id. */
const SCHEDULER = "(scheduler)";

/** A lone loop's result is what its fleet needs to know of it. */
export function run(input: RunInput): Promise<Member | undefined> {
  const session = new Session(input);
  return withMessages(
    (message) => session.take(message),
    () => session.drive(),
  );
}

class Session {
  readonly #input: RunInput;
  readonly #replica: Replica;
  readonly #inbox: WorkflowMessage[];
  /** The laps in progress: those of a graph's nodes, or else the loop's own. */
  readonly #active = new Map<string, CancellationScope>();
  /** Whether the ledger may hold events that the replica lacks. */
  #isBehind = true;
  #hasChanged = false;
  #hasWorked = false;
  #waitedMs = 0;

  constructor(input: RunInput) {
    this.#input = input;
    this.#replica = new Replica(input);
    this.#inbox = [...input.letters];
  }

  take(message: WorkflowMessage): void {
    this.#inbox.push(message);
    this.#hasChanged = true;
    if (message.type === "stop.requested") for (const scope of this.#active.values()) scope.cancel();
  }

  async drive(): Promise<Member | undefined> {
    const replica = this.#replica;
    for (;;) {
      const { loop, graph, fault } = replica;
      this.#hasChanged = false;
      if (fault !== undefined) await this.#giveUp(fault);
      else if (this.#isBehind || this.#inbox.length > 0) await this.#deliver();
      else if ((loop ?? graph)?.ending) return loop && memberOf(loop, replica.lines);
      else if (this.#isLong && this.#active.size === 0)
        await continueAsNew<typeof run>({ ...this.#input, letters: [] });
      else if (this.#isLong) await condition(() => this.#hasChanged);
      else if (graph) await this.#schedule(graph);
      else if (loop) await this.#step(loop);
    }
  }

  /** Time that was waited out is in no ledger until the next lap has begun. */
  get #isLong(): boolean {
    return workflowInfo().continueAsNewSuggested && this.#hasWorked && this.#waitedMs === 0;
  }

  get #leaseKey(): string {
    return this.#active.size > 0 ? SCHEDULER : WHOLE_RUN;
  }

  async #deliver(): Promise<void> {
    const letters = [...this.#inbox];
    this.#isBehind = !(await this.#replica.request(
      { do: "tell", letters },
      { leaseKey: this.#leaseKey, summary: "catch up" },
    ));
    if (!this.#isBehind) this.#inbox.splice(0, letters.length);
  }

  async #record(command: Exclude<ReturnType<typeof nextCommand>, { do: "wait" }>): Promise<boolean> {
    const summary = "node" in command ? `${command.do} ${command.node}` : command.do;
    this.#isBehind = !(await this.#replica.request({ do: "record", command }, { leaseKey: this.#leaseKey, summary }));
    return !this.#isBehind;
  }

  async #step(state: RunState): Promise<void> {
    const waitedMs = this.#waitedMs;
    const beganMs = Date.now();
    const step = nextStep(state, { clockMs: state.clockMs + waitedMs, wallMs: beganMs });
    if (step.do === "wait") {
      await condition(() => this.#hasChanged, step.forMs);
      this.#waitedMs += Date.now() - beganMs;
    } else if (step.do === "end") await this.#record(step);
    else {
      const summary = "lap" in step ? `${step.do} lap ${step.lap}` : step.do;
      const dispatch = { leaseKey: WHOLE_RUN, summary, withinMs: state.settings.bounds.max_wallclock_s * 1000 };
      const lap = this.#hold(WHOLE_RUN, () => this.#replica.request({ do: "lap", waitedMs }, dispatch));
      this.#isBehind = !(await lap);
      this.#waitedMs = 0;
    }
  }

  async #schedule(state: GraphState): Promise<void> {
    const command = nextCommand(state, state.clockMs, new Set(this.#active.keys()));
    if (command.do === "wait") await condition(() => this.#hasChanged);
    else if ((await this.#record(command)) && command.do === "launch")
      void this.#hold(command.node, () => this.#driveNode(state, command.node));
  }

  /** A node keeps its place and its allowance from lap to lap, and from a dead worker to the next. */
  async #driveNode(state: GraphState, id: string): Promise<void> {
    const { queue, max_wallclock_s } = nodeIn(state, id).node;
    const withinMs = 1000 * (state.settings.nodes[id]?.bounds.max_wallclock_s ?? max_wallclock_s) + mergeMs(state);
    const isStopping = () => state.stop !== undefined || this.#inbox.some(({ type }) => type === "stop.requested");
    while (!isStopping() && this.#replica.fault === undefined) {
      const report = await this.#replica.request(
        { do: "node", node: id },
        { leaseKey: id, summary: id, queue, withinMs },
      );
      this.#hasChanged = true;
      if (report && (!report.isBetweenLaps || workflowInfo().continueAsNewSuggested)) return;
    }
    this.#isBehind = true;
  }

  /** Runs laps where a stop can cancel them. */
  async #hold<Result>(leaseKey: string, laps: () => Promise<Result>): Promise<Result> {
    const scope = new CancellationScope();
    this.#active.set(leaseKey, scope);
    try {
      return await scope.run(laps);
    } finally {
      this.#active.delete(leaseKey);
      this.#hasChanged = true;
      this.#hasWorked = true;
    }
  }

  /** Ends the run so that it can be resumed. If not even that can be recorded, the workflow fails. */
  async #giveUp(reason: string): Promise<void> {
    await condition(() => this.#active.size === 0);
    const ending: Ending = { status: "ERROR", cause: "engine", reason };
    if (!(await this.#record({ do: "end", ending }))) throw ApplicationFailure.nonRetryable(reason);
    this.#replica.fault = undefined;
    this.#inbox.length = 0;
  }
}

/** Before its own work, a node may have every other node's gate judge a merged tree, twice. */
const mergeMs = ({ settings }: GraphState) =>
  Object.values(settings.nodes).reduce((sum, { bounds }) => sum + 2000 * bounds.gate_timeout_s, 0);
