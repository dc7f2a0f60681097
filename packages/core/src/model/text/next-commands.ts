import { showCommand } from "../../system/command-line.ts";
import { takesNotes } from "../approval.ts";
import type { Bounds } from "../bounds.ts";
import { describeCrashes } from "../crashes.ts";
import type { Ending, TestSummary } from "../events.ts";
import { type LapNeeds, lapNeeds } from "../lap-needs.ts";
import { earlierPass, lapsUsed, latestTests, type RunState } from "../state.ts";
import { higherCeiling, higherLaps, showNeeds, showRaised } from "./higher-bound.ts";

export interface NextCommand {
  command: string;
  purpose: string;
}

/** As much of a run as decides what to type next. A receipt holds it too. */
interface RunFacts {
  id: string;
  cause: Ending["cause"];
  bounds: Bounds;
  laps: number;
  isChanged: boolean;
  hasDropped: boolean;
  /** Whether a person may answer a pass with a note, in place of a decision. */
  takesNotes: boolean;
  hasEarlierPass?: boolean;
  tests?: TestSummary;
  /** Dropped edits that --allow would bring back, as they would be typed. */
  releasable?: string[];
  /** Without it, only the bound that ended the run is known. */
  needs?: LapNeeds;
  isCrashing?: boolean;
}

/** What the user would type next, given how the run ended. `run` is the argument that names it. */
export const nextCommands = (state: RunState, run = state.id): NextCommand[] =>
  commandsFor({
    id: run,
    cause: state.ending?.cause ?? "stopped",
    bounds: state.settings.bounds,
    laps: lapsUsed(state),
    isChanged: state.tree !== state.plan.base,
    hasDropped: state.leftOut.size > 0 && state.laps.some(({ work }) => work?.attempted),
    takesNotes: takesNotes(state),
    hasEarlierPass: earlierPass(state) !== undefined,
    tests: latestTests(state),
    releasable: releasableIn(state),
    needs: lapNeeds(state),
    isCrashing: describeCrashes(state) !== undefined,
  });

const MOST_OFFERED = 20;

/** The glob that matches one path from the top of the tree, and nothing else. */
export const globOf = (path: string): string => `/${path.replace(/[\\*?[{(]/g, "\\$&")}`;

/** The dropped edits that were protected for the gate's sake. The user's own --forbid and --scope stay. */
export function releasableIn({ leftOut, plan }: RunState): string[] {
  const paths = [...leftOut].flatMap(([path, why]) => (NOT_RELEASABLE.test(why) ? [] : globOf(path)));
  // Under a measure, the edit may be to the benchmark, and would then count as a gain.
  return plan.repository && !plan.contract && !plan.measure ? paths.slice(0, MOST_OFFERED) : [];
}

const NOT_RELEASABLE = /forbid list|outside the (scope|tree)|is reserved|no authority|UTF-8|too long/;

export const repeated = (flag: string, values: readonly string[]) =>
  showCommand(values.flatMap((value) => [flag, value]));

/** The old failures that a halt offers to set aside. With nothing fixed, that would leave no task. */
export function failuresToSetAside(cause: Ending["cause"], tests: TestSummary | undefined): string[] {
  const isHalted = ["laps", "stall", "time", "tokens", "cost"].includes(cause);
  return isHalted && tests && tests.fixed.count > 0 && tests.old.count <= MOST_OFFERED ? tests.old.names : [];
}

export function commandsFor(facts: RunFacts): NextCommand[] {
  const { id, cause, bounds, laps, isChanged, hasDropped, takesNotes, tests, releasable = [] } = facts;
  const bl = (command: string, purpose: string, flags = "") => ({
    command: `bl ${command} ${id} ${flags}`.trim(),
    purpose,
  });
  const { needs = { raised: higherCeiling(cause, bounds) ?? higherLaps(bounds.max_iterations, laps) } } = facts;
  const goOn = (purpose: string) => (facts.needs?.isExhausted ? [] : [bl("resume", purpose, showNeeds(needs))]);
  const raise = goOn("go on with a higher bound");
  const answer = showNeeds({ raised: needs.raised, needsAnswer: true });
  const withOtherWorker = goOn("go on once that is fixed, or add --runner or --agent-cmd");
  const look = isChanged ? [bl("diff", "look at the change")] : [];
  const sendBack = takesNotes ? [bl("resume", "send it back with a note", answer)] : [];
  const byCause: Record<Ending["cause"], NextCommand[]> = {
    passed: [...look.map(() => bl("apply", "take it")), bl("verify", "check the record")],
    approval: [bl("approve", "accept the work (or add --decision rejected)"), ...sendBack],
    drift: [
      bl("resume", "go on once the source of truth is as it was"),
      bl("resume", "accept the move, and tell the worker of it", answer),
    ],
    blocked: [bl("resume", "answer the worker", answer)],
    stall: facts.isCrashing ? withOtherWorker : [bl("resume", "go on with a hint", answer)],
    laps: raise,
    time: raise,
    tokens: raise,
    cost: raise,
    unmetered: [bl("resume", "go on with a worker that reports its spend", showNeeds({ ...needs, needsMeter: true }))],
    limited: goOn("go on once the limit has lifted"),
    stopped: goOn("go on"),
    gate: [bl("resume", "go on once that is fixed; a different gate needs a new run")],
    runner: withOtherWorker,
    engine: goOn("go on once that is fixed"),
    rejected: sendBack,
    node: [],
    already_passing: [],
    needs_flag: [bl("resume", "go on, with the flag that is named above")],
  };
  const dropped = hasDropped ? [bl("diff", "see the edits that were dropped", "--dropped")] : [];
  const release =
    releasable.length > 0
      ? [bl("resume", "take the dropped edits, and judge again", repeated("--allow", releasable))]
      : [];
  const old = failuresToSetAside(cause, tests);
  const moreTime = cause === "time" ? showRaised(needs.raised) : "";
  const setAside =
    old.length > 0
      ? [bl("resume", "set aside what has failed from the start", `${repeated("--known-failure", old)} ${moreTime}`)]
      : [];
  const back = facts.hasEarlierPass ? [bl("resume", "go back to the last lap that passed", "--last-pass")] : [];
  const review = cause === "approval" ? [bl("review", "see the evidence and the change, and decide")] : [];
  return [...review, ...look, ...dropped, ...setAside, ...byCause[cause], ...back, ...release];
}
