// What a race does next. The lap rule says what each candidate would do alone, and this only chooses among those steps.
import { isWorse } from "./best-lap.ts";
import type { Ending } from "./events.ts";
import { bestKept, isDoubted } from "./improvement.ts";
import type { Step } from "./lap-rule.ts";
import { gainOf } from "./measure.ts";
import { isUnproven } from "./proof.ts";
import { type Candidate, candidatesOf, forked } from "./race.ts";
import { divideBudget } from "./race-budget.ts";
import { lapsUsed, lastJudgement, latestJudgement, type RunState } from "./state.ts";
import { mean } from "./statistics.ts";

interface Entry {
  number: number;
  state: Candidate;
  step: Step;
}

/** One candidate's ending for one of these causes is the whole run's. */
const FINAL: Ending["cause"][] = ["passed", "rejected", "already_passing", "gate", "needs_flag", "drift", "engine"];
/** Once every candidate has ended, the run ends with the first of these. What a person can act on comes first. */
const PREFERRED: Ending["cause"][] = [
  ...(["approval", "stopped", "blocked", "limited"] as const),
  ...(["unmetered", "cost", "tokens", "time", "laps", "stall", "runner"] as const),
];

/** A pass with an open question does not win while another candidate may still earn one without. */
function isInQuestion(state: Candidate): boolean {
  const judgement = lastJudgement(state);
  if (!judgement || judgement.review?.doubt || judgement.examinations?.some(({ outcome }) => outcome === "doubt"))
    return true;
  if (state.doubts && Object.values(state.race.others).some(({ doubts }) => !doubts)) return true;
  return state.plan.task_kind ? isUnproven(state.plan, judgement) : judgement.proposals !== undefined;
}

const isFinal = ({ state, step }: Entry): boolean =>
  step.do === "end" &&
  (FINAL.includes(step.ending.cause) || (step.ending.cause === "approval" && !isInQuestion(state)));

export function raceStep(state: Candidate, stepAlone: (state: RunState) => Step): Step {
  const entries = entriesOf(state, stepAlone);
  const isRunning = entries.some(({ step }) => step.do === "recover");
  // A worker beside a measurement would add to its noise, so a round is measured once all its turns are over.
  if (state.plan.measure) return isRunning ? { do: "await" } : afterRound(state, entries, stepAlone);

  const final = entries.find(isFinal);
  if (final && isRunning) {
    const isWon = final.step.do === "end" && ["passed", "approval"].includes(final.step.ending.cause);
    return { do: "cancel", reason: isWon ? `candidate ${final.number} passed first` : "the run is ending" };
  }
  if (final) return asCurrent(state, final);

  const reading = entries.find(({ step }) => step.do === "read");
  if (reading) return reading.step;
  const finishedAtMs = (entry: Entry) => entry.state.laps.at(-1)?.work?.clock_ms ?? 0;
  const [due] = entries
    .filter(({ step }) => !["recover", "work", "wait", "end"].includes(step.do))
    .sort((a, b) => finishedAtMs(a) - finishedAtMs(b));
  // A reviewer may spend all that is left, so it cannot run beside a turn that holds a share.
  if (due) return isRunning && state.plan.reviewers ? { do: "await" } : asCurrent(state, due);

  if (!state.race.isForkDue) return startOrEnd(state, entries, isRunning);
  if (isRunning) return { do: "await" };
  const best = bestOf(entries);
  if (best.number !== state.race.current) return { do: "switch", to: best.number };
  const next = forked(state);
  return startOrEnd(next, entriesOf(next, stepAlone), false);
}

/** Under a measure: every candidate is judged, and then the run is the one with the best number. */
function afterRound(state: Candidate, entries: Entry[], stepAlone: (state: RunState) => Step): Step {
  const due =
    entries.find(({ step }) => step.do === "end" && ["gate", "needs_flag"].includes(step.ending.cause)) ??
    entries.find(({ step }) => ["judge", "revert", "release"].includes(step.do));
  if (due) return asCurrent(state, due);
  const winner = entries.reduce((best, entry) => (isAhead(entry.state, best.state) ? entry : best));
  if (winner.number !== state.race.current || winner.step.do !== "work") return asCurrent(state, winner);
  const next = forked(state);
  return startOrEnd(next, entriesOf(next, stepAlone), false);
}

/** Gains are compared as each was measured, beside the tree that the round began with, so drift favours neither. */
function isAhead(one: RunState, other: RunState): boolean {
  function rank(state: RunState): number[] {
    const { number = 0, judgement } = bestKept(state) ?? {};
    const { comparison } = judgement ?? {};
    const { measure } = state.plan;
    const gain = comparison && measure ? gainOf(measure.better, mean(comparison.before), mean(comparison.after)) : 0;
    return [number, Number(!isDoubted(judgement)), gain, state.laps.length, Number(!state.obstacle)];
  }
  const others = rank(other);
  const differences = rank(one).map((value, index) => value - (others[index] ?? 0));
  return (differences.find(Boolean) ?? 0) > 0;
}

/** The current candidate comes first, so that it is preferred in a tie. */
const entriesOf = (state: Candidate, stepAlone: (state: RunState) => Step): Entry[] =>
  candidatesOf(state)
    .map((each) => ({ number: each.race.current, state: each, step: stepAlone(each) }))
    .sort((a, b) => Number(b.number === state.race.current) - Number(a.number === state.race.current));

const asCurrent = (state: Candidate, { number, step }: Pick<Entry, "number" | "step">): Step =>
  number === state.race.current ? step : { do: "switch", to: number };

function startOrEnd(state: Candidate, entries: Entry[], isRunning: boolean): Step {
  const ready = entries
    .flatMap(({ number, step }) => (step.do === "work" ? { ...step, candidate: number } : []))
    .sort((a, b) => a.lap - b.lap || a.candidate - b.candidate);
  const lapsLeft = state.settings.bounds.max_iterations - lapsUsed(state);
  const { count, share } = divideBudget(state, Math.min(ready.length, lapsLeft));
  const starting = ready.slice(0, count);
  if (count > 0) {
    const turns = starting.map(({ candidate, lap, worker }) => ({ candidate, lap, worker, share }));
    return { do: "race", turns, withinMs: Math.min(...starting.map(({ withinMs }) => withinMs)) };
  }

  const waits = entries.flatMap(({ step }) => (step.do === "wait" ? step.forMs : []));
  const forMs = waits.length > 0 ? Math.min(...waits) : undefined;
  if (isRunning) return { do: "await", forMs };
  if (forMs !== undefined) return { do: "wait", forMs };

  const rank = ({ step }: Entry) => (step.do === "end" ? PREFERRED.indexOf(step.ending.cause) : PREFERRED.length);
  const first = entries.reduce((best, entry) => (rank(entry) < rank(best) ? entry : best));
  const isItsOwn = first.step.do === "end" && ["approval", "blocked"].includes(first.step.ending.cause);
  return asCurrent(state, { number: (isItsOwn ? first : bestOf(entries)).number, step: first.step });
}

/** The candidate whose work is nearest to passing. */
function bestOf(entries: Entry[]): Entry {
  const judgementOf = ({ state }: Entry) =>
    state.laps.some(({ judgement }) => judgement) ? latestJudgement(state) : undefined;
  function failures(entry: Entry): number {
    const verdict = judgementOf(entry)?.verdict;
    if (verdict?.status !== "fail") return verdict?.status === "pass" ? -Number.MAX_VALUE : Number.POSITIVE_INFINITY;
    if (verdict.measure) return gainOf(verdict.measure.better, verdict.measure.value, 0);
    const failed = verdict.counts?.reduce((sum, count) => sum + count.failed, 0);
    return failed || verdict.findings.length || Number.MAX_SAFE_INTEGER;
  }
  const isUntouched = ({ state }: Entry) => Number(state.tree === state.plan.base);
  function isBehind(a: Entry, b: Entry): number {
    const [one, other] = [judgementOf(a), judgementOf(b)];
    return Number(one !== undefined && other !== undefined && isWorse(one, other));
  }
  // A count alone would favour a test file that no longer loads, which is one failure.
  const isBetter = (a: Entry, b: Entry) =>
    (isBehind(a, b) - isBehind(b, a) || failures(a) - failures(b) || isUntouched(a) - isUntouched(b)) < 0;
  return entries.reduce((best, entry) => (isBetter(entry, best) ? entry : best));
}
