// What passes between a workflow, its workers and the person who submitted it. Temporal keeps all of it in history,
// so it holds no file, no prompt, no output and no address. Its keys, such as `letters` and `seat`, cannot be renamed.
import type { Event, GraphEvent } from "@bounded-loops/core/internal/model";
import type { SchedulerCommand } from "@bounded-loops/graph";
import type { FleetState } from "../fleet/schedule.ts";
import type { WorkflowMessage } from "./request.ts";

export type { WorkflowMessage };

/** Which run, on the git remote that the workers were given. */
export interface RunAddress {
  record: string;
  format: "sha1" | "sha256";
}

export type WorkerTask =
  | { do: "read" }
  | { do: "tell"; letters: WorkflowMessage[] }
  /** `waitedMs` has passed in the workflow, and counts against the time bound. */
  | { do: "lap"; waitedMs: number }
  | { do: "node"; node: string }
  | { do: "record"; command: Exclude<SchedulerCommand, { do: "wait" }> };

export type WorkerRequest = WorkerTask &
  RunAddress & {
    lease: { seat: string; number: number };
    /** How many events the workflow has. */
    seen: number;
  };

export interface WorkerReport {
  /** The events after `seen`, stripped of prompts, output and paths. */
  events: (Event | GraphEvent)[];
  /** Set if there are further events, which would not fit. */
  hasMore: boolean;
  /** Set if a node has done a lap, and has more to do. */
  isBetweenLaps: boolean;
}

export interface RunInput extends RunAddress {
  heartbeatMs: number;
  letters: WorkflowMessage[];
}

export interface FleetInput {
  heartbeatMs: number;
  /** In the order of the state's members. */
  runs: RunAddress[];
  state: FleetState;
}

/** Carries out a request. `stopped` asks for an orderly ending; `lost` says that the request is no longer this worker's. */
export type Perform = (
  request: WorkerRequest,
  signals: { stopped: AbortSignal; lost: AbortSignal },
) => Promise<WorkerReport>;

/** A Temporal namespace, as a submitter uses it. */
export interface Cluster {
  address: string;
  namespace: string;
  /** Hands a run's workflow a message, and starts that workflow if it is not running. */
  send(queue: string, input: RunInput, message: WorkflowMessage): Promise<void>;
  /** Returns false if the workflow is not running. */
  signal(workflow: string, message: WorkflowMessage): Promise<boolean>;
  startFleet(queue: string, workflow: string, input: FleetInput): Promise<void>;
  isOpen(workflow: string): Promise<boolean>;
  /** Resolves once a workflow has closed: to why, unless it completed. It outlasts an outage of the server. */
  closing(workflow: string): Promise<string | undefined>;
  /** The places of a fleet's runs that are going on or still due. Undefined if no worker answers. */
  unsettled(workflow: string): Promise<number[] | undefined>;
  hasWorkers(queue: string): Promise<boolean>;
}

/** What `@bounded-loops/temporal` offers the command line of the same version. */
export interface TemporalModule {
  /** Where its settings lead. Nothing is contacted. */
  target(): Pick<Cluster, "address" | "namespace">;
  connect(): Promise<Cluster>;
  /** Files that hold this machine's credentials for Temporal. */
  secretFiles(): string[];
  /** Serves a queue until `signal` aborts and the laps in progress have ended. */
  serve(options: {
    queue: string;
    jobs: number;
    perform: Perform;
    signal: AbortSignal;
    onReady(cluster: Pick<Cluster, "address" | "namespace">): void;
  }): Promise<void>;
}
