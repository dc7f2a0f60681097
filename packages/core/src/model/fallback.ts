// Which of a run's workers takes the next turn. One that stalls or fails gives way to the next, and one that its
// provider has limited is passed over until the limit lifts.
import { type Settings, workersOf } from "./plan.ts";
import type { RunState } from "./state.ts";

/** The workers that may still take a turn, in order. Each candidate of a race begins one further down the list. */
export function remainingWorkers({ settings, replaced, race }: RunState): number[] {
  const first = race ? race.current - 1 : 0;
  return workersOf(settings)
    .map((_, index, all) => (first + index) % all.length)
    .filter((worker) => !replaced.some((each) => each.worker === worker));
}

/** The first worker that is under no limit or, if all are, the one whose limit lifts first. */
export function nextWorker(state: RunState, wallMs: number): number {
  const readyAtMs = (worker: number) => Math.max(wallMs, Date.parse(state.limits[worker]?.retryAt ?? "") || 0);
  return remainingWorkers(state).reduce((best, worker) => (readyAtMs(worker) < readyAtMs(best) ? worker : best));
}

/** Replaces the latest worker if it has stalled or failed, and another is left. */
export function replaceIfStuck(state: RunState): void {
  const { worker, obstacle, stalled, settings } = state;
  const hasFailed = obstacle?.kind === "failed";
  if (!hasFailed && stalled < settings.bounds.no_progress_window) return;
  const remaining = remainingWorkers(state);
  if (remaining.every((each) => each === worker)) return;
  if (remaining.includes(worker)) state.replaced.push({ worker, cause: hasFailed ? "failed" : "stall" });
  if (hasFailed) state.obstacle = undefined;
  state.stalled = 0;
}

/** After a resume, a stall or a limit holds only for a worker that is unchanged. One that failed is tried again. */
export function reviewWorkers(state: RunState, before: Settings): void {
  const [had, has] = [workersOf(before), workersOf(state.settings)];
  const isSame = (worker: number) => JSON.stringify(had[worker]?.runner) === JSON.stringify(has[worker]?.runner);
  state.limits = Object.fromEntries(Object.entries(state.limits).filter(([worker]) => isSame(Number(worker))));
  state.replaced = state.replaced.filter(({ worker, cause }) => cause === "stall" && isSame(worker));
  if (remainingWorkers(state).length === 0) state.replaced = [];
  if (state.obstacle?.kind === "failed") state.obstacle = undefined;
  if (isSame(state.worker)) replaceIfStuck(state);
}
