import path from "node:path";
import type { TestResult } from "@bounded-loops/core";
import { collector } from "../../junit/collect.ts";
import { tallyFolder } from "../../junit/folder.ts";
import { SKIPS } from "../skip-markers.ts";
import type { TestRunner } from "../test-runner.ts";
import { javaPatterns } from "./java.ts";

/** Under `mvn -q` it would print its counts only when a test fails. */
const LOG_LEVELS = ["surefire", "failsafe"].map(
  (plugin) => `-Dorg.slf4j.simpleLogger.log.org.apache.maven.plugin.${plugin}=info`,
);

const NOT_NEWS = /^(?:\[INFO\] )?(?:Running [\w.$]+|Tests run: \d+, Failures: 0, Errors: 0, .* --? in .*)$/;

/** Failsafe's tests need the phases before theirs, and -Dtest would hand them to Surefire. */
const isIntegration = ({ file = "" }: TestResult) => /^IT[A-Z]|IT(?:Case)?$/.test(path.parse(file).name);

function narrowing(only: readonly TestResult[]): string[] | undefined {
  const patterns = only.some(isIntegration) ? undefined : javaPatterns(only, "#");
  if (!patterns) return undefined;
  // The variable passes through a shell, which may expand a "$".
  const tests = patterns.join(",").replaceAll("$", "?");
  return tests ? [`-Dtest=${tests}`, "-Dsurefire.failIfNoSpecifiedTests=false", "-DskipITs"] : ["-DskipTests"];
}

/** Maven's Surefire and Failsafe. Their reports list each test, and their text only classes. */
export const surefire: TestRunner = {
  source: "Maven Surefire",
  skipMarker: SKIPS.java,

  reporter: {
    sign: /(?:^|\/)pom\.xml$/,
    async ask({ folder, only }, context) {
      const { wrap, reports } = await collector("**/TEST-*.xml", folder);
      const options = only && narrowing(only);
      return {
        wrap,
        append: { MAVEN_OPTS: [...LOG_LEVELS, ...(options ?? [])].join(" ") },
        narrows: options !== undefined,
        quieten: (next) => ({ ...next, add: (line) => NOT_NEWS.test(line) || next.add(line) }),
        async report({ code }, printed) {
          const tally = await tallyFolder(reports, context, "**/{surefire,failsafe}-reports/TEST-*.xml");
          if (!tally) return undefined;
          // There is a report for each class, and a crash leaves none for the rest.
          tally.runs = printed?.runs ?? 1;
          tally.partial ||= code !== 0 && (tally.failed === 0 || (printed?.partial ?? true));
          return tally;
        },
      };
    },
  },

  read(on, tally) {
    /** A class that fails outside its tests, as in @BeforeAll or @AfterAll, is counted as one more test. */
    let brokenClasses = 0;
    let lastClass = "";
    let listsModules = false;
    on(
      /^(?:\[\w+\] )?Tests run: (\d+), Failures: (\d+), Errors: (\d+), Skipped: (\d+)(?:, Flakes: \d+)?$/,
      (run, failures, errors, skipped) => {
        const failed = Number(failures) + Number(errors);
        const passed = Number(run) - failed - Number(skipped);
        tally.add({ passed, failed: failed - brokenClasses, skipped: Number(skipped) });
        brokenClasses = 0;
      },
    );
    on(/^(?:\[\w+\] )?Tests run: \d+, .*Time elapsed: .*?( <<< \w+!)? --? in (.+)$/, (failed, name) => {
      lastClass = name;
      tally.name(failed ? "failed" : "passed", name);
    });
    on(/^\[ERROR\] (?!Tests run)(\S.*?)(?: -- | {2})Time elapsed: [\d.,]+ \w+ +<<< (?:FAILURE|ERROR)!$/, (test) => {
      tally.report(test);
      if (test !== lastClass && !test.includes("initializationError")) return;
      brokenClasses += 1;
      tally.partial = true;
    });
    on(/^\[INFO\] No tests to run\.$/, () => tally.add({}));
    on(/^\[INFO\] Reactor Summary/, () => {
      listsModules = true;
    });
    // A module that the build never reached, and a test process that crashed.
    on(/^(?:\[INFO\] .* SKIPPED$|\[ERROR\] .*The forked VM terminated)/, () => {
      tally.partial = true;
    });
    // Under -q, only the advice on how to resume shows that there are other modules.
    on(/^\[ERROR\] +mvn <\w+> -rf /, () => {
      tally.partial ||= !listsModules;
    });
  },
};
