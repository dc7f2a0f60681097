import path from "node:path";
import { withDefaults } from "../job/defaults.ts";
import { type Run, refuseIfBroken } from "../ledger/read.ts";
import { askedBounds } from "../model/default-cap.ts";
import { readSafely } from "../receipt/rerun.ts";
import type { FileTree } from "../workspace/file-tree.ts";
import { copyGitState } from "../workspace/git-state.ts";
import { withScratch } from "../workspace/scratch.ts";
import { Store, storeOf } from "../workspace/store.ts";
import { type Engine, withPlugins } from "./engine.ts";
import { type Trial, type TrialRequest, trialSetting, withTrial } from "./trial.ts";

/** A trial of a recorded run's gate, with the run's result. What it stores goes beside the record, not into it. */
export async function tryRun<Result>(
  base: Engine,
  run: Run,
  request: TrialRequest,
  body: (trial: Trial, result: FileTree) => Promise<Result>,
): Promise<Result> {
  const { plan, terms, tree } = refuseIfBroken(run).state;
  const engine = await withPlugins(base, plan.plugins);
  const asked = await trialSetting(engine, askedBounds(terms), withDefaults(engine, plan, request));
  const recorded = storeOf(run);
  return withScratch(engine.project, (dir) => {
    const store = new Store(dir, recorded.format).create(path.join(recorded.gitDir, "objects"));
    for (const oid of [plan.base, plan.package?.tree]) if (oid) readSafely(store, oid);
    const setting = { ...asked, terms: { ...asked.terms, build: asked.terms.build ?? terms.build }, plan, store };
    copyGitState(recorded, store);
    return withTrial(engine, setting, (trial) => body(trial, readSafely(store, tree)));
  });
}
