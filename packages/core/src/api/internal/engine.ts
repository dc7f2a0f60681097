export { afterOneLap, driveLaps } from "../../engine/driver.ts";
export { endRun, restoreRecords, writeRecords } from "../../engine/end-run.ts";
export { recordJudgement, restoreJudgement } from "../../engine/judge/record-judgement.ts";
export { type RunOptions, supervise } from "../../engine/supervise.ts";
export { runInEmptyTree } from "../../engine/trial/empty-tree.ts";
export { draftInPlace, fixBase, judgeInPlace } from "../../engine/trial/in-place.ts";
export { checkJob, type Trial, type TrialRequest, tryJob, withTrial } from "../../engine/trial/trial.ts";
export type { Judgement } from "../../model/judgement.ts";
