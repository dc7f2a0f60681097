import { SKIPS } from "../skip-markers.ts";
import type { TestRunner } from "../test-runner.ts";

const LOG_LEVELS = ["surefire", "failsafe"].map(
  (plugin) => `-Dorg.slf4j.simpleLogger.log.org.apache.maven.plugin.${plugin}=info`,
);

/** Maven's Surefire and Failsafe. They list classes, not tests, so the names here are those of classes. */
export const surefire: TestRunner = {
  source: "Maven Surefire",
  skipMarker: SKIPS.java,

  // Under `mvn -q` it would print its counts only when a test fails.
  reporter: {
    sign: /(?:^|\/)pom\.xml$/,
    ask: async () => ({ append: { MAVEN_OPTS: LOG_LEVELS.join(" ") } }),
  },

  read(on, tally) {
    /** A class that fails outside its tests, as in @BeforeAll or @AfterAll, is counted as one more test. */
    let brokenClasses = 0;
    on(
      /^(?:\[\w+\] )?Tests run: (\d+), Failures: (\d+), Errors: (\d+), Skipped: (\d+)(?:, Flakes: \d+)?$/,
      (run, failures, errors, skipped) => {
        const failed = Number(failures) + Number(errors);
        const passed = Number(run) - failed - Number(skipped);
        tally.add({ passed, failed: failed - brokenClasses, skipped: Number(skipped) });
        brokenClasses = 0;
      },
    );
    on(/^(?:\[\w+\] )?Tests run: \d+, .*Time elapsed: .*?( <<< \w+!)? --? in (.+)$/, (failed, name) =>
      tally.name(failed ? "failed" : "passed", name),
    );
    on(/^\[ERROR\] (?!Tests run)(\S.*?)(?: -- | {2})Time elapsed: [\d.,]+ \w+ +<<< (?:FAILURE|ERROR)!$/, (test) => {
      tally.report(test);
      if (!/(?:^|\.)[A-Z][\w$]*$|initializationError/.test(test)) return;
      brokenClasses += 1;
      tally.partial = true;
    });
    on(/^\[INFO\] No tests to run\.$/, () => tally.add({}));
  },
};
