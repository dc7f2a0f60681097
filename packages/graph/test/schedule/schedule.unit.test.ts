import { advanceGraph } from "@bounded-loops/core/internal/model";
import { expect, test } from "vitest";
import { graphStarted, simulate } from "./simulation.ts";

const failing = (...ids) => ({ turn: (id) => ({ passes: !ids.includes(id) }) });
const run = (nodes, world?, options?) => simulate(graphStarted(nodes, options), world);
const release = { ok: { kind: "approval", needs: ["all"] }, ship: { kind: "publish", needs: ["ok"] } };

test("a failed check behind when: succeeded stops the join, the approval and the publish", async () => {
  const all = { kind: "join", needs: ["a:succeeded", "b:succeeded"] };
  const { statuses, fired, state } = await run(
    { a: {}, b: {}, mend: { needs: ["b:failed"] }, all, ...release },
    failing("b"),
  );
  expect(statuses).toEqual({
    a: "SUCCEEDED",
    b: "FAILED",
    mend: "SUCCEEDED",
    all: "blocked",
    ok: "blocked",
    ship: "blocked",
  });
  expect(fired).toEqual([]);
  expect(state.ending).toMatchObject({ status: "HALT", reason: expect.stringMatching(/^b failed/) });
});

test("a fallback that is not needed is skipped, and the run is DONE", async () => {
  const { statuses, state } = await run({ a: {}, mend: { needs: ["a:failed"] }, after: { needs: ["mend"] } });
  expect(statuses).toEqual({ a: "SUCCEEDED", mend: "unselected", after: "unselected" });
  expect(state.ending.status).toBe("DONE");
});

test("an any_successful join goes on from one parent, but carries no failure to an effect", async () => {
  const nodes = { a: {}, b: {}, all: { kind: "join", mode: "any_successful", needs: ["a", "b"] } };
  expect((await run(nodes, failing("a"))).state.ending.status).toBe("DONE");
  expect((await run(nodes, failing("a", "b"))).statuses.all).toBe("blocked");
  const { statuses, fired } = await run({ ...nodes, ...release }, failing("a"));
  expect([statuses.all, statuses.ship, fired]).toEqual(["SUCCEEDED", "blocked", []]);
});

test("fail_closed starts nothing after the first failure", async () => {
  const { statuses } = await run({ a: {}, b: {} }, failing("a"), { jobs: 1, fail_mode: "fail_closed" });
  expect(statuses).toEqual({ a: "FAILED", b: "PENDING" });
});

test("an unanswered approval pauses the run, and a rejected one ends it past repair", async () => {
  const nodes = { all: {}, ...release, ok: { ...release.ok, repair: "all" } };
  const paused = await run(nodes, { decide: () => undefined }, { repair_budget: 1 });
  expect([paused.state.ending.status, paused.fired]).toEqual(["PAUSE", []]);
  const rejected = await run(nodes, { decide: () => "rejected" }, { repair_budget: 1 });
  expect([rejected.state.ending.status, rejected.state.round, rejected.fired]).toEqual(["HALT", 0, []]);
});

test("an approval lapses when a repair changes the work that it was given on", async () => {
  const asked = [];
  const nodes = {
    all: {},
    ok: release.ok,
    check: { needs: ["ok"], repair: "all" },
    ship: { kind: "publish", needs: ["check"] },
  };
  const world = {
    turn: (id, attempt) => ({ passes: id === "all" || attempt > 1 }),
    decide: (id) => asked.push(id) && "approved",
  };
  const { events, fired } = await run(nodes, world, { repair_budget: 1 });
  expect([asked, fired]).toEqual([["ok", "ok"], ["ship"]]);
  expect(new Set(events.filter(({ type }) => type === "node.decided").map(({ evidence }) => evidence)).size).toBe(2);
});

test("repairs share one budget", async () => {
  const nodes = { make: {}, a: { needs: ["make"], repair: "make" }, b: { needs: ["make"], repair: "make" } };
  const { state } = await run(nodes, failing("a", "b"), { repair_budget: 2 });
  expect([state.round, state.nodes.get("make").attempts.length, state.ending.status]).toEqual([2, 3, "HALT"]);
});

test("an effect waits for a node that could still send its work back", async () => {
  const nodes = { make: {}, ship: { kind: "publish", needs: ["make"] }, check: { needs: ["make"], repair: "make" } };
  const { events, state } = await run(
    nodes,
    { turn: (id, n) => ({ passes: id === "make" || n > 1 }) },
    { repair_budget: 1 },
  );
  expect(events.map(({ type }) => type).filter((type) => /repair|intended/.test(type))).toEqual([
    "repair.started",
    "effect.intended",
  ]);
  expect(state.ending.status).toBe("DONE");
});

test("an effect whose outcome is unknown waits for a person, and is never fired again", async () => {
  const nodes = { ship: { kind: "publish" } };
  for (const [decision, status] of [
    [undefined, "PAUSE"],
    ["approved", "DONE"],
    ["rejected", "HALT"],
  ]) {
    const { state, fired } = await run(nodes, { effect: () => "unknown", decide: () => decision });
    expect([state.ending.status, fired]).toEqual([status, ["ship"]]);
  }
});

test("nodes share the ceiling, and one that needs more gets what the others hand back", async () => {
  const bounds = { max_iterations: 3 };
  const turn = (id) => ({ passes: true, tokens: id === "big" ? 400 : 10 });
  const { state, events } = await run({ big: { bounds }, a: {}, b: {} }, { turn }, { max_tokens: 900 });
  const shares = events.filter(({ type }) => type === "node.started").map(({ allowance }) => allowance.tokens);
  expect(shares).toEqual([300, 300, 300, 880]);
  expect(state.ending.status).toBe("DONE");
});

test("a worker that reports no spend under a ceiling halts the run", async () => {
  const { state, statuses } = await run(
    { a: {}, b: { needs: ["a"] } },
    { turn: () => ({ passes: true, tokens: null }) },
    { max_tokens: 900 },
  );
  expect([state.ending.cause, statuses.b]).toEqual(["unmetered", "PENDING"]);
});

test.each(["loop", "approval", "review", "publish"])(
  "no event can make a success of a %s that has not earned it",
  (kind) => {
    const at = { ts: "2030-01-01T00:00:00Z", clock_ms: 0, node: "a" };
    const state = advanceGraph(undefined, graphStarted({ a: { kind } }));
    advanceGraph(state, { type: "node.started", ...at, allowance: { tokens: null, cost_usd: null } });
    const claim = { type: "node.ended", ...at, status: "SUCCEEDED", cause: "passed", reason: "so it says" };
    expect(() => advanceGraph(state, claim)).toThrow("has not earned");
  },
);

test("an effect does not go round an approval that it needs, though a join may", async () => {
  const nodes = { a: {}, ok: { kind: "approval", needs: ["a:failed"] } };
  const needs = ["a", "ok:succeeded"];
  expect((await run({ ...nodes, ship: { kind: "publish", needs } })).fired).toEqual([]);
  const joined = { ...nodes, all: { kind: "join", needs }, ship: { kind: "publish", needs: ["all"] } };
  expect((await run(joined)).fired).toEqual(["ship"]);
});

test("a repair that targets a subgraph runs its nodes again", async () => {
  const nodes = {
    "sub/make": {},
    sub: { kind: "join", needs: ["sub/make"] },
    check: { needs: ["sub"], repair: "sub" },
  };
  const { state } = await run(nodes, failing("check"), { repair_budget: 1 });
  const { attempts, guidance } = state.nodes.get("sub/make");
  expect([attempts.length, guidance]).toEqual([2, [expect.stringContaining("because check failed")]]);
});
