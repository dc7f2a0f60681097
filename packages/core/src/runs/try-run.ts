import path from "node:path";
import { type Trial, type TrialRequest, trialOptions, withTrial } from "../engine/trial/trial.ts";
import { type Run, refuseIfBroken } from "../ledger/read.ts";
import { askedBounds } from "../model/default-cap.ts";
import type { FileTree } from "../model/file-tree.ts";
import { type Engine, withPlugins } from "../prepare/config/engine.ts";
import { withDefaults } from "../prepare/job/defaults.ts";
import { copyGitState } from "../workspace/git/git-state.ts";
import { Store, storeOf } from "../workspace/git/store.ts";
import { withScratch } from "../workspace/scratch.ts";
import { readSafely } from "./verify/recorded.ts";

/** A trial of a recorded run's gate, with the run's result. What it stores goes beside the record, not into it. */
export async function tryRun<Result>(
  base: Engine,
  run: Run,
  request: TrialRequest,
  body: (trial: Trial, result: FileTree) => Promise<Result>,
): Promise<Result> {
  const { plan, settings, tree } = refuseIfBroken(run).state;
  const engine = await withPlugins(base, plan.plugins);
  const requested = await trialOptions(engine, askedBounds(settings), withDefaults(engine, plan, request));
  const runStore = storeOf(run);
  return withScratch(engine.project, (dir) => {
    const store = new Store(dir, runStore.format).create(path.join(runStore.gitDir, "objects"));
    for (const oid of [plan.base, plan.package?.tree]) if (oid) readSafely(store, oid);
    const build = requested.settings.build ?? settings.build;
    const options = { ...requested, settings: { ...requested.settings, build }, plan, store };
    copyGitState(runStore, store);
    return withTrial(engine, options, (trial) => body(trial, readSafely(store, tree)));
  });
}
