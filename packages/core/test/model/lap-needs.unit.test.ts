import { expect, test } from "vitest";
import { overdue, timeLimitsOf } from "../../src/engine/turn/time-limits.ts";
import { changeCaps } from "../../src/model/default-cap.ts";
import { lackingIn, lapNeeds } from "../../src/model/lap-needs.ts";
import { nextCommands } from "../../src/model/text/next-commands.ts";
import { sleptBetween } from "../../src/system/process/asleep.ts";
import { simulate, started } from "./simulation.ts";

const verdicts = Array.from({ length: 50 }, (_, number) => ({ status: "fail", failure: `failure ${number}` }));
const moving = (turn = {}) => Array.from({ length: 40 }, (_, number) => ({ leaves: number + 1, ...turn }));
const ended = (bounds, turns) => simulate([], { turns, verdicts }, started({ bounds }));
const plainResume = ({ state }) => lackingIn(state, { settings: state.settings });

test.each([
  ["laps", { max_iterations: 2 }, moving(), "--max-iterations 4"],
  [
    "laps and tokens",
    { max_iterations: 2, max_tokens: 100 },
    moving({ tokens: 50 }),
    "--max-iterations 4 --max-tokens 200",
  ],
  ["a cap that is near", { max_tokens: 100 }, moving({ tokens: 40 }), "--max-tokens 200"],
  [
    "laps and time",
    { max_iterations: 1, max_wallclock_s: 60 },
    moving({ takesMs: 1e6 }),
    "--max-iterations 2 --max-wallclock 120",
  ],
  ["a stall", {}, [{ leaves: 0 }], '--answer "..."'],
  [
    "a question at the last lap",
    { max_iterations: 1 },
    moving({ blocked: "Which?" }),
    '--answer "..." --max-iterations 2',
  ],
])("after %s, a plain resume lacks what is offered, and that is enough for a lap", (_, bounds, turns, flags) => {
  const run = ended(bounds, turns);
  expect(nextCommands(run.state).map(({ command }) => command)).toContain(`bl resume r1 ${flags}`);
  const { raised, needsAnswer } = plainResume(run);
  const changes = {
    max_iterations: raised["max-iterations"],
    max_wallclock_s: raised["max-wallclock"],
    max_tokens: raised["max-tokens"],
  };
  const settings = { ...run.state.settings, ...changeCaps(run.state.settings, changes) };
  const answer = needsAnswer ? "a hint" : undefined;
  expect(lackingIn(run.state, { settings, answer })).toBeUndefined();
  const after = simulate(run.events, { turns, verdicts }, { terms: settings, answer });
  expect(after.state.laps.length).toBeGreaterThan(run.state.laps.length);
});

test("a worker that reports nothing under a cap needs replacing, and the last bound cannot be raised", () => {
  expect(plainResume(ended({ max_tokens: 100 }, moving({ tokens: null })))).toMatchObject({ needsMeter: true });
  const { state } = ended({ max_iterations: 1000, no_progress_window: 2000 }, [{ leaves: 0 }]);
  expect(lapNeeds(state)).toMatchObject({ isExhausted: true, raised: {} });
});

test("a run that died at a bound may resume, to record its ending", () => {
  const { state } = ended({ max_iterations: 1 }, moving());
  expect(plainResume({ state: { ...state, ending: undefined } })).toBeUndefined();
});

test("a halt names a worker that keeps crashing, and once that is fixed a plain resume goes on", () => {
  const crash = { leaves: 0, crashed: true, warning: "the worker exited 1: no module named x" };
  const run = ended({}, [crash]);
  expect(run.state.ending).toEqual({
    status: "HALT",
    cause: "stall",
    reason: "the worker crashed in each of the last 3 laps: it exited 1: no module named x",
  });
  expect(plainResume(run)).toBeUndefined();
  expect(ended({ max_iterations: 2 }, [crash]).state.ending.reason).toMatch(/2 reached; the worker crashed/);
  expect(ended({}, [{ leaves: 0 }, { leaves: 0 }, crash]).state.ending.reason).toBe("no progress in last 3 laps");
});

test("silence ends a turn, unless it is a plain command's and has a timeout of its own", () => {
  const after = (minutes, silent, turn_timeout_s, meters) =>
    overdue(timeLimitsOf({ turn_timeout_s }, { meters }), minutes * 60_000, silent * 60_000);
  expect(after(50, 14, undefined, "totals")).toBeUndefined();
  expect(after(15, 15, undefined, "totals")).toMatch(/silent for 15/);
  expect(after(15, 15, 3600, "cost")).toMatch(/silent for 15/);
  expect(after(59, 59, 3600, "totals")).toBeUndefined();
  expect(after(60, 0, 3600, "totals")).toMatch(/turn timeout/);
});

test("only the part of a gap that a Mac slept through is taken off the clock", () => {
  const report =
    "{ sec = 1000, usec = 5 } Thu Jan  1 00:16:40 1970\n{ sec = 4000, usec = 7 } Thu Jan  1 01:06:40 1970\n";
  expect(sleptBetween(report, 990_000, 4_010_000)).toBe(3_000_000);
  expect(sleptBetween(report, 5_000_000, 6_000_000)).toBe(0);
  expect(sleptBetween("", 0, 6_000_000)).toBe(0);
});
