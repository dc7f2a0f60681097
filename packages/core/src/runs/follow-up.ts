// A task that goes on from the result of an earlier run.
import { readText } from "../ledger/blobs.ts";
import { isLocked } from "../ledger/lock.ts";
import { type AnyRun, refuseIfBroken } from "../ledger/read.ts";
import type { Engine } from "../prepare/config/engine.ts";
import type { Job } from "../prepare/job/job.ts";
import { type TaskRequest, taskJob } from "../prepare/job/task.ts";
import { forbidMatcher, matcher } from "../protect/paths/globs.ts";
import { someOf } from "../system/format.ts";
import { Refusal } from "../system/refusal.ts";
import { storeOf } from "../workspace/git/store.ts";
import { deliverablesOf } from "./deliver/deliverables.ts";
import { unsavedWork } from "./deliver/preconditions.ts";
import { isRemote } from "./remote/link.ts";
import { runningNow } from "./reopen.ts";

/** Its base is the checkout, so its result holds the earlier work too, and a person reviews both. */
export function followUpJob(engine: Engine, run: AnyRun, request: TaskRequest): Job {
  const { id } = refuseIfBroken(run).state;
  if (isLocked(run.dir) || (isRemote(run.dir) && !run.state.ending)) throw runningNow(id);
  const unsaved = unsavedWork(run);
  if (unsaved) throw new Refusal(unsaved);
  const work = deliverablesOf(run).find(({ run: { state } }) => state.plan.repository)?.run.state;
  if (!work || work.tree === work.plan.base)
    throw new Refusal(
      `run ${id} changed nothing in the repository, so there is no result to go on from. Leave out --from.`,
    );

  const { plan, tree } = work;
  const context = "That is in the files already. What is left to do:";
  const task = plan.title ? `${readText(run.dir, plan.task).trim()}\n\n${context}\n\n${request.task}` : request.task;
  const job = taskJob(engine, {
    ...request,
    task: request.task.trim() && task,
    checks: request.checks?.length ? request.checks : [plan.gate.spec],
  });
  if (job.repository?.subfolder !== plan.repository?.subfolder && !request.checks?.length)
    throw new Refusal(
      `the checks of ${id} run in ${plan.repository?.subfolder || "the repository's top folder"}. Start from there, or give --check.`,
    );

  const store = storeOf(run);
  const earlier = { id, store, base: store.readTree(plan.base), result: store.readTree(tree) };
  refuseExcluded(
    job,
    Array.from(earlier.base.diff(earlier.result), ({ path }) => path),
  );
  return { ...job, earlier };
}

function refuseExcluded({ pathRules: { forbid, heldOut, scope } }: Job, edited: string[]): void {
  const [isForbidden, isHeldOut, isInScope] = [forbidMatcher(forbid), matcher(heldOut), matcher(scope)];
  const excluded = edited.filter(
    (path) => isForbidden(path) || isHeldOut(path) || (scope.length > 0 && !isInScope(path)),
  );
  if (excluded.length > 0)
    throw new Refusal(
      `the earlier result edits ${someOf(excluded)}, which --forbid, --scope or --held-out excludes here. Change that flag, or apply the result first.`,
    );
}
