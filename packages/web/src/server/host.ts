import type { AnyRun } from "@bounded-loops/core/internal/ledger";
import type { Decider } from "@bounded-loops/core/internal/runs";
import * as z from "zod";
import type { Agent, ApplyResult, Library, Shown } from "../protocol.ts";

const typed = z.string().trim().min(1).max(200).optional();

/** As a person would type them after the flags of the same names. The command line reads them. */
export const Flags = z.strictObject({
  runner: typed,
  model: typed,
  "max-iterations": typed,
  "max-wallclock": typed,
  "max-tokens": typed,
  "max-cost-usd": typed,
});
export type Flags = z.infer<typeof Flags>;

export type PreviewRequest =
  | { do: "start"; origin: Library[number]["origin"]; name: string; flags: Flags }
  | { do: "task"; task: string; kind?: "refactor" | "test-first"; check?: string; flags: Flags }
  | { do: "resume"; runDir: string; answer?: string; node?: string; retry?: string; flags: Flags };

interface GivenDecision {
  decision: "approved" | "rejected";
  reason?: string;
}

export interface NodeDecision extends GivenDecision {
  node: string;
  evidence: string;
  /** Of a review: the tasks to leave out. */
  drop?: string[];
}

/** The flags of `bl apply`. */
export interface ApplyRequest {
  branch?: string;
  node?: string;
  unfinished?: boolean;
}

/** A process that has shown its preview and waits. What it starts is what it showed. */
export interface PendingRun {
  shown: Shown;
  /** Resolves to the name of the run once it has begun. The process then no longer needs the monitor. */
  start(): Promise<string>;
  cancel(): void;
}

/** What the monitor needs of the command line that it runs in. */
export interface MonitorHost extends Decider {
  /** A run to serve that need not be among the project's. */
  runDir?: string;
  /** Whether the monitor was started outside the project, where a run's id does not find it. */
  isElsewhere?: boolean;
  agents(): Promise<Agent[]>;
  library(): Library;
  testCommands(): Promise<string[]>;
  hold(request: PreviewRequest): Promise<PendingRun>;
  /** For a run on Temporal, whose ledger only its workers write. */
  remote: {
    stop(run: AnyRun): Promise<void>;
    steer(run: AnyRun, text: string): Promise<void>;
    decide(run: AnyRun, given: GivenDecision): Promise<void>;
  };
  /** Resolves once the decision is recorded, and a review's choice checked. The run goes on in a process of its own. */
  decideNode(runDir: string, given: NodeDecision): Promise<void>;
  /** It may run the gate, and so take as long as that does. */
  apply(runDir: string, request: ApplyRequest): Promise<ApplyResult>;
}
