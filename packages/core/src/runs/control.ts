// What the user can do to a run from another process.

import { endRun } from "../engine/end-run.ts";
import { failedInRun } from "../engine/judge/test-edits.ts";
import { recoverLaps } from "../engine/turn/work-tree.ts";
import { GraphLedger } from "../ledger/graph-ledger.ts";
import { post, stopAndWait } from "../ledger/inbox.ts";
import { type Journal, Ledger } from "../ledger/ledger.ts";
import { isLocked } from "../ledger/lock.ts";
import { type AnyRun, hasUnsavedLap, isGraph, readAnyRun } from "../ledger/read.ts";
import { unsavedNodes } from "../model/graph/status.ts";
import { unsavedLap } from "../model/state.ts";
import type { Project } from "../system/project.ts";
import { Refusal } from "../system/refusal.ts";
import { packBase } from "../workspace/git/base-pack.ts";
import { storeOf } from "../workspace/git/store.ts";
import { Workspace } from "../workspace/workspace.ts";
import { reopen } from "./reopen.ts";

const GUIDANCE_CHARS = 20_000;

/** Stops a live run and waits until it has ended. If its process died, this saves its last edits and records the ending. */
export async function stopRun(project: Project, { dir, state }: AnyRun): Promise<AnyRun> {
  const ending = { status: "KILLED", cause: "stopped", reason: "stopped with bl stop" } as const;
  await stopAndWait(dir, `run ${state.id}`, ending.reason);
  const after = readAnyRun(dir);
  if (after.state.ending && !hasUnsavedLap(after)) return after;
  await packBase(after);
  if (isGraph(after)) {
    return reopen(after, GraphLedger, {}, async (ledger) => {
      for (const id of unsavedNodes(ledger.state)) await recover(project, ledger.journalOf(id));
      endRun(project, ledger, ending);
      return ledger.run;
    });
  }
  return reopen(after, Ledger, {}, async (ledger) => {
    await recover(project, ledger);
    endRun(project, ledger, ending);
    return ledger.run;
  });
}

async function recover(project: Project, journal: Journal): Promise<void> {
  const { plan, settings } = journal.state;
  if (!unsavedLap(journal.state)) return;
  const workspace = new Workspace({ project, owner: journal, plan, store: storeOf(journal) });
  journal.append({ type: "run.resumed", terms: settings });
  await recoverLaps(journal, workspace, failedInRun(journal, workspace)).finally(() =>
    workspace.close(unsavedLap(journal.state) !== undefined),
  );
}

export function checkGuidance(text: string): string {
  if (text.trim() === "") throw new Refusal("the text is empty");
  if (text.length > GUIDANCE_CHARS)
    throw new Refusal(`the text is ${text.length} characters long; the limit is ${GUIDANCE_CHARS}`);
  return text;
}

/** Adds guidance to the prompts of a live run, from its next lap on. */
export function steerRun({ dir, state }: AnyRun, text: string): void {
  if (!isLocked(dir))
    throw new Refusal(`run ${state.id} is not running. Give it guidance with: bl resume ${state.id} --answer "..."`);
  post(dir, { type: "guidance.given", text: checkGuidance(text) });
}
