import { showDuration } from "../system/format.ts";
import { describeRejection, reasonsToAsk } from "./approval.ts";
import { excessAccess, widening } from "./authority.ts";
import { describeCrashes } from "./crashes.ts";
import { driftEnding } from "./drift.ts";
import { areUnverified, type Ending, type Share } from "./events.ts";
import { nextWorker } from "./fallback.ts";
import { isRace } from "./race.ts";
import { raceStep } from "./race-rule.ts";
import { reachedCap, spentCap } from "./spend.ts";
import { lapsUsed, lastJudgement, openLap, type RunState } from "./state.ts";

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
  if (judgement?.needs) return end("PAUSE", "needs_flag", judgement.verdict.summary);
  if (judgement?.verdict.status === "error") return end("ERROR", "gate", `gate error: ${judgement.verdict.summary}`);
  // A tool gets a second turn only if its first was cut short.
  if (judgement && plan.must_finish) return end("HALT", "laps", "the gate rejected what the tool made");
  return judgement ? beforeLap(state, now) : beforeVerdict(state, now);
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
