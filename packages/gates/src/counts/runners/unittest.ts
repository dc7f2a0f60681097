import { askPython, PYTHON_TESTS } from "../hooks/python.ts";
import { UNITTEST_PART } from "../hooks/unittest.ts";
import { SKIPS } from "../skip-markers.ts";
import type { TestRunner } from "../test-runner.ts";

/** A line of -v for a test that passed. */
const NOT_NEWS = /^\w+ \([\w.]+\) \.\.\. ok$/;

/** Also Django's runner. Its text names the tests that pass only under -v, so there names are not relied on. */
export const unittest: TestRunner = {
  source: "unittest",
  skipMarker: SKIPS.python,

  reporter: {
    sign: PYTHON_TESTS,
    ask: async (run, context) => ({
      ...(await askPython(run, context, { runner: "unittest", part: UNITTEST_PART })),
      quieten: (next) => ({ ...next, add: (line) => NOT_NEWS.test(line) || next.add(line) }),
    }),
  },

  read(on, tally) {
    let ran: number | undefined;
    let unloaded = 0;
    const failing = new Set<string>();

    function summary(outcome: string, details: string) {
      if (ran === undefined) return;
      const number = (word: string) => Number(new RegExp(`(?:^|, )${word}=(\\d+)`).exec(details)?.[1] ?? 0);
      const skipped = number("skipped") + number("expected failures");
      // Subtests fail one by one, a module that did not load is one of those that "ran", and a skipped class is not.
      const tests = Math.max(0, ran - unloaded - skipped);
      const failures = number("failures") + number("errors") + number("unexpected successes") - unloaded;
      const failed = Math.min(tests, failing.size > 0 ? failing.size : failures);
      tally.add({ passed: tests - failed, failed, skipped });
      // It does not say whether --failfast kept it from the rest.
      tally.partial ||= outcome === "FAILED" && failures <= 1;
      [ran, unloaded] = [undefined, 0];
      failing.clear();
    }

    on(/^(?:FAIL|ERROR): (\S+) \(([\w.]+)\)/, (test, owner) => {
      const didNotLoad = owner.startsWith("unittest.loader._FailedTest");
      const name = didNotLoad ? test : owner.endsWith(`.${test}`) ? owner : `${owner}.${test}`;
      tally.report(name, { why: didNotLoad ? "it did not load" : undefined });
      if (didNotLoad) unloaded += 1;
      if (didNotLoad || /^(?:setUp|tearDown)(?:Class|Module)$/.test(test)) tally.partial = true;
      else if (tally.findings.has(name)) failing.add(name);
    });
    on(/^Ran (\d+) tests? in [\d.]+s$/, (count) => {
      ran = Number(count);
    });
    on(/^(OK|FAILED|NO TESTS RAN)(?: \((.+)\))?$/, summary);
  },
};
