import { describe, expect, test } from "vitest";
import { assess } from "../../src/model/assess.ts";
import { testsIn } from "../../src/model/outcomes.ts";

const OUTCOMES = { P: "passed", F: "failed", S: "skipped" };

/** A gate's report, from an outcome for each test. */
function report(outcomes, { count = {}, findings = [] } = {}) {
  const tests = Object.entries(outcomes).map(([name, letter]) => ({ name, outcome: OUTCOMES[letter] }));
  const having = (outcome) => tests.filter((each) => each.outcome === outcome);
  const counts = [
    {
      source: "runner",
      total: tests.length,
      failed: having("failed").length,
      skipped: having("skipped").length,
      tests,
      ...count,
    },
  ];
  const all = [...having("failed").map(({ name }) => ({ id: name, message: `${name} failed: no` })), ...findings];
  return all.length > 0
    ? { status: "fail", summary: "red", counts, findings: all }
    : { status: "pass", summary: "green", counts };
}
const baseline = assess(undefined, { verdict: report({ task: "F", old: "F", other: "P" }) });
const known = baseline.failing.filter(({ name }) => name === "old");
const groups = ({ tests }) =>
  Object.fromEntries(Object.entries(tests).flatMap(([key, { names }]) => (names.length > 0 ? [[key, names]] : [])));

test("a lap's tests are told apart by what they did at lap 0", () => {
  const judged = assess(baseline, { verdict: report({ task: "P", old: "F", other: "F" }) });
  expect(groups(judged)).toEqual({ fixed: ["task"], old: ["old"], new: ["other"] });
});

test("a narrowed run never passes", () => {
  const { verdict } = assess(baseline, { verdict: report({ task: "P", old: "P" }), narrowed: true });
  expect(verdict.status).toBe("fail");
});

describe("a known failure", () => {
  const judge = (...given) => assess(baseline, { verdict: report(...given), known });

  test("may go on failing, and the record keeps the count as it was reported", () => {
    const judged = judge({ task: "P", old: "F", other: "P" });
    expect(judged.verdict).toMatchObject({ status: "pass", counts: [{ failed: 1 }] });
    expect(groups(judged)).toEqual({ fixed: ["task"], known: ["old"] });
  });

  test("does not cover a subtest that has begun to fail", () => {
    const status = (failed_subtests) => {
      const verdict = report({ task: "P", old: "F", other: "P" });
      Object.assign(verdict.counts[0].tests[1], { failed_subtests });
      return assess(baseline, { verdict, known: [{ ...known[0], failed_subtests: ["old/a"] }] }).verdict.status;
    };
    expect([status(["old/a"]), status(["old/a", "old/b"])]).toEqual(["pass", "fail"]);
  });

  test("is kept from the worker while other tests fail", () => {
    expect(judge({ task: "F", old: "F", other: "P" }).verdict.findings.map(({ id }) => id)).toEqual(["task"]);
  });

  test.each([
    ["the runner stopped at it", { task: "P", old: "F", other: "P" }, { count: { partial: true } }],
    ["a failure has no name", { task: "P", old: "F", other: "P" }, { count: { failed: 2 } }],
    [
      "something else is wrong",
      { task: "P", old: "F", other: "P" },
      { findings: [{ id: "tsc", message: "exited 2" }] },
    ],
    ["the task's test is gone", { easy: "P", old: "F", other: "P" }, {}],
    ["another test is skipped", { task: "P", old: "F", other: "S" }, {}],
  ])("gives no pass if %s", (_, outcomes, more) => {
    expect(judge(outcomes, more).verdict.status).toBe("fail");
  });
});

test("a test that passed in another whole run is excused, and is not called new", () => {
  const verdict = report({ task: "P", old: "P", other: "F" });
  const judged = assess(baseline, { verdict, passedElsewhere: testsIn(verdict, "failed"), flaky: ["other"] });
  expect([judged.verdict.status, groups(judged)]).toEqual(["pass", { fixed: ["task", "old"], flaky: ["other"] }]);
});

test("added tests may skip, and only accepted changes may leave fewer", () => {
  const status = (outcomes, leniency) => assess(baseline, { verdict: report(outcomes), leniency }).verdict.status;
  const [skips, fewer] = [
    { task: "P", old: "P", other: "P", added: "S" },
    { task: "P", old: "P" },
  ];
  expect([status(skips, undefined), status(skips, "additions")]).toEqual(["fail", "pass"]);
  expect([status(fewer, "additions"), status(fewer, "changes")]).toEqual(["fail", "pass"]);
});
