import { expect, test } from "vitest";
import { verdictSummaryOf } from "../../src/ledger/receipt/lap-rows.ts";
import { delta } from "../../src/ledger/receipt/lap-table.ts";

const said = (status, more = {}, review = undefined) =>
  verdictSummaryOf({ status, summary: status, findings: [], ...more }, String, review);
const printing = (output) => said("fail", { output });
const finding = (count) => said("fail", { findings: Array(count).fill({ id: "a", message: "a" }) });
const failing = (failed) => said("fail", { counts: [{ source: "a", total: 9, failed, skipped: 0 }] });
const short = (shortfall) => said("fail", {}, { exact: "passed", shortfall });

test.each([
  ["5 → 2 errors", finding(5), finding(2)],
  ["5 → 1 errors", printing("Found 5 errors in 2 files."), printing("2 problems (1 error, 1 warning)")],
  ["3 → 0 errors", printing("could not compile `a` due to 3 previous errors"), said("pass")],
  ["fail → fail", printing("  3:14 error  Unexpected var"), printing("  3:7 error  Unexpected var")],
  ["4 → 6 failing tests", failing(4), failing(6)],
  ["900 ms → 60 ms", ...[900, 60].map((value) => said("fail", { measure: { value, unit: "ms" } }))],
  ["3 → 1 points short of the rubric", short(3), short(1)],
  ["the exact checks no longer pass", short(3), finding(1)],
])("a lap's delta reads %s", (expected, before, after) => {
  expect(delta(before, after)).toBe(expected);
});
