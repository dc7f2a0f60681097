import { isLocked } from "../../ledger/lock.ts";
import { type AnyRun, hasUnsavedLap, isGraph, refuseIfBroken } from "../../ledger/read.ts";
import { verifyingKey } from "../../ledger/receipt/keys.ts";
import { verify } from "../../ledger/receipt/verify.ts";
import { unsavedNodes } from "../../model/graph/status.ts";
import { isAccepted } from "../../model/graph/tasks.ts";
import { showCommand } from "../../system/command-line.ts";
import { inline, someOf } from "../../system/format.ts";
import type { Project } from "../../system/project.ts";
import { Refusal } from "../../system/refusal.ts";
import { findNode } from "../records/find.ts";
import { runArgument, summarizeAny } from "../records/graph-summary.ts";
import { isRemote } from "../remote/link.ts";

/** Says so if a run died with edits that its latest snapshot lacks. */
export function unsavedWork(run: AnyRun): string | undefined {
  if (isLocked(run.dir) || isRemote(run.dir) || !hasUnsavedLap(run)) return undefined;
  const where = isGraph(run) ? someOf(unsavedNodes(run.state)) : `lap ${run.state.laps.length}`;
  return `the edits of ${where} are in no snapshot yet. Save them with: bl stop ${run.state.id}`;
}

/** Whether a run is DONE or, given one of its nodes, whether that has succeeded and needs no review. */
export function isFinished(run: AnyRun, node?: string): boolean {
  if (node === undefined || !isGraph(run)) return run.state.ending?.status === "DONE";
  const each = findNode(run, node);
  return each.status === "SUCCEEDED" && isAccepted(run.state, each);
}

/** Only a result that passed, on a record that verifies, is delivered without being asked for as `unfinished`. */
export function refuseUnlessVerified(
  project: Project,
  run: AnyRun,
  { unfinished, node }: { unfinished?: boolean; node?: string },
): void {
  const unsaved = unsavedWork(refuseIfBroken(run));
  if (unsaved) throw new Refusal(unsaved);
  if (unfinished) return;
  const { status, reason, run_id } = summarizeAny(run);
  const anyway = `To take its work all the same: bl apply ${runArgument(run)}${node ? ` ${showCommand(["--node", node])}` : ""} --unfinished`;
  const ofNode = node !== undefined && isGraph(run) ? findNode(run, node).status : undefined;
  if (ofNode && ofNode !== "SUCCEEDED") throw new Refusal(`${node} is ${ofNode}, not SUCCEEDED. ${anyway}`);
  if (node !== undefined && isGraph(run) && !isAccepted(run.state, findNode(run, node)))
    throw new Refusal(`no person has accepted ${node}. ${anyway}`);
  if (!ofNode && status !== "DONE")
    throw new Refusal(`run ${run_id} is ${status} (${inline(reason)}), not DONE. ${anyway}`);
  // A run that was made on another machine is signed with another key, and is still valid.
  const { checks } = verify(run.dir, { key: verifyingKey(project, undefined) });
  const failed = checks.find((check) => !check.passed && check.status !== "UNKNOWN_KEY");
  if (failed) throw new Refusal(`the record of run ${run_id} does not verify: ${failed.detail}. ${anyway}`);
}
