// A task that goes on from the result of an earlier run.
import { readText } from "../ledger/blobs.ts";
import { isLocked } from "../ledger/lock.ts";
import { type AnyRun, refuseIfBroken } from "../ledger/read.ts";
import type { Plan } from "../model/plan.ts";
import { sections } from "../model/text/markdown.ts";
import { titleOf } from "../model/text/task.ts";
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
  const found = deliverablesOf(run).find(({ run: { state } }) => state.plan.repository);
  const work = found?.run.state;
  if (!found || !work || work.tree === work.plan.base)
    throw new Refusal(
      `run ${id} changed nothing in the repository, so there is no result to go on from. Leave out --from.`,
    );

  const { plan, tree } = work;
  const task = plan.title
    ? `${plan.title}; ${titleOf(request.task)}\n\n${sections(
        {
          "The earlier task, whose result is in the files": readText(run.dir, plan.task).trim(),
          "What to do now": request.task,
        },
        "###",
      )}`
    : request.task;
  const own = taskJob(engine, {
    ...request,
    task: request.task.trim() && task,
    checks: request.checks?.length ? request.checks : [plan.gate.spec],
  });
  const job = withRulesOf(plan, own);
  if (job.repository?.subfolder !== plan.repository?.subfolder && !request.checks?.length)
    throw new Refusal(
      `the checks of ${id} run in ${plan.repository?.subfolder || "the repository's top folder"}. Start from there, or give --check.`,
    );

  const store = storeOf(run);
  const earlier = {
    id,
    store,
    base: store.readTree(plan.base),
    result: store.readTree(tree),
    missing: found.missing?.map(({ node }) => node),
  };
  refuseExcluded(
    job,
    Array.from(earlier.base.diff(earlier.result), ({ path }) => path),
  );
  return { ...job, earlier };
}

/** What the user kept from the earlier worker is kept from this one. Tests that a worker wrote are part of the result. */
function withRulesOf({ protection, held_out, setup }: Plan, job: Job): Job {
  const { forbid, allow, scope, heldOut } = job.pathRules;
  const both = (one: readonly string[], other: readonly string[]) => [...new Set([...one, ...other])];
  const inCheckout = held_out.filter((glob) => job.source.files.tree.find(matcher([glob])));
  const pathRules = {
    forbid: both(protection.forbid, forbid),
    allow: both(protection.allow, allow),
    scope: scope.length > 0 ? scope : protection.scope,
    heldOut: both(inCheckout, heldOut),
  };
  return { ...job, pathRules, setup: job.setup ?? setup };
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
