// What the inbox says that a run needs from a person.
import {
  askedIn,
  type Ending,
  type GraphState,
  type Matter,
  mattersIn,
  plural,
  type RunState,
} from "@bounded-loops/core/internal/model";
import type { RunBrief } from "../protocol.ts";

const OF_CAUSE: Partial<Record<Ending["cause"], string>> = {
  blocked: "Answer the worker",
  drift: "Its source of truth moved",
  needs_flag: "It needs access",
  limited: "Resume when the limit lifts",
  stall: "Give it a hint",
  laps: "Out of laps",
  time: "Out of time",
  tokens: "At its cap on tokens",
  cost: "At its cap on cost",
};

function describe(matter: Matter): string | undefined {
  if (matter.about === "result") return undefined;
  if (matter.about === "obstacle") return OF_CAUSE[matter.ending.cause];
  if (matter.about === "tasks")
    return `Review ${plural(matter.work.filter(({ setAside }) => !setAside).length, "task")}`;
  if (!matter.question) return "Review the work";
  return matter.question.about === "effect" ? "Confirm an effect" : "Decide on an approval";
}

const isRejected = (state: RunState | GraphState): boolean =>
  "nodes" in state
    ? [...state.nodes.values()].some(({ decision, status }) => status === "FAILED" && decision?.decision === "rejected")
    : state.ending?.cause === "rejected";

/** A run that a person has stopped or rejected needs nothing more. */
export function needOf(state: RunState | GraphState, status: RunBrief["status"]): string | undefined {
  if (status === "INTERRUPTED") return "Resume or stop it";
  if (status === "RUNNING") return "nodes" in state ? askedIn(state).map(describe)[0] : undefined;
  if (!["PAUSE", "HALT", "ERROR"].includes(status) || isRejected(state)) return undefined;
  return mattersIn(state).map(describe)[0] ?? "See what failed";
}
