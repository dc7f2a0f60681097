// Drives the lap rule with scripted results and a made-up clock, as the driver does with real ones.
import { resolveBounds } from "../../src/model/bounds.ts";
import { Event } from "../../src/model/events.ts";
import { advance } from "../../src/model/fold.ts";
import { nextStep } from "../../src/model/lap-rule.ts";
import { spendLeft } from "../../src/model/spend.ts";

export const tree = (number: number) => String(number).padStart(40, "0");

export function started({ bounds = {}, plan = {} } = {}) {
  const part = { spec: { kind: "scripted" }, label: "scripted", plugins: [] };
  return {
    type: "run.started",
    format: 1,
    run_id: "r1",
    terms: {
      runner: { ...part, demonstration: false },
      bounds: resolveBounds(bounds),
      ...{ isolation: "none", sandbox: "none", gate_network: false, env: [] },
    },
    plan: {
      ...{ name: "test", repository: null, package: null, task: "", memory: "", base: tree(0), gate: part },
      ...{ plugins: [], held_out: [], setup: null, lent: [], quarantined: [], excludes: "", redact: false },
      protection: { rules: [], forbid: [], allow: [], scope: [] },
      ...{ needs_approval: false, must_fail_first: false },
      ...plan,
    },
  };
}

const EPOCH = Date.parse("2030-01-01T00:00:00Z");

/**
 * Goes on from `past` to an ending. `turns[n]` is what the worker does in its nth turn, and `verdicts[t]` is what the
 * gate says of tree t, so the same world answers the same way after a resume.
 */
export function simulate(past, { turns, verdicts }, resumed = {}) {
  const events = [];
  let state = structuredClone(past).reduce(advance, undefined);
  let clockMs = state?.clockMs ?? 0;
  function append(draft) {
    const event = Event.parse({ ts: new Date(EPOCH + clockMs).toISOString(), clock_ms: clockMs, ...draft });
    events.push(event);
    state = advance(state, structuredClone(event));
  }
  append(state ? { type: "run.resumed", terms: state.settings, ...resumed } : resumed);

  for (let steps = 0; steps < 10_000; steps++) {
    const step = nextStep(state, { clockMs, wallMs: EPOCH + clockMs });
    if (step.do === "end") {
      append({ type: "run.ended", ...step.ending });
      return { events: [...past, ...events], state };
    }
    if (step.do === "wait") clockMs += step.forMs;
    if (step.do === "judge") {
      const { status, failure, takesMs = 0 } = verdicts[Number(state.tree) % verdicts.length];
      clockMs += Math.min(takesMs, step.withinMs);
      const verdict = { status, summary: status, ...(status === "fail" && { findings: [] }) };
      if (takesMs < step.withinMs)
        append({ type: "lap.judged", lap: step.lap, tree: state.tree, verdict, failure, duration_ms: takesMs });
    }
    const worked = (turn, spend, left) =>
      append({ type: "lap.worked", lap: step.lap, turn, spend, tree: left, changed: [], dropped: [] });
    if (step.do === "recover")
      worked({ outcome: "interrupted", reason: "crash" }, state.turns.at(-1).spend, state.tree);
    if (step.do === "work") {
      const {
        outcome = "finished",
        leaves,
        tokens = 0,
        takesMs = 0,
        waitMs = 1000,
        ...rest
      } = turns[state.turns.length % turns.length];
      const room = spendLeft(state).tokens ?? Number.POSITIVE_INFINITY;
      append({ type: "lap.started", lap: step.lap, briefing: "" });
      clockMs += Math.min(takesMs, step.withinMs);
      const isCut = takesMs >= step.withinMs || (tokens ?? 0) >= room;
      const retry_at = new Date(EPOCH + clockMs + waitMs).toISOString();
      const turn = {
        outcome: isCut ? "interrupted" : outcome,
        reason: outcome,
        claimed_done: false,
        retry_at,
        ...rest,
      };
      worked(turn, { tokens: tokens === null ? null : Math.min(tokens, room), cost_usd: null }, tree(leaves));
    }
  }
  throw new Error("the run did not end");
}

export const run = (world, options?) => simulate([], world, started(options));
