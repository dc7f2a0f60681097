import { askRuby, RUBY_TESTS } from "../hooks/ruby.ts";
import { SKIPS } from "../skip-markers.ts";
import type { TestRunner } from "../test-runner.ts";

/** A line of --verbose for a test that passed. */
const NOT_NEWS = /^\S.*#test_.* = [\d.]+ s = \.$/;

/** Also Rails's tests. Its text names only the tests that fail, so there names are not relied on. */
export const minitest: TestRunner = {
  source: "minitest",
  skipMarker: SKIPS.ruby,

  reporter: {
    sign: RUBY_TESTS,
    ask: async (run, context) => ({
      ...(await askRuby(run, context, "minitest")),
      quieten: (next) => ({ ...next, add: (line) => NOT_NEWS.test(line) || next.add(line) }),
    }),
  },

  read(on, tally) {
    on(
      /^(\d+) (?:runs|tests), \d+ assertions, (\d+) failures, (\d+) errors, (\d+) skips$/,
      (runs, failures, errors, skips) => {
        const [failed, skipped] = [Number(failures) + Number(errors), Number(skips)];
        tally.add({ passed: Number(runs) - failed - skipped, failed, skipped });
      },
    );
    on(/^([A-Z][\w:]*#test_.*?)(?: \[.+:\d+\])?:$/, (test) => tally.report(test));
  },
};
