import type { FileTree } from "../../model/file-tree.ts";
import type { Judgement } from "../../model/judgement.ts";
import type { NamedTest } from "../../model/outcomes.ts";
import type { Gate } from "../../plugin/contract.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { JudgingRuns } from "../check/gate-runs.ts";

export interface JudgeRequest {
  tree: FileTree;
  lap: number;
  /** What was found at lap 0. */
  baseline: Judgement | undefined;
  /** The run's latest judgement. With it, the tests that were failing run first. */
  previous?: Judgement;
  /** Whether a failure that only those tests showed is enough. Otherwise the whole suite runs. */
  acceptsNarrowed?(judgement: Judgement): boolean;
  /** Whether a pass is itself tested. */
  examines?: boolean;
  /** If it aborts, the result means nothing. */
  signal: AbortSignal;
}

export interface SnapshotRequest extends JudgeRequest {
  baseline: Judgement;
  workspace: Workspace;
  gate: Gate;
  runs: JudgingRuns;
  /** The tree without its held-out files. */
  snapshot: FileTree;
  /** The failures of lap 0 that the user has set aside. */
  known: NamedTest[];
}
