// The state of a race. Each candidate has its own tree and laps, and all else is shared. `RunState` holds the current
// candidate's part, so the fold, the lap rule and every view treat a candidate as they treat a lone worker.
import type { Lap, RunState } from "./state.ts";

/** Whether each candidate has a field for itself. */
const IS_OWN = {
  tree: true,
  laps: true,
  net: true,
  summary: true,
  seen: true,
  doubts: true,
  unprovenSince: true,
  leftOut: true,
  isReleaseDue: true,
  stalled: true,
  isSentBack: true,
  obstacle: true,
  worker: true,
  replaced: true,
  id: false,
  startedAt: false,
  updatedAt: false,
  clockMs: false,
  plan: false,
  settings: false,
  settingsHistory: false,
  baseline: false,
  turns: false,
  reviews: false,
  sources: false,
  excused: false,
  limits: false,
  race: false,
  confirmations: false,
  guidance: false,
  blocked: false,
  approval: false,
  stop: false,
  ending: false,
} as const satisfies Record<keyof RunState, boolean>;

type OwnKey = { [Key in keyof typeof IS_OWN]: (typeof IS_OWN)[Key] extends true ? Key : never }[keyof typeof IS_OWN];
const OWN_KEYS = Object.entries(IS_OWN).flatMap(([key, isOwn]) => (isOwn ? (key as OwnKey) : []));

export interface Race {
  /** Candidates are numbered from 1. */
  current: number;
  others: Record<number, Pick<RunState, OwnKey>>;
  /** The laps of all candidates, with those from before the race. */
  laps: number;
  /** Set while the next turns are all to start from the current candidate's work. */
  isForkDue: boolean;
  /** Under a measure, the laps that no candidate has any more, since a later round started from another's. */
  lost?: Lap[];
}

/** A `RunState` as one candidate has it. */
export type Candidate = RunState & { race: Race };

export const isRace = (state: RunState): state is Candidate => state.race !== undefined;

const ownPart = (state: RunState) =>
  Object.fromEntries(OWN_KEYS.map((key) => [key, state[key]])) as Pick<RunState, OwnKey>;

/** Copies all that the fold changes in place. A Temporal workflow has no `structuredClone`. */
const copyOf = (state: RunState): Pick<RunState, OwnKey> => ({
  ...ownPart(state),
  laps: state.laps.map((lap) => ({ ...lap })),
  seen: { trees: new Set(state.seen.trees), failures: new Set(state.seen.failures) },
  leftOut: new Map(state.leftOut),
  replaced: [...state.replaced],
});

/** Has the run's next turns start from one tree, as many at once as its settings say. */
export function beginRace(state: RunState): void {
  state.race = { current: 1, others: {}, laps: state.laps.length, ...state.race, isForkDue: true };
}

export function switchTo(state: RunState, candidate: number): void {
  const { race } = state;
  if (candidate === race?.current) return;
  const { [candidate]: wanted, ...others } = race?.others ?? {};
  if (!race || !wanted) throw new Error(`there is no candidate ${candidate}`);
  state.race = { ...race, current: candidate, others: { ...others, [race.current]: ownPart(state) } };
  Object.assign(state, wanted);
}

/** Makes a change to one candidate, and leaves the current one current. */
export function asCandidate(state: RunState, candidate: number | undefined, change: () => void): void {
  const current = state.race?.current;
  if (candidate !== undefined) switchTo(state, candidate);
  try {
    change();
  } finally {
    if (current !== undefined) switchTo(state, current);
  }
}

/** If a fork is due, replaces every candidate with a copy of the current one. */
export function forkIfDue(state: RunState): void {
  const { race, settings } = state;
  if (!race?.isForkDue) return;
  const numbers = Array.from({ length: settings.race ?? 1 }, (_, index) => index + 1);
  const current = numbers.includes(race.current) ? race.current : 1;
  const others = Object.fromEntries(numbers.flatMap((number) => (number === current ? [] : [[number, copyOf(state)]])));
  const lost = state.plan.measure && lostLaps(state);
  state.race = { ...race, current, others, isForkDue: false, ...(lost && { lost }) };
}

/** The laps of a race that the current candidate does not have. */
export function lostLaps({ race, laps }: RunState): Lap[] {
  const own = new Set(laps.map(({ turn }) => turn));
  const all = [...(race?.lost ?? []), ...Object.values(race?.others ?? {}).flatMap((other) => other.laps)];
  return [...new Map(all.map((lap) => [lap.turn, lap])).values()].filter(({ turn }) => !own.has(turn));
}

/** The state that the next turns start from. It is for reading only. */
export function forked<State extends RunState>(state: State): State {
  const view = { ...state };
  forkIfDue(view);
  return view;
}

/** The state as one candidate has it, or the state itself outside a race. It is for reading only. */
export function viewOf<State extends RunState>(state: State, candidate: number | undefined): State {
  const view = { ...state };
  if (candidate !== undefined) switchTo(view, candidate);
  return view;
}

/** Each candidate's view, by number. Outside a race there is just the run's own. */
export function candidatesOf<State extends RunState>(state: State): State[] {
  if (!state.race) return [state];
  const numbers = [state.race.current, ...Object.keys(state.race.others).map(Number)];
  return numbers.sort((a, b) => a - b).map((number) => viewOf(state, number));
}
