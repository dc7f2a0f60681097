import { throughPreload } from "../javascript/reporter.ts";
import { SKIPS } from "../skip-markers.ts";
import { numberOf, type TestRunner } from "../test-runner.ts";
import { vitestHook } from "./vitest-hook.ts";

/** By default its text lists files, not tests, so the names read from it are those of files. */
export const vitest: TestRunner = {
  source: "vitest",
  skipMarker: SKIPS.javascript,
  reporter: throughPreload({ id: "vitest", script: /\/vitest\/vitest\.mjs$/, command: /\bvitest\b/, hook: vitestHook }),
  read(on, tally) {
    let lastFailed: string | undefined;
    const outcomes = { "✓": "passed", "↓": "skipped", "□": "skipped" } as const;
    on(/^ ([✓↓□]) +(?:\|[^|]+\| |\S+ {2})?(\S.*?\.[cm]?[jt]sx?)(?: \(\d+ tests?| > |:\d)/, (mark, file) =>
      tally.name(outcomes[mark as keyof typeof outcomes], file),
    );
    on(/^ FAIL +(?:\|[^|]+\| |\S+ {2})?(\S.*?\.[cm]?[jt]sx?)(?: > (.+)| \[ .+ \])$/, (file, test) => {
      tally.name(test ? "failed" : "unloaded", file);
      lastFailed = test ? `${file} > ${test}` : file;
      tally.report(lastFailed);
    });
    on(/^(\w*Error: .*)/, (why) => {
      if (lastFailed) tally.report(lastFailed, { why });
      lastFailed = undefined;
    });
    on(/^ Test Files {2}(.+) \((\d+)\)$/, (summary, found) => {
      tally.partial ||= numberOf(summary, "passed", "failed", "skipped") < Number(found);
      // Some of its reporters list no files. The summary is trusted, as the tests run in other processes.
      if (numberOf(summary, "passed") > 0 && tally.named("passed").length === 0) tally.lists = false;
    });
    on(/^ {6}Tests {2}(?:no tests|(.+) \((\d+)\))$/, (summary, found) => {
      const [passed, failed] = [numberOf(summary, "passed"), numberOf(summary, "failed")];
      const skipped = numberOf(summary, "skipped", "todo", "expected fail");
      tally.add({ passed, failed, skipped });
      tally.partial ||= passed + failed + skipped < Number(found);
    });
    on(/^No test files found, exiting with code \d/, () => tally.add({}));
  },
};
