import { expect, test } from "vitest";
import { resolveBounds } from "../../src/model/bounds.ts";
import { excerpt, steadyFailure } from "../../src/model/failure.ts";
import { run, simulate, tree } from "./simulation.ts";

const fail = (failure?) => ({ status: "fail", failure });
const pass = { status: "pass" };
const leaving = (...trees) => trees.map((leaves) => ({ leaves }));
const ending = ({ state }) => [state.ending.cause, state.laps.length];

test("a pass on the last lap is DONE", () => {
  expect(ending(run({ turns: leaving(1), verdicts: [fail("a"), pass] }, { bounds: { max_iterations: 1 } }))).toEqual([
    "passed",
    1,
  ]);
});

test("a pass counts even when the turn was cut off at a cap", () => {
  const world = { turns: [{ leaves: 1, tokens: 900 }], verdicts: [fail("a"), pass] };
  expect(ending(run(world, { bounds: { max_tokens: 500 } }))).toEqual(["passed", 1]);
});

test.each([
  ["the tree is the same", leaving(0), [fail("a")], ["stall", 3]],
  ["the tree is new and the failure is not", leaving(1, 2, 3, 4), Array(5).fill(fail("a")), ["stall", 3]],
  ["the worker goes back and forth", leaving(1, 2), [fail("a"), fail("b"), fail("c")], ["stall", 5]],
  ["the gate is silent and the tree is new", leaving(1, 2, 3, 4, 5), [...Array(5).fill(fail()), pass], ["passed", 5]],
])("progress when %s", (_, turns, verdicts, expected) => {
  expect(ending(run({ turns, verdicts }))).toEqual(expected);
});

test("a stalled run goes on only if the person changes something", () => {
  const world = { turns: leaving(0), verdicts: [fail("a")] };
  const { events } = run(world);
  expect(ending(simulate(events, world))).toEqual(["stall", 3]);
  expect(ending(simulate(events, world, { answer: "Look at the parser" }))).toEqual(["stall", 6]);
});

test("an edit that is found late voids the lap's verdict, and its new one counts once", () => {
  function amended(world) {
    const events = run(world).events.slice(0, -1);
    const { ts, clock_ms } = events.at(-1);
    const late = { type: "lap.amended", ts, clock_ms, tree: tree(2), changed: ["late"], dropped: [] };
    return simulate([...events, late], world);
  }
  const undone = amended({ turns: leaving(1), verdicts: [fail("a"), pass, fail("a")] });
  expect(undone.state.laps[0].judgement).toMatchObject({ tree: tree(2), verdict: { status: "fail" } });
  expect(amended({ turns: leaving(0), verdicts: [fail("a")] }).state.stalled).toBe(3);
});

test("a usage limit is waited out, and costs no lap", () => {
  const world = {
    turns: [{ leaves: 0, outcome: "limited", waitMs: 60_000 }, { leaves: 1 }],
    verdicts: [fail("a"), pass],
  };
  const result = run(world, { bounds: { max_iterations: 1 } });
  expect([...ending(result), result.state.clockMs]).toEqual(["passed", 1, 60_000]);
  expect(ending(run(world, { bounds: { max_wallclock_s: 30 } }))).toEqual(["limited", 0]);
});

test("a lap does not start if what is left cannot cover the cheapest one so far", () => {
  const world = { turns: [1, 2, 3].map((leaves) => ({ leaves, tokens: 400 })), verdicts: [..."abcd"].map(fail) };
  const { state } = run(world, { bounds: { max_tokens: 1000 } });
  expect(state.ending.reason).toBe(
    "token budget 1,000 cannot cover another lap (800 spent, and the cheapest lap took 400)",
  );
});

test("unknown spend halts a capped run, and only a capped one", () => {
  const world = { turns: [1, 2].map((leaves) => ({ leaves, tokens: null })), verdicts: [fail("a"), fail("b"), pass] };
  expect(ending(run(world, { bounds: { max_tokens: 1000 } }))).toEqual(["unmetered", 1]);
  expect(ending(run(world))).toEqual(["passed", 2]);
});

test("a turn that was cut short with tokens of unknown cost does not hand its cost budget to the next", () => {
  const turns = [{ leaves: 1, tokens: 400, outcome: "interrupted" }];
  expect(ending(run({ turns, verdicts: [fail("a"), fail("b")] }, { bounds: { max_cost_usd: 5 } }))).toEqual([
    "unmetered",
    1,
  ]);
});

test("the reserve grows so that a slow gate can judge the last turn", () => {
  const world = {
    turns: [{ leaves: 1, takesMs: 1e9 }],
    verdicts: [fail("a"), pass].map((each) => ({ ...each, takesMs: 300_000 })),
  };
  expect(ending(run(world))).toEqual(["passed", 1]);
});

test("shortening the time shortens a reserve that no longer fits", () => {
  expect(resolveBounds(resolveBounds(), { max_wallclock_s: 60 }).handoff_reserve_s).toBe(20);
});

test("a failure is the same whatever its times, addresses and order, and differs by its values", () => {
  const steady = (output) => steadyFailure({ status: "fail", summary: "exited 1", findings: [], output });
  const said = (ms, address, got) => [
    `took ${ms}ms in /tmp/x${ms}/a at 10:00:${ms}`,
    `<Foo at ${address}> a.js:${ms}:1 got ${got}`,
  ];
  expect(steady(said(12, "0x7f00aa01", 4).join("\n"))).toBe(steady(said(57, "0x7f00bb02", 4).reverse().join("\n")));
  expect(steady(said(12, "0x7f00aa01", 4).join("\n"))).not.toBe(steady(said(12, "0x7f00aa01", 5).join("\n")));
  expect(steady(" \n")).toBeUndefined();
});

test("an excerpt keeps the failure in the middle and the totals at the end", () => {
  const noise = Array.from({ length: 5000 }, (_, index) => `ok ${index} - fine`);
  const kept = excerpt([...noise, "not ok 5000 - leap years", "  expected: 29", ...noise, "# pass 10000"].join("\n"));
  expect(kept).toContain("not ok 5000 - leap years\n  expected: 29");
  expect(kept).toMatch(/# pass 10000$/);
  expect(kept.length).toBeLessThan(8100);
});
