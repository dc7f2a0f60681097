// Drives the lap rule for several workers at once, with scripted results and a made-up clock.
import { Event } from "../../src/model/events.ts";
import { advance } from "../../src/model/fold.ts";
import { nextStep } from "../../src/model/lap-rule.ts";
import { candidatesOf } from "../../src/model/race.ts";
import { budgetLeft } from "../../src/model/race-budget.ts";
import { openLap } from "../../src/model/state.ts";
import { started, tree } from "./simulation.ts";

const EPOCH = Date.parse("2030-01-01T00:00:00Z");

export const workerNamed = (label: string) => ({
  runner: { spec: { kind: label }, label, plugins: [], demonstration: false },
});

function startedWith({ race = undefined, workers = ["a"], ...options }) {
  const event = started(options);
  const [first, ...fallbacks] = workers.map(workerNamed);
  return {
    ...event,
    terms: { ...event.terms, ...first, fallbacks: fallbacks.length > 0 ? fallbacks : undefined, race },
  };
}

/**
 * Goes on from `past` to an ending. `turnOf` says what a turn does, and `verdictOf` what the gate says of a tree's
 * number. A turn spends all that it wants or may, half of it at once.
 */
export function simulateRace(past, { turnOf, verdictOf }, first = {}) {
  const events = [];
  let state = structuredClone(past).reduce(advance, undefined);
  let clockMs = state?.clockMs ?? 0;
  let running = [];
  function append(draft) {
    const event = Event.parse({ ts: new Date(EPOCH + clockMs).toISOString(), clock_ms: clockMs, ...draft });
    events.push(event);
    state = advance(state, structuredClone(event));
  }
  const worked = ({ lap, candidate }, turn, spend, left) =>
    append({ type: "lap.worked", lap, candidate, turn, spend, tree: left, changed: [], dropped: [] });

  function start(order, withinMs) {
    const { lap, candidate, worker, share = budgetLeft(state) } = order;
    const label = worker === 0 ? state.settings.runner.label : state.settings.fallbacks[worker - 1].runner.label;
    const script = turnOf({ lap, candidate, worker: label, index: state.turns.length });
    const { outcome = "finished", leaves, tokens = 0, cost = 0, takesMs = 0, waitMs = 1000, ...rest } = script;
    const spend = {
      tokens: Math.min(tokens, share.tokens ?? tokens),
      cost_usd: Math.min(cost, share.cost_usd ?? cost),
    };
    const isCut = takesMs >= withinMs || spend.tokens < tokens || spend.cost_usd < cost;
    const endsAtMs = clockMs + Math.min(takesMs, withinMs);
    const retry_at = new Date(EPOCH + endsAtMs + waitMs).toISOString();
    const turn = { outcome: isCut ? "interrupted" : outcome, reason: outcome, claimed_done: false, retry_at, ...rest };
    append({ type: "lap.started", ...order, briefing: "" });
    const half = { tokens: Math.floor(spend.tokens / 2), cost_usd: spend.cost_usd / 2 };
    append({ type: "lap.spent", lap, candidate, spend: half });
    running.push({ lap, candidate, endsAtMs, turn, spend, left: tree(leaves) });
    running.sort((a, b) => a.endsAtMs - b.endsAtMs);
  }
  function passTime(ms) {
    const untilMs = clockMs + ms;
    while (running[0]?.endsAtMs <= untilMs) {
      const ended = running.shift();
      clockMs = ended.endsAtMs;
      worked(ended, ended.turn, ended.spend, ended.left);
    }
    clockMs = untilMs;
  }
  /** Ends the open laps but those that are `spared`, with the spend that is on record. */
  function cutShort(spared) {
    const open = candidatesOf(state).filter((each) => openLap(each) && !spared.includes(each.race?.current));
    for (const each of open) {
      const { number, turn } = openLap(each);
      const cut = { outcome: "interrupted", reason: "cut" };
      worked({ lap: number, candidate: each.race?.current }, cut, state.turns[turn].spend, each.tree);
    }
    running = running.filter(({ candidate }) => spared.includes(candidate));
    return open.length > 0;
  }
  function judge({ lap, withinMs }) {
    const judged = state.tree;
    const { status, takesMs = 0, failed = 1, isDoubted, ...rest } = verdictOf(Number(judged), state);
    passTime(Math.min(takesMs, withinMs));
    const findings = Array.from({ length: failed }, (_, id) => ({ id: String(id), message: "wrong" }));
    const verdict = { status, summary: status, ...(status === "fail" && { findings }) };
    const examinations = isDoubted ? [{ name: "inputs", outcome: "doubt", reason: "a special case" }] : undefined;
    if (takesMs < withinMs)
      append({ type: "lap.judged", lap, tree: judged, verdict, examinations, duration_ms: takesMs, ...rest });
  }

  append(state ? { type: "run.resumed", terms: state.settings, ...first } : first);
  for (let steps = 0; steps < 10_000; steps++) {
    const step = nextStep(state, { clockMs, wallMs: EPOCH + clockMs });
    if (step.do === "end") {
      append({ type: "run.ended", ...step.ending });
      return { events: [...past, ...events], state };
    }
    if (step.do === "wait") passTime(step.forMs);
    else if (step.do === "judge") judge(step);
    else if (step.do === "switch") append({ type: "race.switched", to: step.to });
    else if (step.do === "revert") {
      const { laps, race, plan } = state;
      const back = { to: step.to, tree: laps[step.to - 1]?.judgement.tree ?? plan.base };
      append({ type: "lap.reverted", lap: laps.length, candidate: race?.current, ...back });
    } else if (step.do === "confirm") {
      const { comparison } = verdictOf(Number(state.tree), { ...state, laps: [] });
      append({ type: "result.measured", tree: state.tree, comparison });
    } else if (step.do === "cancel" || step.do === "recover") cutShort([]);
    else if (step.do === "race") for (const turn of step.turns) start(turn, step.withinMs);
    else if (step.do === "work") {
      start({ lap: step.lap, worker: step.worker }, step.withinMs);
      passTime(running[0].endsAtMs - clockMs);
    } else if (step.do !== "await") throw new Error(`no script for ${step.do}`);
    else if (!cutShort(running.map(({ candidate }) => candidate)))
      passTime(Math.min(running[0].endsAtMs - clockMs, step.forMs ?? Number.POSITIVE_INFINITY));
  }
  throw new Error("the run did not end");
}

export const race = (world, options) => simulateRace([], world, startedWith(options));
