export { type Decider, decideRun, requireAwaitingApproval } from "../../runs/approve.ts";
export { checkGuidance, steerRun, stopRun } from "../../runs/control.ts";
export { createRun, newRunLocation } from "../../runs/create.ts";
export { applyRun, recoverApply } from "../../runs/deliver/apply.ts";
export { type ApplyRecovery, interruptedApply } from "../../runs/deliver/apply-journal.ts";
export { applyToBranch } from "../../runs/deliver/branch.ts";
export { deliverablesOf, passedLoopsOf } from "../../runs/deliver/deliverables.ts";
export { Conflict, type Placed } from "../../runs/deliver/deliveries.ts";
export { destinationOf, refuseIfRepositoryIsGone } from "../../runs/deliver/destination.ts";
export { changesOf, diffOf, droppedEditsOf } from "../../runs/deliver/diff.ts";
export { refuseUnlessVerified, unsavedWork } from "../../runs/deliver/preconditions.ts";
export { type PreparedRun, prepareResume, prepareRun } from "../../runs/prepare.ts";
export { prune } from "../../runs/prune.ts";
export {
  findNode,
  findRunDir,
  holdsRun,
  liveRunDir,
  orphanedRunDirs,
  runDirOf,
  runDirs,
} from "../../runs/records/find.ts";
export {
  type GraphSummary,
  type NodeSummary,
  policyDigest,
  runArgument,
  statusCells,
  summarizeAny,
  summarizeGraph,
} from "../../runs/records/graph-summary.ts";
export { findJudgedWork, hasLabels, labelledWorkOf, saveLabel, type WorkChoice } from "../../runs/records/labels.ts";
export { type RunSummary, summarize, type TestEvidence, testEvidenceOf } from "../../runs/records/summary.ts";
export { fetchRun } from "../../runs/remote/fetch-run.ts";
export { probeRemote } from "../../runs/remote/git-remote.ts";
export { isRemote, type Link, readLink, Venue, writeLink } from "../../runs/remote/link.ts";
export { SharedRecord } from "../../runs/remote/shared-record.ts";
export { reopen, runningNow } from "../../runs/reopen.ts";
export { isNeedsFlag, type NeedsFlag, startRun } from "../../runs/start.ts";
export { tryRun } from "../../runs/try-run.ts";
export { exportReceipt } from "../../runs/verify/export.ts";
export { rerunGate } from "../../runs/verify/rerun.ts";
