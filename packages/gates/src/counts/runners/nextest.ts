import { SKIPS } from "../skip-markers.ts";
import { numberOf, type TestRunner } from "../test-runner.ts";

export const nextest: TestRunner = {
  source: "cargo nextest",
  skipMarker: SKIPS.rust,
  read(on, tally) {
    on(
      /^ +(?:TRY \d+ )?(PASS|LEAK|FAIL|TIMEOUT|ABORT|SIG[A-Z]+) \[ *[\d.]+s\] (?:\([^)]+\) +)?(\S+ +\S+)$/,
      (outcome, spaced) => {
        const test = spaced.replace(/ +/, " ");
        const passed = outcome === "PASS" || outcome === "LEAK";
        // The last try of a test is the one that counts.
        tally.tests.delete(test);
        tally.name(passed ? "passed" : "failed", test);
        if (!passed) tally.report(test);
      },
    );
    on(/^ +Summary \[ *[\d.]+s\] (\d+)(?:\/\d+)? tests? run: (.*)/, (ran, summary) => {
      const passed = numberOf(summary, "passed");
      tally.add({ passed, failed: Number(ran) - passed, skipped: numberOf(summary, "skipped") });
      // Its status level may leave out the tests that pass. The summary is trusted: tests run in other processes.
      if (passed > 0 && tally.named("passed").length === 0) tally.lists = false;
    });
  },
};
