import type { Journal } from "../ledger/ledger.ts";
import type { RunLog } from "../ledger/log/run-log.ts";
import type { Runner } from "../plugin/contract.ts";
import type { Built } from "../plugin/registry.ts";
import type { SandboxedWorkspace } from "../sandbox/sandboxed-workspace.ts";
import type { Project } from "../system/project.ts";
import type { Judge } from "./judge/judge.ts";
import type { ReviewSetup } from "./review/review.ts";
import type { Conversation } from "./turn/conversation.ts";
import type { Metering } from "./turn/metered-turn.ts";
import type { RunningTurns } from "./turn/running-turns.ts";

/** What one process holds while it drives a run. None of it is state: that is all in the ledger. */
export interface Session extends Metering {
  ledger: Journal;
  log: RunLog;
  project: Project;
  workspace: SandboxedWorkspace;
  judge: Judge;
  reviewSetup: ReviewSetup;
  /** In the order of `workersOf`. */
  runners: Built<Runner>[];
  running: RunningTurns;
  conversation: Conversation;
  /** Aborts when the run is to stop. */
  signal: AbortSignal;
}
