import { JAVASCRIPT_PROJECT } from "../javascript/reporter.ts";
import { SKIPS } from "../skip-markers.ts";
import type { TestRunner } from "../test-runner.ts";
import { askForJunit } from "./bun-junit.ts";

export const bun: TestRunner = {
  source: "bun test",
  skipMarker: new RegExp(String.raw`${SKIPS.javascript.source}|\b(?:it|test|describe)\.(?:if|todoIf|failing)\b`),
  reporter: { sign: JAVASCRIPT_PROJECT, ask: askForJunit },
  read(on, tally) {
    let [file, isRunning, isRecap] = ["", false, false];
    let totals: Record<string, number> = {};

    on(/^bun test v\d/, () => {
      [isRunning, isRecap] = [true, false];
    });
    on(/^(?:::group::)?(\S.*\.[cm]?[jt]sx?):$/, (name) => {
      file = name;
    });
    // A long run lists these a second time, without their files.
    on(/^\d+ tests? (?:failed|skipped|todo):$/, () => {
      isRecap = true;
    });
    on(/^(\((?:pass|fail|skip|todo)\)|[✓✗»✎]) (.+?)(?: \[[\d.]+m?s\])?$/, (mark, test) => {
      if (isRecap || !isRunning) return;
      const outcome = /pass|✓/.test(mark) ? "passed" : /fail|✗/.test(mark) ? "failed" : "skipped";
      tally.name(outcome, `${file} > ${test}`);
      if (outcome === "failed") tally.report(`${file} > ${test}`);
    });
    on(/^ +(\d+) (pass|fail|skip|todo|error)s?$/, (count, word) => {
      totals[word] = Number(count);
    });
    on(/^Ran \d+ tests? across \d+ files?\./, () => {
      const { pass = 0, fail = 0, skip = 0, todo = 0, error = 0 } = totals;
      // A file that does not load is counted as an error and as a failure.
      tally.add({ passed: pass, failed: fail - error, skipped: skip + todo });
      tally.partial ||= error > 0;
      if (pass > 0 && tally.named("passed").length === 0) tally.lists = false;
      [isRunning, totals] = [false, {}];
    });
    on(/^(?:error: 0 test files matching|No tests found!$|The following filters did not match any test files)/, () => {
      if (isRunning) tally.add({});
      isRunning = false;
    });
    on(/^Bailed out after /, () => {
      tally.partial = true;
    });
    return () => {
      if (isRunning) tally.addAborted();
    };
  },
};
