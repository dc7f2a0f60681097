import fc from "fast-check";
import { expect, test } from "vitest";
import { totalOf } from "../../src/model/spend.ts";
import { lastJudgement } from "../../src/model/state.ts";
import { run, simulate } from "./simulation.ts";

const weighted = (weights) =>
  fc.oneof(...Object.entries(weights).map(([value, weight]) => ({ weight, arbitrary: fc.constant(value) })));

const turn = fc.record({
  outcome: weighted({ finished: 12, limited: 3, failed: 1 }),
  leaves: fc.nat(11),
  claimed_done: fc.boolean(),
  blocked: fc.oneof({ weight: 15, arbitrary: fc.constant(undefined) }, { weight: 1, arbitrary: fc.constant("Which?") }),
  tokens: fc.option(fc.nat(500), { freq: 12 }),
  takesMs: fc.nat(20_000),
  waitMs: fc.integer({ min: 1000, max: 40_000 }),
});
const verdict = (status) =>
  fc.record({ status, failure: fc.option(fc.constantFrom(..."abcdefgh"), { nil: undefined }), takesMs: fc.nat(5000) });
const world = fc.record({
  turns: fc.array(turn, { minLength: 1, maxLength: 12, size: "max" }),
  verdicts: fc
    .tuple(
      verdict(weighted({ fail: 30, pass: 1, error: 1 })),
      fc.array(verdict(weighted({ fail: 16, pass: 3, error: 1 })), { minLength: 11, maxLength: 11 }),
    )
    .map(([base, others]) => [base, ...others]),
});
const options = fc.record({
  bounds: fc.record({
    max_iterations: fc.integer({ min: 1, max: 8 }),
    no_progress_window: fc.integer({ min: 1, max: 4 }),
    max_wallclock_s: fc.integer({ min: 1, max: 200 }),
    handoff_reserve_s: fc.nat(10),
    max_tokens: fc.option(fc.integer({ min: 1, max: 3000 }), { freq: 2 }),
  }),
  plan: fc.record({ needs_approval: fc.boolean() }),
});

function expectWithinBounds({ state, events }) {
  const { max_iterations, max_wallclock_s, max_tokens } = state.settings.bounds;
  expect(state.laps.length).toBeLessThanOrEqual(max_iterations);
  expect(state.clockMs).toBeLessThanOrEqual(max_wallclock_s * 1000);
  expect(totalOf(state, "tokens").amount).toBeLessThanOrEqual(max_tokens ?? Number.POSITIVE_INFINITY);
  // Counted from the events, apart from the fold: only a turn that was turned away may be taken again.
  const turnedAway = events.filter(({ turn }) => ["limited", "failed"].includes(turn?.outcome));
  expect(events.filter(({ type }) => type === "lap.started").length - turnedAway.length).toBeLessThanOrEqual(
    max_iterations,
  );
}

function expectDoneOnlyByPass({ state }, { verdicts }) {
  const passed = lastJudgement(state)?.verdict.status === "pass";
  if (state.ending.status === "DONE") expect(verdicts[Number(state.tree)].status).toBe("pass");
  const isHeldForApproval = state.plan.needs_approval && state.laps.length > 0;
  expect(state.ending.status === "DONE").toBe(passed && !isHeldForApproval);
  expect(state.ending.cause === "approval").toBe(passed && isHeldForApproval);
}

test("whatever workers and gates do, a run ends within its bounds, and is DONE exactly when its tree passed", () => {
  const causes = new Set();
  fc.assert(
    fc.property(world, options, (world, options) => {
      const result = run(world, options);
      causes.add(result.state.ending.cause);
      expectWithinBounds(result);
      expectDoneOnlyByPass(result, world);
    }),
    { seed: 1, numRuns: 1500 },
  );
  // The property means little unless the generated worlds reach every kind of ending.
  expect([...causes].sort()).toEqual([
    "approval",
    "blocked",
    "gate",
    "laps",
    "limited",
    "passed",
    "runner",
    "stall",
    "time",
    "tokens",
    "unmetered",
  ]);
});

test("a ledger cut at any line resumes to a consistent end, without extra laps", () => {
  fc.assert(
    fc.property(world, options, (world, options) => {
      const whole = run(world, options);
      for (let cut = 1; cut <= whole.events.length; cut++) {
        const resumed = simulate(whole.events.slice(0, cut), world);
        expectWithinBounds(resumed);
        expectDoneOnlyByPass(resumed, world);
        // Unless the cut lost a turn's work, or an error was given another try, the run ends just as it did.
        if (whole.events[cut - 1].type === "lap.started" || whole.state.ending.cause === "runner") continue;
        expect(resumed.state.ending).toEqual(whole.state.ending);
        expect(resumed.state.laps.length).toBe(whole.state.laps.length);
      }
    }),
    { seed: 2, numRuns: 300 },
  );
});
