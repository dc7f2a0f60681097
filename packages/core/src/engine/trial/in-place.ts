// A gate for an agent that works in the user's own checkout, controlled only by an editor's hooks. The base and
// its protection are fixed once, in `dir`, and each later check opens them again.

import path from "node:path";
import type { Dropped } from "../../model/events.ts";
import { excerpt } from "../../model/failure.ts";
import type { Judgement } from "../../model/judgement.ts";
import type { Plan } from "../../model/plan.ts";
import type { Verdict } from "../../model/verdict.ts";
import type { Engine } from "../../prepare/config/engine.ts";
import { draftPlan, type PlanDraft, storePlan } from "../../prepare/draft.ts";
import { withDefaults } from "../../prepare/job/defaults.ts";
import type { Job } from "../../prepare/job/job.ts";
import { Refusal } from "../../system/refusal.ts";
import { BaseWriter } from "../../workspace/base-writer.ts";
import { holdsPackages } from "../../workspace/deps/dependencies.ts";
import { formatOf } from "../../workspace/git/object-id.ts";
import { Store } from "../../workspace/git/store.ts";
import { findRepository, repositorySource } from "../../workspace/repository.ts";
import { statCacheFileOf } from "../../workspace/slot.ts";
import { ingest } from "../../workspace/tree/source.ts";
import { type TrialRequest, trialOptions, withTrial } from "./trial.ts";

export interface FixedBase {
  plan: Plan;
  /** The verdict of lap 0, whose counts of tests a later pass has to match. */
  baseline: Verdict;
  /** The tests that failed at lap 0. */
  failing?: Judgement["failing"];
}

const brief = (verdict: Verdict): Verdict => ({ ...verdict, output: verdict.output && excerpt(verdict.output) });

export async function draftInPlace(engine: Engine, job: Job): Promise<PlanDraft> {
  const draft = await draftPlan(engine, job);
  if (draft.reviewers.length > 0)
    throw new Refusal("a reviewer's pass needs a person's approval, which a hook cannot ask for. Use bl until.");
  return draft;
}

/** Stores the checkout as it is now, and judges it as lap 0. */
export async function fixBase(engine: Engine, job: Job, dir: string, request: TrialRequest): Promise<FixedBase> {
  const draft = await draftInPlace(engine, job);
  const requested = await trialOptions(engine, job.bounds, withDefaults(engine, job, request));
  const { plan, store } = storePlan(engine, draft, new BaseWriter(dir, job.source));
  const options = { plan, store, ...requested };
  const { verdict, failing } = await withTrial(engine, options, ({ workspace, judge }) => judge(workspace.base));
  return { plan, baseline: brief(verdict), failing };
}

/**
 * Judges the checkout as a lap would be judged: in a clean tree, without its edits to protected files. `previous` is the
 * last such judgement. With `isLast`, the agent gets no further turn, so a failure needs a whole run.
 */
export async function judgeInPlace(
  engine: Engine,
  { plan, baseline: verdict, failing }: FixedBase,
  dir: string,
  { previous, isLast, ...request }: TrialRequest & { previous?: Judgement; isLast: boolean },
): Promise<Judgement & { dropped: Dropped[] }> {
  const baseline = { verdict, failing };
  // A test can fail only because it ran alone, so the whole suite runs once narrowed runs stop making progress.
  const acceptsNarrowed = (now: Judgement) =>
    !isLast && (!previous?.narrowed || (now.failing?.length ?? 0) < (previous.failing?.length ?? 0));
  const repository = findRepository(engine.cwd);
  const source = repositorySource(repository, () => false);
  // Packages may have been installed since. Any other new dependency would be a file that was hidden from the snapshot.
  const shared = source.lent.filter(
    (dependency) =>
      plan.lent.some((old) => old.path === dependency.path) ||
      holdsPackages(path.join(repository.root, dependency.path)),
  );
  const store = new Store(dir, formatOf(plan.base));
  const requested = await trialOptions(engine, {}, withDefaults(engine, plan, request));
  const options = { plan: { ...plan, lent: shared }, store, ...requested };
  return withTrial(engine, options, async ({ snapshot, judge }) => {
    const left = ingest(source.files, store, statCacheFileOf(engine.project));
    const { tree, dropped } = await snapshot(left, undefined, baseline);
    const judgement = await judge(tree, baseline, { previous: previous ?? baseline, acceptsNarrowed, examines: true });
    return { ...judgement, verdict: brief(judgement.verdict), dropped };
  });
}
