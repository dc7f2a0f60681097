import { expect, test } from "vitest";
import { behavesAlike, lastingDifference } from "../../src/model/compare.ts";

function failing(output: string, failed?: string[]) {
  const counts = failed && [
    { source: "pytest", total: 3, failed: failed.length, skipped: 0, names: { failed, skipped: [], unloaded: [] } },
  ];
  return { status: "fail", summary: "failed", output, counts, findings: [] };
}

test.each([
  [
    "other times and addresses",
    failing("error at 0xabcdef12 in 1.5s", ["a"]),
    failing("error at 0x12345678 in 9s", ["a"]),
    true,
  ],
  ["a warning more", failing("wrong\nwarning: could not connect for updates"), failing("wrong"), true],
  ["chatter beside the same tests", failing("downloading", ["a"]), failing("cached", ["a"]), true],
  ["a reporter that says more", failing("× a failed\nAssertionError", ["a"]), failing("AssertionError", ["a"]), true],
  ["another test", failing("", ["a"]), failing("", ["b"]), false],
  ["the same test for another reason", failing("OSError: refused", ["a"]), failing("AssertionError", ["a"]), false],
  ["other words and no count", failing("step one"), failing("step two"), false],
  ["a pass", failing(""), { status: "pass", summary: "" }, false],
])("two runs with %s", (_, one, other, isAlike) => expect(behavesAlike(one, other)).toBe(isAlike));

test("a difference lasts only if a second run shows it too", () => {
  const [reference, broken] = [failing("AssertionError", ["a"]), failing("OSError", ["a"])];
  expect(lastingDifference([failing("", ["a", "b"]), reference], reference)).toBeUndefined();
  expect(lastingDifference([failing("error x", ["a"]), failing("error y", ["a"])], reference)).toBeUndefined();
  expect([reference, broken].map(lastingDifference([broken, broken], reference))).toEqual([true, false]);
});
