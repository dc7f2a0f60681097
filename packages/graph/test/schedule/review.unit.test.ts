import { advanceGraph, questionsOf } from "@bounded-loops/core/internal/model";
import { expect, test } from "vitest";
import { graphStarted, simulate, task } from "./simulation.ts";

const TASKS = {
  a: task("review"),
  b: task("review"),
  c: task("review"),
  review: { kind: "review", needs: ["a", "b", "c"] },
};
const SHIPS = { ...TASKS, ship: { kind: "publish", needs: ["review"] } };
const run = (nodes, world?, options?) => simulate(graphStarted(nodes, { jobs: 1, ...options }), world);
const nobody = { decide: () => undefined };
const asked = ({ events }) => events.flatMap(({ type, node }) => (type === "node.asked" ? node : []));

test("tasks wait together at their review, and nothing is DONE or fired without it", async () => {
  const waiting = await run(SHIPS, nobody);
  expect([waiting.state.ending.status, asked(waiting), waiting.fired]).toEqual(["PAUSE", ["review"], []]);
  const rejected = await run(SHIPS, { decide: () => "rejected" });
  expect([rejected.state.ending.status, rejected.fired]).toEqual(["HALT", []]);
  const accepted = await run(SHIPS);
  expect([accepted.state.ending.status, accepted.fired]).toEqual(["DONE", ["ship"]]);
});

test("a task that fails keeps the others from no review, but no effect follows it", async () => {
  const turn = (id) => ({ passes: id !== "b" });
  const { state, statuses } = await run(TASKS, { turn });
  expect([state.ending.status, statuses.b, statuses.review]).toEqual(["DONE", "FAILED", "SUCCEEDED"]);
  expect((await run(SHIPS, { turn })).statuses.ship).toBe("blocked");
  const none = await run(TASKS, { turn: () => ({ passes: false }) });
  expect([none.state.ending.status, asked(none)]).toEqual(["HALT", []]);
});

test("a review that is skipped leaves its finished task short of DONE", async () => {
  const { state, statuses } = await run({ a: task("review"), review: { kind: "review", needs: ["a:failed"] } });
  expect(statuses).toEqual({ a: "SUCCEEDED", review: "unselected" });
  expect(state.ending).toMatchObject({ status: "HALT", reason: "no person has reviewed a" });
});

test("when the time is up, no task starts, and the finished ones are still reviewed", async () => {
  function lateAfterFirst(world = {}) {
    let ms = 0;
    function onEvent({ type }) {
      if (type === "node.ended") ms = 61_000;
    }
    return run(TASKS, { ...world, onEvent, clockMs: () => ms }, { max_wallclock_s: 60 });
  }
  const { state, statuses } = await lateAfterFirst(nobody);
  expect(statuses).toEqual({ a: "SUCCEEDED", b: "FAILED", c: "FAILED", review: "AWAITING_APPROVAL" });
  expect([state.ending.status, state.nodes.get("b").attempts]).toEqual(["PAUSE", []]);
  expect((await lateAfterFirst()).state.ending.status).toBe("DONE");
});

test("so they are when the ceiling on spend is reached, before a task or within one", async () => {
  for (const ofB of [0, 500]) {
    const turn = (id) => ({ passes: true, tokens: id === "a" ? (ofB ? 600 : 999) : ofB || 500 });
    const { state, statuses } = await run(TASKS, { ...nobody, turn }, { max_tokens: 1000 });
    expect(statuses).toEqual({ a: "SUCCEEDED", b: "FAILED", c: "FAILED", review: "AWAITING_APPROVAL" });
    expect([state.ending.status, state.nodes.get("c").outcome.cause]).toEqual(["PAUSE", "budget_spent"]);
  }
});

test("a task with no review waits by itself, and no event can pass it on", async () => {
  const { state, events } = await run({ a: task(), after: { needs: ["a"] } }, nobody);
  expect(questionsOf(state).map(({ node }) => node)).toEqual(["a"]);
  const question = events.findIndex(({ type }) => type === "node.asked");
  const before = events.slice(0, question).reduce(advanceGraph, undefined);
  const claim = { ...events[question], type: "node.ended", status: "SUCCEEDED", cause: "passed", reason: "it says" };
  expect(() => advanceGraph(before, claim)).toThrow("has not earned");
});
