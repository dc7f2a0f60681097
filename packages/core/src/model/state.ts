import type { Reading, SourceReadings } from "./drift.ts";
import type { Ending, EventOf, Examination, NetChange, Share } from "./events.ts";
import type { Plan, Settings } from "./plan.ts";
import type { Race } from "./race.ts";
import type { Reviews } from "./review.ts";
import type { Accounts } from "./spend.ts";

export type RecordedJudgement = EventOf<"lap.judged">;
export type Work = EventOf<"lap.worked">;

export interface Lap {
  number: number;
  /** What its worker started from: the snapshot, and the source of truth as last read. */
  read: { tree: string; sources: Reading[] };
  promptBytes?: number;
  /** The index of its turn in `RunState.turns`. */
  turn: number;
  share?: Share;
  work?: Work;
  judgement?: RecordedJudgement;
  /** Whether its tree was new to the run, and so was its failure or its shortfall the lowest yet. */
  progressed?: boolean;
  /** How its snapshot differs from the base, once it has been judged. */
  net?: NetChange;
  /** Set if its edits were put back: the lap whose snapshot took their place. */
  revertedTo?: number;
}

/**
 * All there is to know about a run. It is the fold of its events and nothing else. In a race, the tree, the laps and
 * what follows from them are those of the current candidate.
 */
export interface RunState {
  id: string;
  startedAt: string;
  updatedAt: string;
  clockMs: number;
  plan: Plan;
  settings: Settings;
  /** The settings it started with, then those of each resume that changed them. */
  settingsHistory: Settings[];
  /** The latest snapshot. */
  tree: string;
  /** Lap 0: the gate's judgement of the untouched base. */
  baseline?: RecordedJudgement;
  laps: Lap[];
  /** How the latest snapshot differs from the base. */
  net: NetChange;
  /** The closing message of the latest turn that counted as a lap or edited a file. */
  summary?: string;
  turns: Accounts["turns"];
  reviews: Reviews;
  sources: SourceReadings;
  seen: { trees: Set<string>; failures: Set<string> };
  /** What examining the run's passes has left in doubt, and the first lap that did. Only a person can end such a run. */
  doubts?: { since: number; all: Examination[] };
  /** The first lap of a task that passed with no test that fails without its change. */
  unprovenSince?: number;
  /** Why each dropped edit is not in the result, by its path. */
  leftOut: Map<string, string>;
  /** Set when a resume has released files, until their dropped edits have been put back. */
  isReleaseDue: boolean;
  /** Laps in a row without progress. */
  stalled: number;
  excused: Accounts["excused"];
  /** Set when a person has answered the latest judgement with guidance in place of an approval. */
  isSentBack: boolean;
  /** What blocks the next turn. */
  obstacle?: Obstacle;
  /** The worker of the latest turn, as an index into `workersOf`. */
  worker: number;
  /** The workers that have given way to the next. */
  replaced: { worker: number; cause: "stall" | "failed" }[];
  /** By worker: the limit with which its provider refused its latest turn, and how many in a row that makes. */
  limits: Record<number, { reason: string; retryAt: string; times: number }>;
  race?: Race;
  /** Under a measure: the fresh measurements of results. */
  confirmations: EventOf<"result.measured">[];
  /** Answers and steering from the user, oldest first. */
  guidance: string[];
  blocked: EventOf<"egress.blocked">[];
  approval?: EventOf<"approval.decided">;
  stop?: string;
  ending?: Ending;
}

type Obstacle = { kind: "blocked"; question: string } | { kind: "failed"; reason: string };

/** The latest lap, if its turn began and has no snapshot. If the run is not live, its edits are only in the work tree. */
export function openLap({ laps }: Pick<RunState, "laps">): Lap | undefined {
  const lap = laps.at(-1);
  return lap?.work ? undefined : lap;
}

/** The same of any candidate. */
export const unsavedLap = (state: RunState): Lap | undefined =>
  [state, ...Object.values(state.race?.others ?? {})].map(openLap).find(Boolean);

/** How many laps count against the bound: in a race, those of every candidate. */
export const lapsUsed = ({ race, laps }: RunState): number => race?.laps ?? laps.length;

/** The lap that the run was left at by this one: itself, unless it was put back. Undefined stands for lap 0. */
const standingFor = ({ laps }: RunState, lap: Lap | undefined): Lap | undefined =>
  lap?.revertedTo === undefined ? lap : laps[lap.revertedTo - 1];

/** The lap whose work the latest snapshot is. */
const resultLap = (state: RunState): Lap | undefined => standingFor(state, state.laps.at(-1));

/** The judgement of that lap, or of the base if there is none. Undefined while one is due. */
export function lastJudgement(state: RunState): RecordedJudgement | undefined {
  const lap = resultLap(state);
  return lap ? lap.judgement : state.baseline;
}

/** The same, or the one before it while one is due. */
export function latestJudgement(state: RunState): RecordedJudgement | undefined {
  const settled = state.laps.findLast(({ judgement, revertedTo }) => judgement ?? revertedTo !== undefined);
  return standingFor(state, settled)?.judgement ?? state.baseline;
}

/** The tests of the latest lap that has a verdict. */
export const latestTests = (state: RunState): RecordedJudgement["tests"] => latestJudgement(state)?.tests;

/** The last lap that passed, if the laps since have failed, as they can after a doubt or a person's note. */
export function earlierPass(state: RunState): Lap | undefined {
  // A source of truth may have moved since.
  if (state.plan.contract?.source_of_truth.length) return undefined;
  // Under a measure, a run always goes back to its last pass by itself.
  if (state.plan.measure) return undefined;
  const pass = state.laps.findLast(({ judgement }) => judgement?.verdict.status === "pass");
  const isRejected = state.approval?.decision === "rejected" && state.approval.tree === pass?.judgement?.tree;
  const isCurrent = pass === state.laps.at(-1) && !state.isSentBack;
  return isCurrent || isRejected || unsavedLap(state) ? undefined : pass;
}
