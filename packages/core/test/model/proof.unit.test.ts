import { describe, expect, test } from "vitest";
import { assessNewTests } from "../../src/model/new-tests.ts";
import { testsIn } from "../../src/model/outcomes.ts";
import { holdingTo, isProven, proofOf } from "../../src/model/proof.ts";
import { filesToHoldOut } from "../../src/protect/tests/hold-out.ts";

function run(passed: string[], failed: string[] = [], more = {}) {
  const tests = [
    ...passed.map((name) => ({ name, outcome: "passed" })),
    ...failed.map((name) => ({ name, outcome: "failed" })),
  ];
  const counts = [{ source: "unit", total: tests.length, failed: failed.length, skipped: 0, tests, ...more }];
  const isRed = failed.length > 0 || "partial" in more;
  return isRed ? { status: "fail", summary: "", findings: [], counts } : { status: "pass", summary: "", counts };
}

describe("the proof of a change", () => {
  const result = run(["old", "new", "empty"]);
  const prove = (verdict, old = run(["old"])) =>
    proofOf({
      result,
      old,
      candidates: testsIn(result, "passed"),
      before: { verdict, failing: testsIn(verdict, "failed") },
    }).proof;

  test("is the tests that fail without it, and not those that pass anyway", () => {
    expect(prove(run(["old", "empty"], ["new"]))).toMatchObject({
      failing: { names: ["new"] },
      passing: { names: ["empty"] },
      old: 1,
    });
  });

  test("is not a test that fails with the change too, nor one that simply did not run", () => {
    expect(isProven(prove(run(["old"], ["long broken"])))).toBe(false);
  });

  test("in a file that does not load, is the new tests or else the changed ones", () => {
    const unloaded = run([], [], { partial: true });
    expect(prove(unloaded).unloaded.names).toEqual(["new", "empty"]);
    expect(prove(unloaded, result).unloaded.names).toEqual(["old", "new", "empty"]);
  });
});

test("on a merged tree, no excuse covers a test that the work made pass, or its file", () => {
  const excused = (name: string, file?: string) => ({
    verdict: run(["old"]),
    failing: [{ source: "unit", name, file }],
  });
  expect(holdingTo(["a.js > new"], excused("a.js > new")).status).toBe("fail");
  expect(holdingTo(["a.js > new"], excused("a.js", "a.js")).status).toBe("fail");
  expect(holdingTo(["a.js > new"], excused("a.js > n", "a.js")).status).toBe("pass");
});

describe("tests that come before their code", () => {
  const assess = (verdict, more = {}) =>
    assessNewTests({
      baseline: { verdict: run(["old"], ["known"]) },
      verdict,
      known: testsIn(run([], ["known"]), "failed"),
      unparsed: [],
      isOwn: ({ name }) => name === "new",
      ...more,
    }).verdict;

  test.each([
    ["one fails", run(["old"], ["known", "new"])],
    ["they do not compile", run([], [], { partial: true })],
  ])("count if %s", (_, verdict) => expect(assess(verdict).status).toBe("pass"));

  test.each([
    ["no new test fails", run(["old", "new"], ["known"]), {}],
    ["old tests fail now: old", run([], ["old", "new"]), {}],
    ["a.test.js does not parse", run([], [], { partial: true }), { unparsed: ["a.test.js"] }],
    ["a fault of their own", { ...run(["old"], ["new"]), output: "ReferenceError: expect is not defined" }, {}],
  ])("are sent back with: %s", (summary, verdict, more) => {
    expect(assess(verdict, more)).toMatchObject({ status: "fail", summary: expect.stringContaining(summary) });
  });

  test.each([
    [["+test/cart.test.js", "+test/cart.more.test.js"], ["test/cart.more.test.js"]],
    [["src/test/CartTest.java", "+src/test/CartMoreTest.java"], ["src/test/CartMoreTest.java"]],
    [["+tests/test_a.py", "+tests/test_b.py", "+tests/util.py"], ["tests/test_b.py"]],
    [["+tests/test_a.py", "+tests/util.py"], []],
    [["+tests/test_more.py"], []],
    [["+tests/test_load_more.py", "+tests/test_load_more_2.py"], ["tests/test_load_more_2.py"]],
    [["tests/test_a.py", "tests/test_more.py"], []],
  ])("of %j, hold out %j", (files, hidden) => {
    expect(filesToHoldOut(files.map((file) => ({ path: file.replace("+", ""), isNew: file.startsWith("+") })))).toEqual(
      hidden,
    );
  });
});
