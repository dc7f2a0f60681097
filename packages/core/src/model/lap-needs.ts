// What a resume has to bring before a run can take a lap. It tries resumes on the fold and asks the lap rule, so it
// cannot disagree with either.
import { takesNotes } from "./approval.ts";
import { Bounds } from "./bounds.ts";
import { changeCaps, DEFAULT_UNPRICED_TOKENS } from "./default-cap.ts";
import type { Ending } from "./events.ts";
import { advance } from "./fold.ts";
import { beforeLap, nextStep } from "./lap-rule.ts";
import type { Settings } from "./plan.ts";
import type { RunState } from "./state.ts";

/** Higher bounds, by the names of their flags. */
export type Raised = Partial<Record<"max-iterations" | "max-wallclock" | "max-tokens" | "max-cost-usd", number>>;

export interface LapNeeds {
  raised: Raised;
  /** The worker's question needs an answer, or a stall needs a hint. */
  needsAnswer: boolean;
  /** The worker does not report what a cap is on. */
  needsMeter: boolean;
  /** Each ending that the run would come to without these. */
  reasons: string[];
  /** True if a bound is in the way that cannot be raised any further. */
  isExhausted: boolean;
}

export interface Resume {
  settings: Settings;
  answer?: string;
  /** Milliseconds since the epoch. Without it, a provider's limit is taken to have lifted. */
  wallMs?: number;
}

const LAPS = { bound: "max_iterations", flag: "max-iterations", most: Bounds.shape.max_iterations.maxValue } as const;
const TIME = { bound: "max_wallclock_s", flag: "max-wallclock", most: Bounds.shape.max_wallclock_s.maxValue } as const;
const BOUND_BEHIND = {
  laps: LAPS,
  time: TIME,
  limited: TIME,
  tokens: { bound: "max_tokens", flag: "max-tokens", most: Number.MAX_SAFE_INTEGER },
  cost: { bound: "max_cost_usd", flag: "max-cost-usd", most: Number.MAX_SAFE_INTEGER },
} as const;
const isOfBound = (cause: Ending["cause"]): cause is keyof typeof BOUND_BEHIND => cause in BOUND_BEHIND;

const resumed = (state: RunState, { settings, answer }: Resume): RunState =>
  advance(structuredClone(state), {
    type: "run.resumed",
    ts: state.updatedAt,
    clock_ms: state.clockMs,
    terms: settings,
    answer,
  });

const nowOf = ({ clockMs }: RunState, { wallMs = Number.POSITIVE_INFINITY }: Resume) => ({ clockMs, wallMs });

/** What a lap needs beyond this resume. Each bound that is in the way is doubled until it is not. */
export function lapNeeds(state: RunState, given: Resume = { settings: state.settings }): LapNeeds {
  const needs = { raised: {} as Raised, needsAnswer: false, needsMeter: false, isExhausted: false };
  const reasons = new Map<Ending["cause"], string>();
  let { settings, answer } = given;
  for (;;) {
    const trial = resumed(state, { settings, answer });
    if (needs.needsMeter) trial.excused = trial.turns.length;
    const step = beforeLap(trial, nowOf(state, given));
    if (step.do !== "end") break;
    const { cause, reason } = step.ending;
    const isNew = !reasons.has(cause);
    if (isOfBound(cause)) {
      const { bound, flag, most } = BOUND_BEHIND[cause];
      const present = settings.bounds[bound] ?? DEFAULT_UNPRICED_TOKENS;
      const higher = Math.min(most ?? Number.POSITIVE_INFINITY, present * 2);
      needs.isExhausted = higher <= present;
      if (!needs.isExhausted) needs.raised[flag] = higher;
      settings = { ...settings, ...changeCaps(settings, { [bound]: higher }) };
    } else if (isNew && cause === "unmetered") needs.needsMeter = true;
    else if (isNew && (cause === "stall" || cause === "blocked")) [needs.needsAnswer, answer] = [true, "..."];
    else break;
    if (isNew) reasons.set(cause, reason);
    if (needs.isExhausted) break;
  }
  return { ...needs, reasons: [...reasons.values()] };
}

/**
 * What this resume lacks, if it would end again at once. Undefined if it has something to do, which may be a check
 * and not a lap, or if the run has yet to record an ending.
 */
export function lackingIn(state: RunState, resume: Resume): LapNeeds | undefined {
  if (!state.ending) return undefined;
  const step = nextStep(resumed(state, resume), nowOf(state, resume));
  if (step.do !== "end") return undefined;
  const { cause, reason } = step.ending;
  if (cause === "rejected" && takesNotes(state)) {
    const needs = lapNeeds(state, { ...resume, answer: "..." });
    return { ...needs, needsAnswer: true, reasons: [reason, ...needs.reasons] };
  }
  if (!isOfBound(cause) && !["unmetered", "stall", "blocked"].includes(cause)) return undefined;
  const needs = lapNeeds(state, resume);
  return needs.reasons.length > 0 ? needs : undefined;
}
