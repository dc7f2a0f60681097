import { expect, test } from "vitest";
import { EVERY_TEST, failedAtStart } from "../../src/model/test-edits.ts";

const failedWith = (counts) => failedAtStart({ verdict: { status: "fail", counts } }, () => false);

test("tests that all passed at lap 0 do not define the task, though another check failed", () => {
  expect(failedWith([{ total: 3, skipped: 0, failed: 0 }])).toEqual([]);
});

test.each([
  ["no count", undefined],
  ["no test that ran", [{ total: 0, skipped: 0, failed: 0 }]],
  ["a run that stopped early", [{ total: 3, skipped: 0, failed: 0, partial: true }]],
  ["a failure with no name", [{ total: 3, skipped: 0, failed: 1 }]],
])("with %s, every test counts as failed at lap 0", (_, counts) => {
  expect(failedWith(counts)).toBe(EVERY_TEST);
});
