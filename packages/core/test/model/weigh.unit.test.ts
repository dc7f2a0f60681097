import { describe, expect, test } from "vitest";
import { weighEvidence } from "../../src/model/weigh.ts";

const count = (total: number, more = {}) => ({ source: "runner", total, failed: 0, skipped: 0, ...more });
const named = (names) => ({ names: { failed: [], skipped: [], unloaded: [], ...names } });
const weigh = (now, before?) =>
  weighEvidence({ status: "pass", summary: "passed", counts: now ? [now] : [] }, before ? [before] : []);

describe("a pass is refused", () => {
  test.each([
    ["no tests ran", count(0), undefined],
    ["no tests ran: all are skipped", count(2, { skipped: 2 }), undefined],
    ["only 2 tests ran, but 3 ran at lap 0", count(2), count(3, { failed: 1 })],
    ["no test count was reported, though there was one at lap 0", undefined, count(0, { partial: true })],
    ["the command succeeded, but 1 test did not pass", count(3, { failed: 1 }), undefined],
    ["1 test is newly skipped", count(9, { skipped: 1 }), count(3)],
    ["2 tests are newly skipped", count(9, { skipped: 2, skips_added_in: ["a"] }), count(3, { partial: true })],
    [
      "1 test is newly skipped (b)",
      count(3, { skipped: 2, ...named({ skipped: ["a", "b"] }) }),
      count(3, { skipped: 1, ...named({ skipped: ["a"] }) }),
    ],
    [
      "what failed at lap 0 was not seen to pass (case 2, b.py)",
      count(9, named({ passed: ["case 1", "case 3"] })),
      count(2, named({ failed: ["case 2"], unloaded: ["b.py"] })),
    ],
  ])("because %s", (cause, now, before) => {
    const verdict = weigh(now, before);
    expect(verdict).toMatchObject({ status: "fail", summary: `runner: ${cause}` });
    expect(verdict.findings).toHaveLength(1);
  });
});

describe("a pass stands", () => {
  test.each([
    ["where there never was a count", undefined, undefined],
    ["with new tests", count(9), count(3, { failed: 1 })],
    ["with a skip that lap 0 had", count(3, { skipped: 1, skips_added_in: ["a"] }), count(3, { skipped: 1 })],
    ["with a skip that lap 0 could not reach", count(9, { skipped: 2 }), count(1, { partial: true })],
    ["with a skip in a package that lap 0 never started", count(9, { skipped: 2, runs: 2 }), count(1, { runs: 1 })],
    ["with a skip when lap 0 did not compile", count(9, { skipped: 2 }), undefined],
    ["when passes are not listed", count(1, named({})), count(1, named({ failed: ["a"] }))],
    [
      "when a name holds a parameter, a line number or a time",
      count(3, named({ passed: ["sum[2-3]", "lib.rs - add (line 9)", "at 2031-01-02 10:11:13"] })),
      count(3, named({ failed: ["sum[2-4]", "lib.rs - add (line 5)", "at 2031-01-01 23:59:59"] })),
    ],
    [
      "when a file that did not load may be among unnamed skips",
      count(2, { skipped: 1, ...named({ passed: ["a.py::a"] }) }),
      count(0, { partial: true, ...named({ unloaded: ["b.py"] }) }),
    ],
  ])("%s", (_, now, before) => expect(weigh(now, before).status).toBe("pass"));
});

test("a fail or an error keeps its own cause", () => {
  const error = { status: "error", summary: "could not start" };
  expect(weighEvidence(error, [count(3)])).toEqual(error);
});

test("the names of the tests that passed are not recorded", () => {
  expect(weigh(count(1, named({ passed: ["a"] }))).counts).toEqual([count(1, named({}))]);
});

describe("a list of tests", () => {
  const listed = (tests, more = {}) => count(tests.length, { tests, ...more });
  const room = { name: "a.js > area > a room", outcome: "passed", file: "a.js", titles: ["area", "a room"] };

  test("is recorded only as the names of those that did not pass", () => {
    const now = listed([room, { name: "later", outcome: "skipped" }], { unloaded: ["b.js"], unlisted_passes: true });
    expect(weigh(now).counts).toEqual([count(2, named({ skipped: ["later"], unloaded: ["b.js"] }))]);
  });

  test("has to show what failed at lap 0, unless it leaves out passes", () => {
    const before = count(1, named({ failed: ["a.js > area > a hall"] }));
    expect(weigh(listed([room]), before).summary).toContain("not seen to pass");
    expect(weigh(listed([room], { unlisted_passes: true }), before).status).toBe("pass");
  });

  test.each([room.name, "a.js", "a room"])("shows a test that lap 0 knew as %s", (name) => {
    expect(weigh(listed([room]), count(1, named({ failed: [name] }))).status).toBe("pass");
  });
});
