// A run's progress: a line for each event and, on a terminal, the latest output and a status line beneath them.

import type { RunOptions } from "@bounded-loops/core/internal/engine";
import {
  describeAt,
  describeComparison,
  describeHandOver,
  type Event,
  isUnproven,
  lapsUsed,
  type RunState,
  remainingWorkers,
  type Step,
  showCount,
  showDuration,
  showMoney,
  showValue,
  someOf,
  totalOf,
  viewOf,
} from "@bounded-loops/core/internal/model";
import { tailOf } from "./layout.ts";
import { liveLine } from "./live-line.ts";
import { type Line, oneLine, styled } from "./print.ts";

const MAX_DROPPED = 5;
/** After each of these, a line of its own stands for the output. */
export const ENDS_OUTPUT: Event["type"][] = [
  "lap.worked",
  "lap.judged",
  "result.measured",
  "review.ended",
  "run.ended",
];

export const candidateOf = (event: Event): number | undefined => ("candidate" in event ? event.candidate : undefined);

export function showProgress(
  stream: NodeJS.WriteStream,
): Pick<RunOptions, "onEvent" | "onStep" | "onLog"> & { end(): void } {
  let latest: { state: RunState; atMs: number } | undefined;
  let doing = "preparing";
  const live = liveLine(
    stream,
    () => latest && `${budgetLeft(latest.state, performance.now() - latest.atMs)} · ${doing}`,
  );

  return {
    onEvent(event, state) {
      latest = { state, atMs: performance.now() };
      if (event.type === "lap.started") doing = "the worker's turn";
      if (ENDS_OUTPUT.includes(event.type)) live.forget({ candidate: candidateOf(event) });
      live.print(describeEvent(event, state));
    },
    onStep(step) {
      doing = describeStep(step);
    },
    onLog: live.onLog,
    end: live.end,
  };
}

function describeStep(step: Step): string {
  if (step.do === "wait") return `waiting ${showDuration(step.forMs)} for the limit to lift`;
  return {
    judge: "the gate is judging",
    revert: "going back to the best lap",
    confirm: "measuring the result afresh",
    work: "preparing",
    race: "preparing",
    await: "the workers' turns",
    cancel: "stopping the other workers",
    switch: "preparing",
    read: "reading the source of truth",
    recover: "recovering the last turn's edits",
    release: "taking the released edits",
    end: "finishing",
  }[step.do];
}

function budgetLeft(state: RunState, sinceMs: number): string {
  const { max_iterations, max_wallclock_s, max_tokens, max_cost_usd } = state.settings.bounds;
  const left = [
    showDuration(Math.round(max_wallclock_s - (state.clockMs + sinceMs) / 1000) * 1000),
    ...(max_tokens === null ? [] : [`${showCount(Math.max(0, max_tokens - totalOf(state, "tokens").amount))} tokens`]),
    ...(max_cost_usd === null ? [] : [showMoney(Math.max(0, max_cost_usd - totalOf(state, "cost_usd").amount))]),
  ];
  return `lap ${lapsUsed(state)}/${max_iterations} · ${left.join(", ")} left`;
}

/** Most events print nothing. */
export function describeEvent(event: Event, state: RunState): Line[] {
  const candidate = candidateOf(event);
  const lap = "lap" in event ? styled("dim", (candidate ? `#${candidate} ` : "") + `lap ${event.lap} `.padEnd(7)) : "";
  const warn = (text: string): Line => [lap, styled("yellow", oneLine(text))];
  switch (event.type) {
    case "run.started":
      return [styled("dim", `run ${state.id}`)];
    case "lap.started": {
      const handOver = describeHandOver(state, candidate);
      return handOver ? [warn(handOver)] : [];
    }
    case "lap.worked": {
      const { turn, changed, dropped, ignored = [] } = event;
      const own = viewOf(state, candidate && state.race?.others[candidate] && candidate);
      const hasOthers = remainingWorkers(own).length > 1;
      const newlyIgnored = ignored.filter((path) => !own.laps[event.lap - 2]?.work?.ignored?.includes(path));
      const claim = turn.outcome === "finished" && turn.claimed_done ? ", and says it is done" : "";
      return [
        [lap, `the worker changed ${changed.length > 0 ? oneLine(someOf(changed, 3)) : "nothing"}${claim}`],
        ...dropped.slice(0, MAX_DROPPED).map(({ path, why }) => warn(`dropped its edit to ${path}: ${why}`)),
        ...(dropped.length > MAX_DROPPED ? [warn("dropped more edits; the ledger lists them")] : []),
        ...(newlyIgnored.length > 0 ? [warn(`left out, since git ignores them: ${someOf(newlyIgnored)}`)] : []),
        ...(turn.outcome === "finished" && turn.warning ? [warn(turn.warning)] : []),
        ...(turn.outcome === "interrupted" ? [warn(`the turn was cut short: ${turn.reason}`)] : []),
        ...(turn.outcome === "limited"
          ? [warn(`${turn.reason}; ${hasOthers ? "it lasts" : "waiting"} until ${turn.retry_at}, at no cost in laps`)]
          : []),
        ...(turn.outcome === "failed" && (own.race || !own.obstacle) ? [warn(turn.reason)] : []),
      ];
    }
    case "lap.amended":
      return event.changed.length > 0 ? [warn(`the snapshot now has the edits to ${someOf(event.changed, 3)}`)] : [];
    case "lap.judged": {
      const { status, measure } = event.verdict;
      const summary = `${measure ? `${showValue(measure.value, measure.unit)}; ` : ""}${event.verdict.summary}`;
      // The ending says which flag is needed.
      if (event.needs) return tailOf(event.verdict.output, 5);
      // A gate that fails for the wrong reason is best seen before the first lap is paid for.
      const isBare = event.lap === 0 && event.verdict.status === "fail" && event.verdict.findings.length === 0;
      return [
        [lap, styled(status === "pass" ? "green" : "red", `${status}: `), oneLine(summary)],
        ...(event.examinations ?? []).flatMap((each) =>
          each.outcome === "doubt" && !each.unverified ? [warn(`doubt: ${describeAt(each)}`)] : [],
        ),
        ...(isUnproven(state.plan, event) ? [warn("no test fails without the change")] : []),
        ...(event.lap === 0 ? (event.verdict.set_aside ?? []) : []).map((label) =>
          warn(`set aside, since it fails already: ${label}`),
        ),
        ...(isBare ? tailOf(event.verdict.output, 5) : []),
      ];
    }
    case "lap.reverted":
      return [[lap, `put back, to lap ${event.to}, the best so far`]];
    case "result.measured": {
      const { comparison, problem = "" } = event;
      const said = comparison ? describeComparison(comparison, state.baseline?.noise?.unit) : oneLine(problem);
      return [[styled("dim", "result "), `measured afresh against the base: ${said}`]];
    }
    case "review.started":
      return [[lap, `the exact checks pass; asking ${oneLine(state.plan.reviewers?.[event.reviewer]?.label ?? "")}`]];
    case "review.ended":
      return event.turn.outcome === "limited"
        ? [warn(`${event.turn.reason}; waiting until ${event.turn.retry_at}`)]
        : [];
    case "egress.blocked":
      return [
        warn(
          `the ${event.by} was blocked from ${event.host}${event.by === "worker" || event.by === "setup" ? `; to allow it: --allow-host ${event.host.replace(/:443$/, "")}` : ""}`,
        ),
      ];
    case "guidance.given":
      return [`guidance: ${oneLine(event.text)}`];
    case "stop.requested":
      return [styled("yellow", `stopping: ${oneLine(event.reason)}`)];
    default:
      return [];
  }
}
