import { askRuby, RUBY_TESTS } from "../hooks/ruby.ts";
import { SKIPS } from "../skip-markers.ts";
import { numberOf, type TestRunner } from "../test-runner.ts";

/** Its default formatter names only the examples that fail, so in its text names are not relied on. */
export const rspec: TestRunner = {
  source: "rspec",
  skipMarker: SKIPS.ruby,
  reporter: { sign: RUBY_TESTS, ask: (run, context) => askRuby(run, context, "rspec") },
  read(on, tally) {
    on(/^(\d{1,9}) examples?, (\d+) failures?(, .*)?$/, (examples, failures, rest) => {
      const [failed, skipped] = [Number(failures), numberOf(rest, "pending")];
      tally.add({ passed: Number(examples) - failed - skipped, failed, skipped });
      // It does not say whether --fail-fast kept it from the rest.
      tally.partial ||= rest.includes("outside of examples") || failed === 1;
    });
    on(/^rspec '?\.\/\S+ # (.+)/, (example) => tally.report(example));
    on(/^An error occurred while loading (.+)\.$/, (file) => tally.report(file, { why: "it did not load" }));
  },
};
