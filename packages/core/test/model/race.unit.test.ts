import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { advance } from "../../src/model/fold.ts";
import { isEarned } from "../../src/model/lap-rule.ts";
import { lapsUsed, unsavedLap } from "../../src/model/state.ts";
import { spendByWorker } from "../../src/model/text/workers.ts";
import { race, simulateRace, workerNamed } from "./race-simulation.ts";
import { tree } from "./simulation.ts";

const PASSING = 99;
const DOUBTED = 98;
/** Every other tree fails in a way of its own, with as many findings as its last digit. */
const verdictOf = (number) =>
  [PASSING, DOUBTED].includes(number)
    ? { status: "pass", isDoubted: number === DOUBTED }
    : { status: "fail", failure: String(number), failed: number % 10 || 9 };
const starts = ({ events }) => events.filter(({ type }) => type === "lap.started");
const workersIn = ({ state }) => state.turns.map(({ worker }) => worker).join("");
const withTurns = (turnOf) => ({ turnOf, verdictOf });

describe("a fallback", () => {
  const workers = ["a", "b", "c"];

  test("takes over after a stall, from the tree that was left, and the run halts once the last has stalled", () => {
    const run = race(
      withTurns(() => ({ leaves: 1 })),
      { workers, bounds: { no_progress_window: 2 } },
    );
    expect([workersIn(run), run.state.ending.cause]).toEqual(["aaabbcc", "stall"]);
    expect(run.state.laps[3].read.tree).toBe(tree(1));
  });

  test("stands in during a limit, at no cost in laps, and the first goes on once that has lifted", () => {
    const turnOf = ({ index }) =>
      index === 0 ? { outcome: "limited", leaves: 0, waitMs: 5000 } : { leaves: index, takesMs: 3000, cost: 1 };
    const run = race(withTurns(turnOf), { workers, bounds: { max_iterations: 3 } });
    expect(workersIn(run)).toBe("abba");
    expect(spendByWorker(run.state)).toMatchObject([
      { worker: "a", turns: 2, cost_usd: { amount: 1 } },
      { worker: "b", turns: 2, cost_usd: { amount: 2 } },
    ]);
  });

  test("with all of them limited, the run waits for the first limit to lift, or pauses if none does in time", () => {
    const limited = (waits) => (turn) =>
      turn.index < 3 ? { outcome: "limited", leaves: 0, waitMs: waits[turn.index] } : { leaves: PASSING };
    const run = race(withTurns(limited([9e6, 2000, 5000])), { workers });
    expect([workersIn(run), run.state.clockMs]).toEqual(["abcb", 2000]);
    expect(race(withTurns(limited([9e6, 9e6, 9e6])), { workers }).state.ending.cause).toBe("limited");
  });

  test("takes over from a worker that cannot run, which a resume tries again", () => {
    const world = withTurns(({ worker, index }) =>
      worker === "a" ? { outcome: "failed", leaves: 0 } : { leaves: index },
    );
    const run = race(world, { workers, bounds: { max_iterations: 1 } });
    const terms = { ...run.state.settings, bounds: { ...run.state.settings.bounds, max_iterations: 2 } };
    const again = simulateRace(
      run.events,
      withTurns(() => ({ leaves: PASSING })),
      { terms },
    );
    expect([workersIn(run), workersIn(again)]).toEqual(["ab", "aba"]);
    expect(
      race(
        withTurns(() => ({ outcome: "failed", leaves: 0 })),
        { workers },
      ).state.ending.cause,
    ).toBe("runner");
  });

  test("keeps its place over a resume, and one that is added to a stalled run takes over at once", () => {
    const world = withTurns(() => ({ leaves: 0 }));
    const stalled = race(world, { bounds: { no_progress_window: 2, max_iterations: 3 } });
    const { settings } = stalled.state;
    const added = simulateRace(stalled.events, world, { terms: { ...settings, fallbacks: [workerNamed("b")] } });
    const terms = { ...added.state.settings, bounds: { ...settings.bounds, max_iterations: 4 } };
    expect(workersIn(simulateRace(added.events, world, { terms }))).toBe("aabb");
  });
});

describe("a race", () => {
  const slow = { leaves: 1, takesMs: 600_000 };

  test("is won by the first pass, even one that takes several laps, and the others are stopped", () => {
    const turnOf = ({ candidate, lap }) => (candidate === 2 ? { leaves: lap === 2 ? PASSING : 5, takesMs: 10 } : slow);
    const { state } = race(withTurns(turnOf), { race: 3 });
    expect([state.ending.status, state.race.current, state.tree, state.clockMs]).toEqual([
      "DONE",
      2,
      tree(PASSING),
      20,
    ]);
    expect([lapsUsed(state), state.laps.length, unsavedLap(state)]).toEqual([4, 2, undefined]);
  });

  test("takes the named workers in turn, with equal shares of the budget", () => {
    const run = race(
      withTurns(() => slow),
      { race: 3, workers: ["a", "b"], bounds: { max_iterations: 3, max_tokens: 900 } },
    );
    expect([workersIn(run), starts(run).map(({ share }) => share.tokens)]).toEqual(["aba", [300, 300, 300]]);
  });

  test("goes on past a doubted pass, and another's clean pass is DONE", () => {
    const turnOf = ({ candidate }) => (candidate === 1 ? { leaves: DOUBTED } : { leaves: PASSING, takesMs: 5000 });
    const { state } = race(withTurns(turnOf), { race: 2 });
    expect([state.ending.status, state.tree, state.doubts]).toEqual(["DONE", tree(PASSING), undefined]);
  });

  test("offers a doubted pass to a person if no other comes, and a note sends every candidate back to that work", () => {
    const turnOf = ({ candidate }) => (candidate === 2 ? { leaves: DOUBTED } : { leaves: 1, takesMs: 5000 });
    const run = race(withTurns(turnOf), { race: 2, bounds: { max_iterations: 20 } });
    expect([run.state.ending.cause, run.state.tree]).toEqual(["approval", tree(DOUBTED)]);

    const again = simulateRace(
      run.events,
      withTurns(() => ({ leaves: PASSING })),
      { answer: "In general, please" },
    );
    expect(again.state.ending.cause).toBe("approval");
    expect(starts(again).slice(starts(run).length)).toMatchObject([{ candidate: 1 }, { candidate: 2 }]);
    expect(again.state.laps.at(-1).read.tree).toBe(tree(DOUBTED));
  });

  test("halts with the work that is nearest to passing, once each candidate has stalled", () => {
    const run = race(
      withTurns(({ candidate }) => ({ leaves: [7, 2, 5][candidate - 1] })),
      { race: 3, bounds: { max_iterations: 50 } },
    );
    expect([run.state.ending.cause, run.state.tree, lapsUsed(run.state)]).toEqual(["stall", tree(2), 12]);
  });

  test("does not take a test file that no longer loads for the fewest failures", () => {
    const none = { count: 0, names: [] };
    function counted(failed, unloaded) {
      const count = { source: "node", total: 5, failed, skipped: 0, names: { failed: [], skipped: [], unloaded } };
      const tests = { fixed: none, old: { ...none, count: failed }, new: none, known: none, flaky: none };
      return { verdict: { status: "fail", summary: "", findings: [], counts: [count] }, tests };
    }
    const world = {
      turnOf: ({ candidate }) => ({ leaves: candidate }),
      verdictOf: (number) => [counted(5, []), counted(1, ["a.test.js"]), counted(3, [])][number],
    };
    expect(race(world, { race: 2, bounds: { max_iterations: 2 } }).state.tree).toBe(tree(2));
  });

  test("asks a candidate's question only once the others have got nowhere", () => {
    const turnOf =
      (leaves) =>
      ({ candidate }) =>
        candidate === 1 ? { leaves: 3, blocked: "Which?" } : { leaves, takesMs: 9 };
    expect(race(withTurns(turnOf(PASSING)), { race: 2 }).state.ending.status).toBe("DONE");
    expect(race(withTurns(turnOf(1)), { race: 2 }).state).toMatchObject({
      ending: { cause: "blocked" },
      tree: tree(3),
    });
  });

  test("can begin and end at a resume, from the best work so far", () => {
    const alone = race(
      withTurns(() => ({ leaves: 8 })),
      {},
    );
    const settings = { ...alone.state.settings, bounds: { ...alone.state.settings.bounds, max_iterations: 50 } };
    const world = withTurns(({ candidate }) => ({ leaves: candidate === 3 ? 1 : 4 }));
    const raced = simulateRace(alone.events, world, { terms: { ...settings, race: 3 } });
    expect(raced.state.laps.map(({ read }) => Number(read.tree)).slice(3, 6)).toEqual([8, 8, 1]);
    const { state } = simulateRace(
      raced.events,
      withTurns(() => ({ leaves: PASSING })),
      { terms: settings },
    );
    expect([state.ending.status, state.laps.at(-1).read.tree, state.race.others]).toEqual(["DONE", tree(1), {}]);
  });
});

describe("any race", () => {
  const weighted = (weights) =>
    fc.oneof(...Object.entries(weights).map(([value, weight]) => ({ weight, arbitrary: fc.constant(value) })));
  const rarely = (value) => fc.nat(12).map((roll) => (roll === 1 ? value : undefined));
  const turn = fc.record({
    outcome: weighted({ finished: 14, limited: 3, failed: 1 }),
    leaves: fc.nat(11),
    blocked: rarely("Which?"),
    tokens: fc.nat(600),
    cost: fc.nat(300).map((cents) => cents / 100),
    takesMs: fc.nat(20_000),
    waitMs: fc.integer({ min: 1000, max: 40_000 }),
  });
  const verdict = fc.record({
    status: weighted({ fail: 24, pass: 4, error: 1 }),
    failure: fc.constantFrom(..."abcdefgh"),
    isDoubted: fc.boolean(),
    takesMs: fc.nat(5000),
  });
  const world = fc
    .tuple(
      fc.array(turn, { minLength: 1, maxLength: 12, size: "max" }),
      fc.array(verdict, { minLength: 12, maxLength: 12 }),
    )
    .map(([turns, verdicts]) => ({
      turnOf: ({ index }) => turns[index % turns.length],
      verdictOf: (number) => (number === 0 ? { status: "fail" } : verdicts[number]),
    }));
  const options = fc.record({
    race: fc.integer({ min: 2, max: 5 }),
    workers: fc.constantFrom(["a"], ["a", "b"], ["a", "b", "c"]),
    bounds: fc.record({
      max_iterations: fc.integer({ min: 1, max: 14 }),
      no_progress_window: fc.integer({ min: 1, max: 3 }),
      max_wallclock_s: fc.integer({ min: 5, max: 200 }),
      handoff_reserve_s: fc.nat(10),
      max_tokens: fc.option(fc.integer({ min: 1, max: 3000 }), { freq: 2 }),
      max_cost_usd: fc.option(fc.integer({ min: 1, max: 12 }), { freq: 2 }),
    }),
  });

  /** Counted from the events, apart from the fold. A turn under way counts as all of its share. */
  function expectWithinBudget(events) {
    const { max_iterations, max_wallclock_s, max_tokens, max_cost_usd } = events[0].terms.bounds;
    const open = new Map();
    const used = { laps: 0, tokens: 0, cost_usd: 0 };
    const most = { ...used };
    for (const { type, candidate, share, spend, turn } of events) {
      if (type === "lap.started") open.set(candidate, share);
      if (type === "lap.worked") {
        open.delete(candidate);
        used.laps += ["limited", "failed"].includes(turn.outcome) ? 0 : 1;
        for (const key of ["tokens", "cost_usd"]) used[key] += spend[key] ?? 0;
      }
      for (const key of Object.keys(most))
        most[key] = Math.max(
          most[key],
          [...open.values()].reduce((sum, each) => sum + (each[key] ?? 1), used[key]),
        );
    }
    expect(open.size).toBe(0);
    expect(most.laps).toBeLessThanOrEqual(max_iterations);
    expect(most.tokens).toBeLessThanOrEqual(max_tokens ?? Number.POSITIVE_INFINITY);
    expect(most.cost_usd).toBeLessThanOrEqual((max_cost_usd ?? Number.POSITIVE_INFINITY) + 1e-9);
    expect(events.at(-1).clock_ms).toBeLessThanOrEqual(max_wallclock_s * 1000);
  }

  /** A candidate's pass is clean if none of its passes has been in doubt. */
  function cleanPassesIn(events) {
    const doubted = new Set();
    let current = 1;
    return events.flatMap(({ type, to, verdict, examinations, tree: judged }) => {
      if (type === "race.switched") current = to;
      if (verdict?.status !== "pass") return [];
      if (examinations) doubted.add(current);
      return doubted.has(current) ? [] : judged;
    });
  }

  function expectSound({ events, state }) {
    expectWithinBudget(events);
    expect(cleanPassesIn(events)).toEqual(state.ending.status === "DONE" ? [state.tree] : []);
    expect(isEarned(structuredClone(events).reduce(advance, undefined))).toBe(state.ending.status === "DONE");
  }

  test("never passes the budget, and is DONE exactly at its first clean pass", () => {
    const causes = new Set();
    const property = fc.property(world, options, (given, asked) => {
      const run = race(given, asked);
      expectSound(run);
      causes.add(run.state.ending.cause);
    });
    fc.assert(property, { seed: 22, numRuns: 300 });
    expect([...causes]).toEqual(
      expect.arrayContaining(["passed", "approval", "laps", "time", "tokens", "cost", "stall"]),
    );
  });

  test("survives a kill at each event, within the same budget", () => {
    const property = fc.property(world, options, (given, asked) => {
      const { events } = race(given, asked);
      for (let kept = 1; kept < events.length; kept++) expectSound(simulateRace(events.slice(0, kept), given));
    });
    fc.assert(property, { seed: 23, numRuns: 30 });
  });
});
