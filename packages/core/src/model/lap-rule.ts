import { showDuration } from "../system/format.ts";
import { describeRejection, reasonsToAsk } from "./approval.ts";
import { excessAccess, widening } from "./authority.ts";
import { lapToGoBackTo } from "./best-lap.ts";
import { describeCrashes } from "./crashes.ts";
import { describeImprovement } from "./describe-gain.ts";
import { driftEnding } from "./drift.ts";
import { areUnverified, type Ending, type Share } from "./events.ts";
import { nextWorker } from "./fallback.ts";
import { bestKept, confirmationOf, confirmingMs, improvementOf, isAtGoal, seemsAtGoal } from "./improvement.ts";
import { isRace } from "./race.ts";
import { raceStep } from "./race-rule.ts";
import { reachedCap, spentCap } from "./spend.ts";
import { lapsUsed, lastJudgement, openLap, type RecordedJudgement, type RunState } from "./state.ts";

export interface Now {
  /** The run's own clock, as in `Event.clock_ms`. */
  clockMs: number;
  /** Milliseconds since the epoch. */
  wallMs: number;
}

/** A turn that is to start. `worker` is an index into `workersOf`, and the rest is for a race. */
export interface TurnOrder {
  lap: number;
  worker: number;
  candidate?: number;
  share?: Share;
}

export type Step =
  /** `withinMs` is what the time bound leaves for this step. */
  | { do: "judge"; lap: number; withinMs: number }
  | { do: "work"; lap: number; worker: number; withinMs: number }
  /** Start these turns, and do not wait for them. */
  | { do: "race"; turns: (TurnOrder & { candidate: number })[]; withinMs: number }
  /** Wait until a turn of the race has ended, or at most `forMs`. */
  | { do: "await"; forMs?: number }
  /** Cut short every turn of the race. */
  | { do: "cancel"; reason: string }
  /** Make another candidate the current one. */
  | { do: "switch"; to: number }
  /** Read the contract's source of truth again. */
  | { do: "read"; withinMs: number }
  /** Snapshot what a worker left when the engine died. */
  | { do: "recover"; lap: number }
  /** Put back the dropped edits that a resume has released. */
  | { do: "release" }
  /** Put back the edits since this lap. */
  | { do: "revert"; to: number }
  /** Measure the latest snapshot afresh, against the base. */
  | { do: "confirm"; withinMs: number }
  | { do: "wait"; forMs: number }
  | { do: "end"; ending: Ending };

const end = (status: Ending["status"], cause: Ending["cause"], reason: string): Step => ({
  do: "end",
  ending: { status, cause, reason },
});

/**
 * The lap rule: what a run does next. Bounds only ever block a step. Nothing gives DONE until every exact check has
 * passed, and where a model has judged, nothing but a person does.
 */
export function nextStep(state: RunState, now: Now): Step {
  return isRace(state) ? raceStep(state, (candidate) => stepAlone(candidate, now)) : stepAlone(state, now);
}

/** The rule for a lone worker, and for each candidate of a race. */
function stepAlone(state: RunState, now: Now): Step {
  const unsaved = openLap(state);
  if (unsaved) return { do: "recover", lap: unsaved.number };
  if (state.isReleaseDue) return { do: "release" };

  if (state.plan.measure) return improvingStep(state, now);

  const isUnfinished = state.plan.must_finish && state.laps.at(-1)?.work?.turn.outcome !== "finished";
  const judgement = lastJudgement(state);
  // Reviewers are asked only after the exact checks, so a doubt of theirs is all that blocks a pass.
  const isCleared = judgement?.verdict.status === "pass" || judgement?.review?.doubt !== undefined;
  // A task's checks may well pass before any work.
  const isUntouched = state.plan.task_kind !== undefined && state.laps.length === 0;
  if (isCleared && !isUnfinished && !isUntouched && !state.isSentBack) return afterPass(state, judgement.tree, now);
  if (state.stop !== undefined) return end("KILLED", "stopped", state.stop);

  const { plan, settings, settingsHistory } = state;
  const excess =
    plan.contract && (excessAccess(plan.contract, settings) ?? widening(settingsHistory[0] ?? settings, settings));
  if (excess) return end("ERROR", "engine", `these settings ${excess}, which the contract does not allow`);
  if (isUnfinished) return beforeLap(state, now);
  if (judgement?.verdict.status === "error") return afterError(judgement);
  // A tool gets a second turn only if its first was cut short.
  if (judgement && plan.must_finish) return end("HALT", "laps", "the gate rejected what the tool made");
  if (!judgement) return beforeVerdict(state, now);
  const next = beforeLap(state, now);
  const isHalt = isHalting(next);
  const to = isHalt || next.do === "work" ? lapToGoBackTo(state, isHalt ? "halt" : "lap") : undefined;
  return to === undefined ? next : { do: "revert", to };
}

const isHalting = (step: Step): step is Extract<Step, { do: "end" }> =>
  step.do === "end" && step.ending.status === "HALT";

const afterError = ({ needs, verdict: { summary } }: RecordedJudgement): Step =>
  needs ? end("PAUSE", "needs_flag", summary) : end("ERROR", "gate", `gate error: ${summary}`);

/** Under a measure, a pass is a gain. The run goes on from the best lap, until the goal or what would be a halt. */
function improvingStep(state: RunState, now: Now): Step {
  const { plan, laps, approval, baseline, stop } = state;
  const judgement = lastJudgement(state);
  const best = bestKept(state);
  const bestTree = best?.judgement?.tree ?? plan.base;
  const revert: Step = { do: "revert", to: best?.number ?? 0 };
  const fresh = confirmationOf(state)?.comparison;
  const isConfirmed = fresh?.outcome === "better";
  const finish = (why?: string): Step => {
    const step = afterPass(state, bestTree, now);
    if (step.do !== "end" || step.ending.status !== "DONE") return step;
    const approved = approval?.tree === bestTree && `approved by ${approval.by}`;
    return end("DONE", "passed", [standingOf(state), approved || why].filter(Boolean).join("; "));
  };

  if (judgement?.verdict.status === "fail") return revert;
  if (judgement?.verdict.status === "pass" && state.tree === bestTree && !state.isSentBack) {
    const isDecided = approval?.tree === bestTree && approval.clock_ms >= (laps.at(-1)?.work?.clock_ms ?? 0);
    if (isConfirmed && (isDecided || isAtGoal(state, fresh.after))) return finish();
    if (laps.length === 0 && isAtGoal(state, baseline?.noise?.samples)) return finish();
  }
  if (stop !== undefined) return end("KILLED", "stopped", stop);
  if (judgement?.verdict.status === "error") return afterError(judgement);

  const withinMs = timeLeftMs(state, now);
  const isUnmeasured = best !== undefined && !confirmationOf(state) && withinMs > 0;
  if (judgement && isUnmeasured && state.tree === bestTree && seemsAtGoal(state)) return { do: "confirm", withinMs };
  // A gain counts only once it is confirmed, so the time for that is kept back.
  const early = { ...now, clockMs: now.clockMs + confirmingMs(state) };
  const next = judgement ? beforeLap(state, early) : beforeVerdict(state, best ? early : now);
  if (!isHalting(next) || !baseline || state.isSentBack) return next;
  if (best && (state.tree !== bestTree || !judgement)) return revert;
  if (isUnmeasured) return { do: "confirm", withinMs };
  const { cause, reason } = next.ending;
  return isConfirmed ? finish(reason) : end("HALT", cause, `${standingOf(state)}; ${reason}`);
}

function standingOf(state: RunState): string {
  const improvement = improvementOf(state);
  const problem = confirmationOf(state)?.problem;
  return [improvement && describeImprovement(improvement), problem].filter(Boolean).join(": ");
}

/** How the lap rule ends this run, whatever its last event says. */
function ruledEnding(state: RunState): Ending | undefined {
  const step = nextStep(state, { clockMs: state.clockMs, wallMs: Date.parse(state.updatedAt) });
  return step.do === "end" ? step.ending : undefined;
}

export const isEarned = (state: RunState): boolean => ruledEnding(state)?.status === "DONE";

/** Whether the run lacks only a person's approval. */
export const isReadyForReview = (state: RunState): boolean => ruledEnding(state)?.cause === "approval";

function beforeVerdict(state: RunState, now: Now): Step {
  const { reviews, laps } = state;
  const withinMs = timeLeftMs(state, now);
  if (withinMs <= 0) return outOfTime(state);
  const cap = reviews.isDue && spentCap(state);
  if (cap) return { do: "end", ending: cap };
  // The first reading is what later ones are compared with, so it is taken as early as possible.
  const reading = state.sources.agreed ? undefined : checkSources(state, now);
  return reading ?? waitOut(reviews.limit, withinMs, now) ?? { do: "judge", lap: laps.length, withinMs };
}

function afterPass(state: RunState, tree: string, now: Now): Step {
  const { plan, laps, approval } = state;
  const isDoubted = lastJudgement(state)?.verdict.status !== "pass";
  if (laps.length === 0 && plan.must_fail_first && !isDoubted) {
    return end("ERROR", "already_passing", "the gate already passes, so it cannot tell whether the task gets done");
  }
  const decided = approval?.tree === tree ? approval : undefined;
  if (decided?.decision === "rejected") return end("HALT", "rejected", describeRejection(decided));
  // An approval can come days after the pass, so the source of truth is read for it too.
  const stale = checkSources(state, now);
  if (stale) return stale;
  if (decided && (isDoubted || state.doubts)) return end("DONE", "passed", `approved by ${decided.by}, over a doubt`);
  if (decided) return end("DONE", "passed", plan.task_kind ? `approved by ${decided.by}` : "gate-passed");

  // The first doubt earns one more lap, if the bounds leave room for one. So does the first pass with no proof.
  const isFirst =
    (state.doubts?.since === laps.length && !areUnverified(state.doubts.all)) || state.unprovenSince === laps.length;
  const retry = isFirst && state.stop === undefined && !plan.must_finish && beforeLap(state, now);
  if (retry && retry.do !== "end") return retry;
  const reasons = reasonsToAsk(state);
  if (reasons.length > 0) return end("PAUSE", "approval", `awaiting-approval: ${reasons.join("; ")}`);
  if (plan.needs_approval && laps.length > 0) return end("PAUSE", "approval", "awaiting-approval");
  return end("DONE", "passed", "gate-passed");
}

/** The next lap, or what keeps it from starting. */
export function beforeLap(state: RunState, now: Now): Step {
  const { obstacle, laps, stalled } = state;
  const { max_iterations, no_progress_window } = state.settings.bounds;
  if (obstacle?.kind === "failed") return end("ERROR", "runner", `runner error: ${obstacle.reason}`);
  if (obstacle?.kind === "blocked") return end("PAUSE", "blocked", `the worker asks: ${obstacle.question}`);

  const crashes = describeCrashes(state);
  const halt = (cause: Ending["cause"], reason: string) =>
    end("HALT", cause, crashes ? `${reason}; ${crashes}` : reason);
  if (lapsUsed(state) >= max_iterations) return halt("laps", `max_iterations ${max_iterations} reached`);
  const cap = reachedCap(state);
  if (cap) return halt(cap.cause, cap.reason);
  const flat = lastJudgement(state)?.review?.shortfall === undefined ? "" : ": the scores are flat";
  if (stalled >= no_progress_window)
    return end("HALT", "stall", crashes ?? `no progress in last ${stalled} laps${flat}`);
  const withinMs = workingTimeMs(state) - now.clockMs;
  if (withinMs <= 0) return outOfTime(state);

  const worker = nextWorker(state, now.wallMs);
  const work = { do: "work", lap: laps.length + 1, worker, withinMs } as const;
  return waitOut(state.limits[worker], withinMs, now) ?? checkSources(state, now) ?? work;
}

/** What to do while a provider's limit lasts. */
function waitOut(limit: { reason: string; retryAt: string } | undefined, withinMs: number, now: Now): Step | undefined {
  const forMs = limit ? Date.parse(limit.retryAt) - now.wallMs : 0;
  if (!limit || forMs <= 0) return undefined;
  if (forMs < withinMs) return { do: "wait", forMs };
  return end("PAUSE", "limited", `${limit.reason}; it lifts at ${limit.retryAt}, past the time bound`);
}

/** Undefined only if there is no source of truth, or it has just been read and has not moved. */
function checkSources(state: RunState, now: Now): Step | undefined {
  const { plan, sources, stop } = state;
  if (!plan.contract?.source_of_truth.length) return undefined;
  if (sources.isFresh) {
    const ending = driftEnding(sources);
    return ending && { do: "end", ending };
  }
  if (stop !== undefined) return end("KILLED", "stopped", stop);
  const withinMs = timeLeftMs(state, now);
  return withinMs > 0 ? { do: "read", withinMs } : outOfTime(state);
}

const timeLeftMs = ({ settings }: RunState, now: Now) => settings.bounds.max_wallclock_s * 1000 - now.clockMs;

/** The time bound minus the reserve, which grows to fit a gate that has been seen to need more. */
function workingTimeMs({ settings, baseline, laps }: RunState): number {
  const boundMs = settings.bounds.max_wallclock_s * 1000;
  const reserveMs = settings.bounds.handoff_reserve_s * 1000;
  if (reserveMs === 0) return boundMs;
  const slowestGateMs = Math.max(baseline?.duration_ms ?? 0, ...laps.map((lap) => lap.judgement?.duration_ms ?? 0));
  return boundMs - Math.min(boundMs / 2, Math.max(reserveMs, slowestGateMs * 1.25));
}

const outOfTime = ({ settings }: RunState) =>
  end("HALT", "time", `wallclock limit ${showDuration(settings.bounds.max_wallclock_s * 1000)} reached`);
