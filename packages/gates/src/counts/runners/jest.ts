import { throughPreload } from "../javascript/reporter.ts";
import { SKIPS } from "../skip-markers.ts";
import { numberOf, type TestRunner } from "../test-runner.ts";
import { jestHook } from "./jest-hook.ts";

/** With more than one file its text lists files, not tests, so the names read from it are those of files. */
export const jest: TestRunner = {
  source: "jest",
  skipMarker: SKIPS.javascript,
  reporter: throughPreload({
    id: "jest",
    script: /\/jest(?:-cli)?\/bin\/jest\.js$/,
    command: /\bjest\b|-scripts test\b/,
    hook: jestHook,
  }),
  read(on, tally) {
    let file = "";
    on(/^ ?(PASS|FAIL) +([^>[]+?\.[cm]?[jt]sx?)(?: \([\d.]+ ?m?s.*\))?$/, (outcome, name) => {
      file = name;
      tally.name(outcome === "PASS" ? "passed" : "failed", file);
    });
    on(/^ {2}● Test suite failed to run$/, () => {
      tally.tests.delete(file);
      tally.name("unloaded", file);
      tally.report(file, { why: "it did not load" });
    });
    on(/^ {2}● (?!Console$)(.+)/, (test) => tally.report(`${file} › ${test}`));
    // With --bail, the suites that it never started are in the total only.
    on(/^Test Suites: .*\d+ failed.* \d+ of \d+ total$/, () => {
      tally.partial = true;
    });
    on(/^Tests: +(.*\d+ total)$/, (summary) =>
      tally.add({
        passed: numberOf(summary, "passed"),
        failed: numberOf(summary, "failed"),
        skipped: numberOf(summary, "skipped", "todo"),
      }),
    );
    on(/^No tests found, exiting with code \d/, () => tally.add({}));
  },
};
