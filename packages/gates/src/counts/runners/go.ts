import { SKIPS } from "../skip-markers.ts";
import { Tally } from "../tally.ts";
import type { TestRunner } from "../test-runner.ts";
import { askForVerbose, isGoTest } from "./go-verbose.ts";

const kindOf = (outcome: string) => (outcome === "PASS" ? "passed" : outcome === "FAIL" ? "failed" : "skipped");

export const go: TestRunner = {
  source: "go test",
  skipMarker: SKIPS.go,

  reporter: { sign: /\.go$/, ask: ({ argv }, context) => askForVerbose(argv, context) },

  read(on, tally, argv) {
    /** The package that is being reported. Its name comes last. */
    let run = new Tally();
    let verbose = isGoTest(argv);
    let [started, finished] = [false, false];
    let running = "";

    function result(outcome: string, test: string) {
      const kind = kindOf(outcome);
      run[kind] += 1;
      // Subtests are often named by the code under test, so a fix may rename them.
      if (kind === "skipped" || !test.includes("/")) run.name(kind, test);
      if (kind === "failed") run.report(test);
    }
    function packageEnded(ok: boolean, name: string, note: string) {
      if (!verbose) {
        tally.add(ok ? { passed: Number(!note.includes("no tests to run")) } : { failed: 1 });
      } else if (ok && !finished && !note.includes("coverage: 0.0%")) {
        // It exited before its tests were over, which is also how TestMain skips a whole package.
        tally.add({ passed: run.passed, skipped: run.skipped + 1 });
        tally.name("skipped", `${name} (all tests)`);
      } else tally.add(run);
      for (const kind of ["passed", "failed", "skipped"] as const) {
        for (const test of verbose ? run.named(kind) : []) tally.name(kind, `${name} ${test}`);
      }
      for (const test of run.findings.keys()) tally.report(`${name} ${test}`);
      if (!ok && run.failed === 0)
        tally.report(started ? `${name} ${running}` : name, { why: /\[(.*)\]/.exec(note)?.[1] });
      if (!ok && !started && verbose) tally.name("unloaded", `${name} `);
      // A panic ends the package, and t.Fatal keeps a test from its subtests.
      tally.partial ||= !ok;
      [run, started, finished] = [new Tally(), false, false];
    }

    on(/^=== RUN {3}(\S+)$/, (test) => {
      [running, started, verbose] = [test, true, true];
    });
    // A test that prints without a newline leaves its text before the result.
    on(/^.*?--- (PASS|FAIL|SKIP): (\S+) \([\d.]+s\)$/, result);
    on(/^(Benchmark\S+)\s+\d+\s+[\d.]+ ns\/op/, (name) => result("PASS", name));
    // -json interleaves the packages, but names one in every event.
    on(
      /^\{"Time":"[^"]+","Action":"(pass|fail|skip)","Package":"([^"]+)"(?:,"Test":"(.+)")?,"Elapsed"/,
      (action, name, test) => {
        const kind = kindOf(action.toUpperCase());
        tally.add(test ? { [kind]: 1 } : {});
        tally.partial ||= kind === "failed";
        if (test && !test.includes("/")) tally.name(kind, `${name} ${test}`);
      },
    );
    on(/^PASS$/, () => {
      finished = true;
    });
    on(/^(ok {2}|FAIL)\t(\S+)[\t ](.+)$/, (outcome, name, note) => packageEnded(outcome !== "FAIL", name, note));
    on(/^\? {3}\t\S+\t\[no test files\]$/, () => tally.add({}));
  },
};
