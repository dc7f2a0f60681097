import { existsSync, rmSync } from "node:fs";
import path from "node:path";
import { readText } from "../ledger/blobs.ts";
import { type AnyRun, isGraph, ledgerFile } from "../ledger/read.ts";
import { readReceipt } from "../ledger/receipt/verify.ts";
import { receiptFile, writeReceipt } from "../ledger/receipt/write.ts";
import type { Ending } from "../model/events.ts";
import { describeLaps } from "../model/text/describe.ts";
import { handoff } from "../model/text/handoff.ts";
import { writeAtomically } from "../system/disk.ts";
import { explain } from "../system/errors.ts";
import { followMove, type Project } from "../system/project.ts";
import { restoreRunsLink } from "../workspace/runs-dir.ts";

interface EndingLedger {
  run: AnyRun;
  append(event: Ending & { type: "run.ended" }): void;
}

/** Records a run's ending, and writes the files that follow from its ledger. */
export function endRun(project: Project, ledger: EndingLedger, ending: Ending): void {
  try {
    ledger.append({ type: "run.ended", ...ending });
    writeRecords(project, ledger.run);
    restoreRunsLink(followMove(project, ledger.run.dir));
  } catch (error) {
    const { dir, state } = ledger.run;
    const next = existsSync(ledgerFile(dir)) ? "Its work is kept" : "Where its folder is now, it can go on";
    throw new Error(`the run's ending could not be recorded: ${explain(error)}. ${next}: bl resume ${state.id}`);
  }
}

/** Writes those files if a crash came between the ending and its receipt. A receipt that is there is never signed again. */
export function restoreRecords(project: Project, run: AnyRun): void {
  const signed = readReceipt(receiptFile(run.dir))?.statement.predicate.ledger;
  if (!signed || signed.events < run.chain.lines) writeRecords(project, run);
}

export function writeRecords(project: Project, run: AnyRun): void {
  writeReceipt(project, run);
  if (isGraph(run)) return;
  const { dir, state } = run;
  const memory = [readText(dir, state.plan.memory).trim(), describeLaps(state.laps)].filter(Boolean).join("\n\n");
  if (memory) writeAtomically(path.join(dir, "STATE.md"), `${memory}\n`);
  if (state.ending?.status === "DONE") rmSync(path.join(dir, "HANDOFF.md"), { force: true });
  else writeAtomically(path.join(dir, "HANDOFF.md"), handoff(state, readText(dir, state.plan.task)));
}
