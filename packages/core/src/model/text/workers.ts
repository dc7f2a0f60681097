// What each worker of a run, and each candidate of a race, has done and spent.
import { plural, showCount, showMoney } from "../../system/format.ts";
import { remainingWorkers } from "../fallback.ts";
import { workersOf } from "../plan.ts";
import { viewOf } from "../race.ts";
import { type Total, totalOf } from "../spend.ts";
import type { RunState } from "../state.ts";
import { showTotal } from "./use.ts";

export interface WorkerSpend {
  worker: string;
  /** In a race. A worker then has an entry for each candidate that it worked for. */
  candidate?: number;
  /** With those that the provider refused, which are no laps. */
  turns: number;
  tokens: Total;
  cost_usd: Total;
}

/** In the order of their first turns. Undefined unless the run has had a fallback or a race. */
export function spendByWorker({ turns, settingsHistory }: RunState): WorkerSpend[] | undefined {
  if (!settingsHistory.some(({ fallbacks, race }) => fallbacks ?? race)) return undefined;
  const groups = new Map<string, Pick<WorkerSpend, "worker" | "candidate"> & Pick<RunState, "turns">>();
  for (const turn of turns) {
    const { worker, candidate } = turn;
    if (worker === undefined) continue;
    const key = `${candidate} ${worker}`;
    const group = groups.get(key) ?? { worker, candidate, turns: [] };
    group.turns.push(turn);
    groups.set(key, group);
  }
  return Array.from(groups.values(), (group) => ({
    ...group,
    turns: group.turns.length,
    tokens: totalOf(group, "tokens"),
    cost_usd: totalOf(group, "cost_usd"),
  }));
}

export const showWorkerSpend = ({ worker, candidate, turns, tokens, cost_usd }: WorkerSpend): string =>
  `${candidate ? `candidate ${candidate}, ` : ""}${worker}: ${plural(turns, "turn")}; tokens ${showTotal(tokens, showCount)}; cost ${showTotal(cost_usd, showMoney)}`;

/** Why the turn that a candidate has just begun is not that of the worker before, if it is not. */
export function describeHandOver(run: RunState, candidate: number | undefined): string | undefined {
  const state = viewOf(run, candidate);
  const labelOf = (worker: number) => workersOf(state.settings)[worker]?.runner.label;
  const [before, now] = state.turns.filter((turn) => !turn.by && turn.candidate === candidate).slice(-2);
  if (!state.settings.fallbacks || !now || before?.worker === now.worker) return undefined;
  const [first = state.worker] = remainingWorkers(state);
  if (first !== state.worker) return `${now.worker} stands in for ${labelOf(first)} during its limit`;
  const cause = state.replaced.find(({ worker }) => labelOf(worker) === before?.worker)?.cause;
  return `${now.worker} takes over${cause ? `, since ${before?.worker} ${cause === "stall" ? "made no progress" : "failed"}` : ""}`;
}
