import type { FileTree } from "../../model/file-tree.ts";
import type { Judgement } from "../../model/judgement.ts";
import type { NamedTest } from "../../model/outcomes.ts";
import type { Verdict } from "../../model/verdict.ts";
import type { Gate } from "../../plugin/contract.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { GateRuns } from "../check/gate-runs.ts";

/** A snapshot that has passed a whole run of the gate, and the means to test that pass. */
export interface Pass {
  /** Its `baseFiles.tree` is the base. */
  workspace: Pick<Workspace, "baseFiles" | "store" | "guard" | "plan" | "subfolder">;
  gate: Gate;
  runs: GateRuns;
  snapshot: FileTree;
  baseline: Judgement;
  /** The whole run, with its lists of tests. */
  verdict: Verdict;
  /** A run of the targets alone on this snapshot, if one has passed already. */
  narrowed: Verdict | undefined;
  /** The tests that failed at lap 0 and were not set aside. Empty if lap 0 named none. */
  targets: NamedTest[];
  /** The failures of lap 0 that the user has set aside. */
  known: NamedTest[];
  /** The tests that failed in one whole run of this snapshot, and passed in another. */
  retried: NamedTest[];
  /** The names of the tests that have both passed and failed on one tree. An examination may add to them. */
  flaky: Set<string>;
  signal: AbortSignal;
}
