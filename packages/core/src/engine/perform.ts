// Carries out the steps that the lap rule decides on. Each records what happened, and decides nothing.

import { setTimeout as sleep } from "node:timers/promises";
import { isNarrowedEnough } from "../model/assess.ts";
import { bestKept } from "../model/improvement.ts";
import type { Judgement } from "../model/judgement.ts";
import type { Step } from "../model/lap-rule.ts";
import { latestJudgement } from "../model/state.ts";
import { withDeadline } from "../system/process/deadline.ts";
import { fail } from "./check/check.ts";
import { measureBase, measureLap, measureResult } from "./judge/improve.ts";
import { digestsOf, recordJudgement, restoreJudgement } from "./judge/record-judgement.ts";
import type { JudgeRequest } from "./judge/request.ts";
import { failedInRun } from "./judge/test-edits.ts";
import { checkDependencyChanges } from "./judge/uninstalled.ts";
import { reviewed } from "./review/review.ts";
import type { Session } from "./session.ts";
import { readSources } from "./sources.ts";
import { releaseEdits } from "./turn/release.ts";
import { recoverLaps } from "./turn/work-tree.ts";
import { OUT_OF_TIME, WorkerLaps } from "./worker-laps.ts";

export type Action = Exclude<Step, { do: "end" }>;

/** Waits are short, because a timer does not count the time that a laptop sleeps. */
const LONGEST_WAIT_MS = 10_000;

export function performer(session: Session): (step: Action) => Promise<void> {
  const { ledger, log, workspace, judge, reviewSetup, running, clean, signal: stopped } = session;
  const { state, dir } = ledger;
  let rejudged: Judgement | undefined;
  const workerLaps = new WorkerLaps(session);

  /** A record of 0.1.0 does not list lap 0's tests, and spells their names otherwise, so its base is judged again. */
  async function lapZero(signal: AbortSignal): Promise<Judgement | undefined> {
    const { baseline } = state;
    const isOld =
      baseline?.failing === undefined && baseline?.verdict.counts?.some(({ failed, partial }) => failed || partial);
    if (!isOld || baseline?.verdict.status !== "fail") return baseline && restoreJudgement(dir, baseline);
    const again = rejudged ?? (await judge.judge({ tree: workspace.base, lap: 0, baseline: undefined, signal }));
    if (signal.aborted || again.verdict.status !== "fail") return restoreJudgement(dir, baseline);
    rejudged = again;
    return again;
  }

  async function judgeLap(lap: number, signal: AbortSignal) {
    const { plan, baseline } = state;
    const tree = lap === 0 ? plan.base : state.tree;
    const beganMs = ledger.now().clockMs;
    const previous = latestJudgement(state);
    const given: JudgeRequest = {
      tree: workspace.tree(tree),
      lap,
      baseline: await lapZero(signal),
      previous: previous && restoreJudgement(dir, previous),
      acceptsNarrowed: (judgement) => isNarrowedEnough(state, { ...digestsOf(judgement), narrowed: true }),
      examines: true,
      signal,
    };
    const checking = { workspace, gate: reviewSetup.gate.made, settings: state.settings };
    const best = bestKept(state)?.judgement?.tree ?? plan.base;
    const unchanged = plan.measure ? [best] : plan.task_kind ? [plan.base, plan.start] : [];
    const isIdle = lap > 0 && unchanged.includes(tree);
    const idle = plan.measure ? "nothing has changed" : "nothing has changed, so the task is not done";
    const exact = isIdle
      ? { verdict: fail("unchanged", idle), tests: baseline?.tests }
      : await checkDependencyChanges(await judge.judge(given), checking, given.tree);
    const judgement = await reviewed(reviewSetup, await measured(exact, given), given);
    // A gate that was cut short has judged nothing, and runs again when the lap rule next allows it.
    if (signal.aborted || "deferred" in judgement) return;
    const duration_ms = ledger.now().clockMs - beganMs;
    const candidate = lap > 0 ? state.race?.current : undefined;
    ledger.append({ type: "lap.judged", lap, candidate, tree, ...recordJudgement(dir, judgement, clean), duration_ms });
    log.note(lap, `${judgement.verdict.status}: ${judgement.verdict.summary}`);
  }

  function measured(checked: Judgement, { tree, lap, signal }: JudgeRequest): Judgement | Promise<Judgement> {
    const { measure } = state.plan;
    if (!measure) return checked;
    const measuring = { judge, workspace, measure, lap, signal };
    const noise = state.baseline?.noise;
    return noise ? measureLap(measuring, state, { tree, noise }, checked) : measureBase(measuring, checked);
  }

  async function confirm(signal: AbortSignal) {
    const { plan, baseline, tree, laps, confirmations } = state;
    if (!plan.measure || !baseline?.noise) throw new Error("the run has no measure to confirm");
    const measuring = { judge, workspace, measure: plan.measure, lap: laps.length, signal };
    const found = await measureResult(measuring, workspace.tree(tree), baseline.noise, confirmations.length + 1);
    if (signal.aborted) return;
    const outcome = "verdict" in found ? { problem: clean(found.verdict.summary) } : { comparison: found.comparison };
    ledger.append({ type: "result.measured", tree, ...outcome });
  }

  function revert(to: number) {
    const { plan, laps, race } = state;
    const tree = laps[to - 1]?.judgement?.tree ?? plan.base;
    ledger.append({ type: "lap.reverted", lap: laps.length, candidate: race?.current, to, tree });
  }

  async function readSourcesStep(signal: AbortSignal) {
    const readings = await readSources(session, signal);
    if (!signal.aborted) ledger.append({ type: "sources.read", readings });
  }

  /** Records each turn that began, and that this process is not running. Says whether there was any. */
  const recover = () =>
    recoverLaps(ledger, workspace, failedInRun(ledger, workspace), (candidate) => running.has(candidate));

  return async (step) => {
    switch (step.do) {
      case "judge":
        return withDeadline(stopped, step.withinMs, OUT_OF_TIME, (signal) => judgeLap(step.lap, signal));
      case "work":
        return workerLaps.work({ lap: step.lap, worker: step.worker }, step.withinMs);
      case "race":
        return workerLaps.race(step.turns, step.withinMs);
      case "await":
        if (await recover()) return;
        return running.waitForOne(Math.min(step.forMs ?? LONGEST_WAIT_MS, LONGEST_WAIT_MS));
      case "cancel":
        await running.cancel(step.reason);
        running.check();
        await recover();
        return;
      case "revert":
        return revert(step.to);
      case "confirm":
        return withDeadline(stopped, step.withinMs, OUT_OF_TIME, confirm);
      case "switch":
        return ledger.append({ type: "race.switched", to: step.to });
      case "read":
        return withDeadline(stopped, step.withinMs, OUT_OF_TIME, readSourcesStep);
      case "recover":
        await recover();
        return;
      case "release":
        return releaseEdits(ledger, workspace, failedInRun(ledger, workspace));
      case "wait":
        return sleep(Math.min(step.forMs, LONGEST_WAIT_MS), undefined, { signal: stopped }).catch(() => {});
    }
  };
}
