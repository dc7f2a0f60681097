import { throughPreload } from "../javascript/reporter.ts";
import { SKIPS } from "../skip-markers.ts";
import type { TestRunner } from "../test-runner.ts";
import { uvuHook } from "./uvu-hook.ts";

/** Its text names only the tests that fail. */
export const uvu: TestRunner = {
  source: "uvu",
  skipMarker: new RegExp(String.raw`${SKIPS.javascript.source}|\.(?:skip|only)\(`),
  reporter: throughPreload({ id: "uvu", script: /\/uvu\/bin\.js$/, command: /\buvu\b/, hook: uvuHook }),
  read(on, tally) {
    let totals: Record<string, number> = {};
    tally.lists = false;
    on(/^ {3}FAIL {2}(?:(.+?) {2})?"(.+)"$/, (suite, test) => tally.report(suite ? `${suite} > ${test}` : test));
    on(/^ {2}(Total|Passed|Skipped): +(\d+)$/, (word, count) => {
      totals[word] = Number(count);
    });
    on(/^ {2}Duration: {2}[\d.]+ms$/, () => {
      const { Total: total, Passed: passed = 0, Skipped: skipped } = totals;
      if (total !== undefined) tally.add({ passed, failed: total - passed, skipped });
      totals = {};
    });
  },
};
