import { throughPreload } from "../javascript/reporter.ts";
import { SKIPS } from "../skip-markers.ts";
import type { TestRunner } from "../test-runner.ts";
import { avaHook } from "./ava-hook.ts";

/** Its text puts a file's name before a test's only when several files run, so only the counts are read from it. */
export const ava: TestRunner = {
  source: "ava",
  skipMarker: new RegExp(String.raw`${SKIPS.javascript.source}|\btest(?:\.serial)?\.failing\b`),
  reporter: throughPreload({
    id: "ava",
    script: /\/ava\/(?:entrypoints\/)?cli\.m?js$/,
    command: /\bava\b/,
    hook: avaHook,
  }),
  read(on, tally) {
    let isSummary = false;
    tally.lists = false;
    on(/^ {2}─$/, () => {
      isSummary = true;
      tally.runs = 1;
    });
    on(/^ {2}✘ \[fail\]: (.+)/, (test) => tally.report(test));
    on(/^ {2}(\d+) (?:tests? (passed|failed|skipped|todo)|known failures?)(?: \[[\d:]+\])?$/, (count, word) => {
      if (isSummary) tally[word === "passed" || word === "failed" ? word : "skipped"] += Number(count);
    });
    on(/^ {2}\d+ (?:uncaught exceptions?|hooks? failed|tests? remained pending)/, () => {
      tally.partial ||= isSummary;
    });
    on(/^ {2}`--fail-fast` is on\./, () => {
      tally.partial = true;
    });
    return () => {
      // A rule by itself may be any program's.
      if (tally.passed + tally.failed + tally.skipped === 0 && !tally.partial) tally.runs = 0;
    };
  },
};
