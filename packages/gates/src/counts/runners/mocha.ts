import { throughPreload } from "../javascript/reporter.ts";
import { SKIPS } from "../skip-markers.ts";
import type { TestRunner } from "../test-runner.ts";
import { mochaHook } from "./mocha-hook.ts";

const MAX_FAILURES = 1000;
const HOOK = /^"(?:before|after) (?:all|each)" hook|^Uncaught error outside test suite$/;

export const mocha: TestRunner = {
  source: "mocha",
  skipMarker: SKIPS.javascript,
  reporter: throughPreload({
    id: "mocha",
    script: /\/mocha\/(?:bin\/_?mocha(?:\.js)?|lib\/cli\/cli\.js)$/,
    command: /mocha\b/,
    hook: mochaHook,
  }),
  read(on, tally) {
    /** Failures are numbered as they happen, and again in the details that follow the summary. */
    let listed: string[] = [];
    let detailsToCome = 0;

    function failing(count: number) {
      const tests = listed.filter((name) => !HOOK.test(name));
      // A test may print numbered lines of its own, and then the list cannot be trusted.
      const trusted = listed.length === count;
      tally.failed += trusted ? tests.length : count;
      for (const name of trusted ? tests : []) tally.name("failed", name);
      for (const name of trusted ? listed : []) tally.report(name);
      // It does not say whether --bail or a failed hook kept it from the rest.
      tally.partial ||= count === 1 || tests.length < count;
      [listed, detailsToCome] = [[], count];
    }

    on(/^ {2,}[✔✓] (.+?)(?: \(\d+ms\)|: \d+ms)?$/, (name) => tally.name("passed", name));
    on(/^ {2,}(\d+)\) (.+)/, (number, name) => {
      if (detailsToCome > 0) detailsToCome = Number(number) === detailsToCome ? 0 : detailsToCome;
      else if (listed.length < MAX_FAILURES) listed.push(name);
    });
    on(/^ {2}(\d+) passing \(\d+(?:ms|s|m|h)\)$/, (count) => tally.add({ passed: Number(count) }));
    on(/^ {2}(\d+) pending$/, (count) => {
      tally.skipped += Number(count);
    });
    on(/^ {2}(\d+) failing$/, (count) => failing(Number(count)));
    on(/^ Exception during run: (.*)/, (why) => {
      tally.addAborted();
      tally.report("loading the tests", { why });
    });
  },
};
