import { existsSync, rmSync } from "node:fs";
import path from "node:path";
import { writeWhole } from "../disk.ts";
import { explain } from "../errors.ts";
import { readText } from "../ledger/blobs.ts";
import { type AnyRun, isGraph, ledgerFile } from "../ledger/read.ts";
import type { Ending } from "../model/events.ts";
import { handoff } from "../model/handoff.ts";
import { describeLaps } from "../model/story.ts";
import { followMove, type Project } from "../project.ts";
import { readReceipt } from "../receipt/verify.ts";
import { receiptFile, writeReceipt } from "../receipt/write.ts";
import { restoreRunsLink } from "../runs/runs-dir.ts";

interface Concluding {
  run: AnyRun;
  append(draft: Ending & { type: "run.ended" }): void;
}

/** Records a run's ending, and writes the files that follow from its ledger. */
export function conclude(project: Project, ledger: Concluding, ending: Ending): void {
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

/** Writes them if a crash came between the ending and its receipt. A receipt that is there is never signed anew. */
export function restoreRecords(project: Project, run: AnyRun): void {
  const signed = readReceipt(receiptFile(run.dir))?.statement.predicate.ledger;
  if (!signed || signed.events < run.chain.lines) writeRecords(project, run);
}

export function writeRecords(project: Project, run: AnyRun): void {
  writeReceipt(project, run);
  if (isGraph(run)) return;
  const { dir, state } = run;
  const memory = [readText(dir, state.plan.memory).trim(), describeLaps(state.laps)].filter(Boolean).join("\n\n");
  if (memory) writeWhole(path.join(dir, "STATE.md"), `${memory}\n`);
  if (state.ending?.status === "DONE") rmSync(path.join(dir, "HANDOFF.md"), { force: true });
  else writeWhole(path.join(dir, "HANDOFF.md"), handoff(state, readText(dir, state.plan.task)));
}
