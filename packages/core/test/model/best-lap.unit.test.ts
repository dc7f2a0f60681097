import { expect, test } from "vitest";
import { steadyFailure } from "../../src/model/failure.ts";
import { advance } from "../../src/model/fold.ts";
import { nextStep } from "../../src/model/lap-rule.ts";
import { lastJudgement } from "../../src/model/state.ts";
import { timingsIn } from "../../src/model/trend.ts";
import { started, tree } from "./simulation.ts";

/** `laps[n]` is what the gate finds in lap n, and the run has no more laps than those. */
function until(laps) {
  let state: ReturnType<typeof advance>;
  const append = (draft) => (state = advance(state, { ts: "", clock_ms: 0, ...draft }));
  append(started({ bounds: { max_iterations: laps.length - 1 } }));
  for (;;) {
    const { lap, to, ...step } = nextStep(state, { clockMs: 0, wallMs: 0 });
    if (step.do === "end")
      return { state, cause: step.ending.cause, read: state.laps.map(({ read }) => Number(read.tree)) };
    if (step.do === "revert") append({ type: "lap.reverted", lap: state.laps.length, to, tree: tree(to) });
    if (step.do === "work") {
      append({ type: "lap.started", lap });
      append({ type: "lap.worked", lap, turn: {}, spend: {}, tree: tree(lap), changed: ["a"], dropped: [] });
    }
    if (step.do === "judge") {
      const verdict = { status: "fail", summary: "", findings: [], ...laps[lap].verdict };
      const found = { failure: steadyFailure(verdict), timings: timingsIn(verdict) };
      append({ type: "lap.judged", lap, tree: state.tree, ...laps[lap], verdict, ...found, duration_ms: 0 });
    }
  }
}

const failing = (old, broken = 0, narrowed = false) => ({
  verdict: { counts: [{}] },
  tests: { old: { count: old }, new: { count: broken } },
  narrowed,
});
const printing = (line) => (value) => ({ verdict: { output: line.replace("#", value) } });
const latency = printing("latency is # ms, budget is 30 ms");
const scoring = (value) => ({ verdict: { output: `score ${value}`, measure: { value, better: "higher" } } });

test("a halt leaves the best lap as the result, but never the base", () => {
  const { state } = until([failing(5), failing(2), failing(2, 4)]);
  expect([state.tree, lastJudgement(state).lap, state.laps[1].work.tree]).toEqual([tree(1), 1, tree(2)]);
  expect(until([failing(5), failing(5, 1)]).state.tree).toBe(tree(1));
});

test("a worker that has made things worse twice goes back to the best, unless it is recovering", () => {
  expect(until([failing(5), failing(2), failing(3), failing(4), failing(3), failing(1)]).read).toEqual([0, 1, 2, 1, 4]);
  expect(until([failing(5), failing(2), failing(5), failing(3), failing(1)]).read).toEqual([0, 1, 2, 3]);
  expect(until([failing(5), failing(2), {}, {}, failing(1)]).read).toEqual([0, 1, 2, 1]);
});

test("laps that cannot be compared are never put back", () => {
  const finding = (...ids) => ({ verdict: { findings: ids.map((id) => ({ id, message: id })) } });
  expect(until([failing(5), failing(2, 0, true), failing(2, 3)]).state.tree).toBe(tree(2));
  expect(until([finding("a", "b"), finding("syntax"), finding("a", "c")]).state.tree).toBe(tree(2));
  expect(until([finding("a", "b"), finding("a"), finding("a", "c")]).state.tree).toBe(tree(1));
});

test.each([
  ["falls", [1000, 900, 800, 700, 600, 500].map(latency), "laps"],
  ["falls late, in another unit", ["4.02 s", "4 s", "900 ms", "169 ms", "169 ms"].map(printing("too slow: #")), "laps"],
  ["rises", [500, 600, 700, 800, 900].map(latency), "stall"],
  ["wavers", [500, 450, 520, 440, 430].map(latency), "stall"],
  ["is slow only at first", [5000, 300, 300, 301, 300].map(latency), "stall"],
  ["is a test runner's", [9, 8, 7, 6, 5].map((s) => ({ verdict: { counts: [{}], output: `max ${s}s` } })), "stall"],
])("a time that %s", (_, laps, cause) => {
  expect(until(laps).cause).toBe(cause);
});

test("a number that the gate reports is progress only at a new best, and picks the best lap", () => {
  expect(until([1, 2, 3, 4, 5, 6].map(scoring)).cause).toBe("laps");
  const { cause, state } = until([1, 7, 5, 6, 4, 9].map(scoring));
  expect([cause, state.tree]).toEqual(["stall", tree(1)]);
});
