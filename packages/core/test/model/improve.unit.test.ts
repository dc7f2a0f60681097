// The real lap rule, fold and sequential test, on made-up measurements.
import { expect, test } from "vitest";
import { advance } from "../../src/model/fold.ts";
import { bestKept, improvementOf, measuredLaps } from "../../src/model/improvement.ts";
import { nextStep } from "../../src/model/lap-rule.ts";
import { confirmingTest, decide, lapTest, NOISE_SAMPLES } from "../../src/model/sequential-test.ts";
import { upperTail } from "../../src/model/statistics.ts";
import { race, simulateRace } from "./race-simulation.ts";
import { started, tree } from "./simulation.ts";

function seeded(seed) {
  let state = seed;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}
const normal = (random) => Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random());

/** Each gives the error of the nth sample. */
const NOISES = {
  normal,
  skewed: (random) => Math.exp(normal(random)),
  rounded: (random) => (random() < 0.2 ? 1 : 0),
  spiky: (random) => normal(random) + (random() < 0.05 ? 30 : 0),
  drifting: (random, nth) => normal(random) - nth / 5,
};

/** `values[n]` is the true number of lap n's tree; null fails the checks. Each sample takes `sampleMs`. */
function improve(
  values,
  { noise = () => 0, goal = undefined, bounds = {}, sampleMs = 0, past = [], afresh = values } = {},
) {
  const events = [];
  let [state, clockMs, taken] = [undefined, 0, 0];
  function append(draft) {
    events.push({ ts: "2030-01-01T00:00:00Z", clock_ms: clockMs, ...draft });
    state = advance(state, events.at(-1));
    clockMs = state.clockMs;
  }
  const sample = (value) => {
    clockMs += sampleMs;
    return value + noise(taken++);
  };
  function compare(test, against, from, to) {
    const [before, after] = [[], []];
    for (;;) {
      if (after.length % 2 === 1) before.push(sample(from));
      after.push(sample(to));
      if (after.length > before.length) before.push(sample(from));
      const decided = decide(test, before, after);
      if (decided) return { against, before, after, ...decided, duration_ms: 2 * sampleMs * after.length };
    }
  }
  function judge(lap) {
    const judged = (status, more) =>
      append({
        type: "lap.judged",
        lap,
        tree: state.tree,
        verdict: { status, summary: "", findings: [] },
        duration_ms: 0,
        ...more,
      });
    if (lap === 0)
      return judged("pass", { noise: { samples: Array.from({ length: NOISE_SAMPLES }, () => sample(values[0])) } });
    if (values[lap] === null) return judged("fail");
    const best = bestKept(state)?.number ?? 0;
    const nth = state.laps.filter(({ judgement }) => judgement?.comparison).length + 1;
    const comparison = compare(lapTest("lower", state.baseline.noise.samples, nth), best, values[best], values[lap]);
    judged(comparison.outcome === "better" ? "pass" : "fail", { comparison });
  }

  const laps = values.length - 1;
  const measure = { run: ["bench"], better: "lower", goal: goal === undefined ? undefined : { value: goal } };
  for (const event of past) append(event);
  append(
    state
      ? { type: "run.resumed", terms: state.settings }
      : started({ bounds: { max_iterations: laps, no_progress_window: laps, ...bounds }, plan: { measure } }),
  );
  while (!state.ending) {
    const step = nextStep(state, { clockMs, wallMs: 0 });
    const { lap } = step;
    const worked = () =>
      append({
        type: "lap.worked",
        lap,
        turn: { outcome: "finished" },
        spend: {},
        tree: tree(lap),
        changed: [],
        dropped: [],
      });
    if (step.do === "end") append({ type: "run.ended", ...step.ending });
    if (step.do === "work") append({ type: "lap.started", lap });
    if (step.do === "work" || step.do === "recover") worked();
    if (step.do === "revert")
      append({ type: "lap.reverted", lap: state.laps.length, to: step.to, tree: tree(step.to) });
    if (step.do === "judge" && step.withinMs < 4 * sampleMs) clockMs += step.withinMs;
    else if (step.do === "judge") judge(lap);
    if (step.do === "confirm") {
      const test = confirmingTest("lower", state.baseline.noise.samples, state.confirmations.length + 1);
      append({
        type: "result.measured",
        tree: state.tree,
        comparison: compare(test, 0, afresh[0], afresh[Number(state.tree)]),
      });
    }
  }
  return { state, events, ...state.ending, improvement: improvementOf(state) };
}

test("the t distribution agrees with its tables", () => {
  for (const [t, freedom, tail] of [
    [12.706, 1, 0.025],
    [4.303, 2, 0.025],
    [5.841, 3, 0.005],
    [3.25, 9, 0.005],
    [3.552, 20, 0.001],
    [-1.729, 19, 0.95],
  ])
    expect(upperTail(t, freedom)).toBeCloseTo(tail, 4);
});

const RUNS = 300;

test.each(Object.entries(NOISES))(
  "with %s noise and no true gain, at most 1 run of 20 laps in 100 ends DONE",
  (_, error) => {
    const random = seeded(1);
    const runs = Array.from({ length: RUNS }, () =>
      improve(Array(21).fill(100), { noise: (nth) => error(random, nth) }),
    );
    expect(runs.filter(({ status }) => status === "DONE").length).toBeLessThanOrEqual(RUNS / 100);
    expect(runs.every(({ state }) => state.laps.length === 20)).toBe(true);
  },
);

test("a gain of three standard deviations is kept and confirmed 9 times in 10, even at lap 20", () => {
  const random = seeded(2);
  const runs = Array.from({ length: RUNS }, () =>
    improve([...Array(20).fill(100), 97], { noise: () => normal(random) }),
  );
  const done = runs.filter(({ status, improvement }) => status === "DONE" && improvement.best_lap === 20);
  expect(done.length).toBeGreaterThanOrEqual(RUNS * 0.9);
  const covering = done.filter(({ improvement: { interval } }) => interval[0] <= -3 && -3 <= interval[1]);
  expect(covering.length).toBeGreaterThanOrEqual(done.length * 0.95);
});

test("the result is the best lap, and not a worse or a broken one", () => {
  const { status, reason, state } = improve([100, 60, 80, null]);
  expect([status, reason, state.tree]).toEqual(["DONE", "100 → 60 (-40%); max_iterations 3 reached", tree(1)]);
  expect(state.laps.map(({ read }) => read.tree)).toEqual([tree(0), tree(1), tree(1)]);
});

test("a goal ends the run early, and one that is missed is named", () => {
  expect(improve([100, 60, 50, 10], { goal: 50 })).toMatchObject({
    status: "DONE",
    improvement: { best_lap: 2, goal_reached: true },
  });
  expect(improve([100, 60], { goal: 50 })).toMatchObject({
    reason: expect.stringContaining("short of the goal"),
    improvement: { goal_reached: false },
  });
  expect(improve([40, 30], { goal: 50 })).toMatchObject({ status: "DONE", state: { laps: [] } });
});

test("a gain that is not confirmed is a HALT, and a resume does not measure it again", () => {
  const first = improve([100, 60], { afresh: [100, 100], goal: 60 });
  expect(first).toMatchObject({ status: "HALT", cause: "laps" });
  expect(improve([100, 60], { past: first.events })).toMatchObject({ status: "HALT", state: { confirmations: [{}] } });
});

test("time is kept back for the fresh measurement", () => {
  const values = [100, ...Array.from({ length: 50 }, (_, lap) => 99 - lap)];
  const { status, reason, state } = improve(values, {
    sampleMs: 1000,
    bounds: { max_wallclock_s: 60, handoff_reserve_s: 0 },
  });
  expect([status, state.clockMs <= 60_000, state.tree]).toEqual(["DONE", true, bestKept(state).judgement.tree]);
  expect(reason).toContain("wallclock");
});

test("a ledger cut at any event resumes to the same result", () => {
  const values = [100, 120, 60, null, 50, 55];
  const whole = improve(values);
  for (let cut = 1; cut <= whole.events.length; cut++)
    expect(improve(values, { past: whole.events.slice(0, cut) })).toMatchObject({
      status: "DONE",
      improvement: whole.improvement,
    });
});

test("in a race the best number wins each round, and a kill at any event keeps the bounds and the gain", () => {
  /** A tree's number is its value, and the base's is 100. */
  const numberIn = (number) => Number(number) || 100;
  const world = {
    turnOf: ({ lap, candidate }) => ({
      leaves: [
        [90, 70, 80],
        [75, 110, 60],
        [65, 61, 62],
      ][(lap - 1) % 3][candidate - 1],
      takesMs: candidate,
    }),
    verdictOf(number, state) {
      if (!state.baseline) return { status: "pass", noise: { samples: [100, 100], exit_code: 0 } };
      const best = bestKept(state);
      const [before, after] = [numberIn(best?.judgement.tree), numberIn(number)];
      const outcome = after < before ? "better" : "worse";
      const comparison = {
        against: best?.number ?? 0,
        before: [before],
        after: [after],
        outcome,
        interval: [0, 0],
        duration_ms: 0,
      };
      return { status: after < before ? "pass" : "fail", comparison };
    },
  };
  const plan = { measure: { run: ["bench"], better: "lower" } };
  const { state, events } = race(world, { race: 3, bounds: { max_iterations: 9 }, plan });
  expect(state.ending).toMatchObject({ status: "DONE", reason: "100 → 60 (-40%); max_iterations 9 reached" });
  expect(state.laps.map(({ read }) => read.tree)).toEqual([tree(0), tree(70), tree(60)]);
  const fates = measuredLaps(state).map(
    ({ value, kept, isBeaten }) => `${value}${kept ? " kept" : isBeaten ? " beaten" : ""}`,
  );
  expect(fates).toEqual(["90 beaten", "70 kept", "80 beaten", "75", "110", "60 kept", "65", "61", "62"]);

  for (let cut = 1; cut <= events.length; cut++) {
    const resumed = simulateRace(events.slice(0, cut), world).state;
    const kept = events.slice(0, cut).flatMap((each) => (each.verdict?.status === "pass" ? numberIn(each.tree) : []));
    expect([resumed.ending.status, resumed.race.laps]).toEqual(["DONE", 9]);
    expect(numberIn(resumed.tree)).toBeLessThanOrEqual(Math.min(...kept));
  }
});
