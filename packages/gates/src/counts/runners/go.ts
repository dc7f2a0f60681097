import * as z from "zod";
import { SKIPS } from "../skip-markers.ts";
import type { TestRunner } from "../test-runner.ts";
import { addGoFiles } from "./go-files.ts";
import { narrowGo } from "./go-narrow.ts";
import { Package } from "./go-package.ts";
import { askForVerbose, isGoTest } from "./go-verbose.ts";

const kindOf = (outcome: string) => (outcome === "PASS" ? "passed" : outcome === "FAIL" ? "failed" : "skipped");

const FAILS_FAST = /-failfast(?!=false)/;

const Output = z.object({ Package: z.string(), Test: z.string(), Output: z.string() });

export const go: TestRunner = {
  source: "go test",
  skipMarker: SKIPS.go,

  reporter: {
    sign: /\.go$/,
    ask: async (run, context) => ({ ...(await askForVerbose(run.argv, context)), ...(await narrowGo(run)) }),
  },

  read(on, tally, argv) {
    /** The package that is being reported. Its name comes last. */
    let run = new Package();
    let verbose = isGoTest(argv);
    let failsFast = argv.some((word) => FAILS_FAST.test(word));
    const mayHaveStopped = new Set<string>();
    /** -json interleaves the packages, but names one in every event. */
    const packages = new Map<string, Package>();
    const named = (name: string) => packages.get(name) ?? (packages.set(name, new Package()).get(name) as Package);

    function packageEnded(ended: Package, ok: boolean, name: string, note: string) {
      if (!ok && !ended.finished) ended.interrupt();
      if (ok && !ended.finished && !note.includes("coverage: 0.0%")) {
        // It exited before its tests were over, which is also how TestMain skips a whole package.
        tally.add({ passed: ended.tally.passed, skipped: ended.tally.skipped + 1 });
        tally.name("skipped", `${name} (all tests)`);
      } else tally.add(ended.tally);
      ended.addTo(tally, name);
      if (!ok && ended.tally.failed === 0) tally.report(name, { why: /\[(.*)\]/.exec(note)?.[1] });
      if (!ok && !ended.started) tally.name("unloaded", `${name} `);
      // A panic ends the package, and t.Fatal keeps a test from its subtests.
      tally.partial ||= !ok && (!ended.finished || ended.tally.failed === 0 || failsFast);
      tally.missedSubtests ||= !ok;
      if (!ok && !ended.wentOn) mayHaveStopped.add(name);
    }
    function packageCounted(ok: boolean, name: string, note: string) {
      tally.add(ok ? { passed: Number(!note.includes("no tests to run")) } : { failed: 1 });
      for (const test of run.tally.named("failed")) tally.report(`${name} ${test}`);
      if (!ok && run.tally.failed === 0) tally.report(name, { why: /\[(.*)\]/.exec(note)?.[1] });
      tally.partial ||= !ok;
    }

    on(/^=== (RUN|CONT|NAME) +(\S+)$/, (action, test) => {
      verbose = true;
      if (action === "RUN") run.begin(test);
      else run.current = test;
    });
    // A test that prints without a newline leaves its text before the result.
    on(/^(?!\{"Time").*?--- (PASS|FAIL|SKIP): (\S+) \([\d.]+s\)$/, (outcome, test) =>
      run.result(kindOf(outcome), test),
    );
    on(/^(Benchmark\S+)\s+\d+\s+[\d.]+ ns\/op/, (name) => run.result("passed", name));
    on(
      /^\{"Time":"[^"]+","Action":"(run|pass|fail|skip)","Package":"([^"]+)"(?:,"Test":"(.+?)")?[,}]/,
      (action, name, test) => {
        if (action === "run") named(name).begin(test);
        else if (test) named(name).result(kindOf(action.toUpperCase()), test);
        else if (action === "skip") tally.add({});
        else packageEnded(named(name), action === "pass", name, "");
        if (!test) packages.delete(name);
      },
    );
    on(
      /^\{"Time":"[^"]+","Action":"output","Package":"([^"]+)","Output":"(?:PASS\\n|FAIL\\n|.*coverage: 0\.0%)/,
      (name) => {
        named(name).finished = true;
      },
    );
    on(/^(\{"Time":"[^"]+","Action":"output",.*"Output":"(?: {4}(?! *--- )|panic: ).*\})$/, (event) => {
      try {
        const { Package: name, Test, Output: line } = Output.parse(JSON.parse(event));
        named(name).log(line, Test);
      } catch {
        // Not Go's own line.
      }
    });
    on(/^(?:PASS|FAIL)$/, () => {
      run.finished = true;
    });
    // make prints the command that it runs.
    on(/^(\S*go test .*)/, (command) => {
      failsFast ||= FAILS_FAST.test(command);
    });
    on(/^(ok {2}|FAIL)\t(\S+)[\t ](.+)$/, (outcome, name, note) => {
      if (verbose) packageEnded(run, outcome !== "FAIL", name, note);
      else packageCounted(outcome !== "FAIL", name, note);
      run = new Package();
    });
    on(/^\? {3}\t\S+\t\[no test files\]$/, () => tally.add({}));
    // What a test logs, a panic, and the frames of its stack that are not Go's own.
    on(
      /^( {4}\S+\.go:\d+:.*| {8}.*|panic: .*|\t(?!.*\/src\/(?:runtime|testing)\/).+\.go:\d+)(?: \+0x\w+)?$/,
      (line) => {
        if (run.current) run.log(line);
      },
    );

    return async (context) => {
      const unreported = await addGoFiles(tally, context);
      tally.partial ||= [...mayHaveStopped].some((name) => unreported.has(name));
    };
  },
};
