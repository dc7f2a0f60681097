import { ANY_SKIP } from "../skip-markers.ts";
import { Tally } from "../tally.ts";
import type { TestRunner } from "../test-runner.ts";

/** The Test Anything Protocol, as bats, tape and Test::More print it. Indented subtests count as their parent. */
export const tap: TestRunner = {
  source: "TAP",
  skipMarker: new RegExp(`${ANY_SKIP.source}|# (?:SKIP|TODO)`, "m"),
  read(on, tally) {
    let run = new Tally();
    let plan: { tests: number; first: boolean } | undefined;
    /** Points that were announced as subtests, whose names are therefore fixed. */
    const subtests = new Set<string>();
    let announced = "";
    const points = () => run.passed + run.failed + run.skipped;

    function close() {
      // Without a plan, lines that begin with "ok" may be anything.
      if (plan && (points() > 0 || plan.tests === 0 || run.partial)) {
        const unreported = plan.first ? Math.max(0, plan.tests - points()) : 0;
        run.failed += unreported;
        run.partial ||= unreported > 0;
        run.runs = 1;
        // Where the plan comes last, the points are assertions, named by their outcome as often as by their purpose.
        if (!plan.first) for (const name of run.named("failed")) if (!subtests.has(name)) run.tests.delete(name);
        tally.absorb(run);
      }
      [run, plan] = [new Tally(), undefined];
    }

    on(/^TAP version \d+$/, close);
    on(/^# Subtest: (.+)/, (name) => {
      announced = name;
    });
    on(/^1\.\.(\d+)(?: #.*)?$/, (tests) => {
      if (plan) close();
      plan = { tests: Number(tests), first: points() === 0 };
    });
    on(
      /^(ok|not ok)(?: \d+| -|$)(?: -)? ?(.*?)(?: in \d+m?s| # time=.*)?( ?(?<!\\)# ?(?:[Ss][Kk][Ii][Pp]|[Tt][Oo][Dd][Oo]).*)?$/,
      (ok, name, skip) => {
        if (plan && !plan.first) close();
        const outcome = skip ? "skipped" : ok === "ok" ? "passed" : "failed";
        run[outcome] += 1;
        if (name) run.name(outcome, name);
        if (outcome === "failed") run.report(name || `test ${points()}`);
        if (name === announced && run.findings.has(name)) subtests.add(name);
      },
    );
    // tape adds a failing point for an exception or a broken plan, and that point is gone once the fault is.
    on(/^ {4}operator: (?:fail|error)$/, () => {
      run.failed = Math.max(0, run.failed - 1);
      run.partial = true;
    });
    on(/^Bail out!/, () => {
      run.partial = true;
    });
    // This stream was node:test's, which is counted with its subtests.
    on(/^# duration_ms [\d.]+$/, () => {
      [run, plan] = [new Tally(), undefined];
    });

    return close;
  },
};
