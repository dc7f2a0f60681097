import * as z from "zod";
import { ENDED_HERE } from "../hooks/events.ts";
import { SKIPS } from "../skip-markers.ts";
import { Tally } from "../tally.ts";
import type { TestRunner } from "../test-runner.ts";
import { addGoFiles } from "./go-files.ts";
import { narrowGo } from "./go-narrow.ts";
import { askForVerbose, isGoTest } from "./go-verbose.ts";

const MAX_LOGS = 500;
const MAX_LOG_LINES = 20;

const kindOf = (outcome: string) => (outcome === "PASS" ? "passed" : outcome === "FAIL" ? "failed" : "skipped");
const topOf = (test: string) => test.replace(/\/.*/, "");

/** One package's tests. Subtests are counted but not listed: the code under test often names them, so a fix may rename them. */
class Package {
  readonly tally = new Tally();
  /** The last lines that each test has logged, until it is known to have passed. */
  readonly logs = new Map<string, string[]>();
  readonly unfinished = new Set<string>();
  current = "";
  started = false;
  finished = false;

  log(line: string, test = this.current): void {
    const lines = this.logs.get(test) ?? [];
    if (lines.push(line.trim()) > MAX_LOG_LINES) lines.splice(MAX_LOG_LINES / 2, 1);
    if (this.logs.size < MAX_LOGS) this.logs.set(test, lines);
  }

  result(kind: ReturnType<typeof kindOf>, test: string): void {
    this.tally[kind] += 1;
    this.unfinished.delete(test);
    // A panic is printed after the test's result.
    this.current = kind === "failed" ? test : "";
    if (kind === "skipped" || !test.includes("/")) this.tally.name(kind, test);
    if (kind !== "failed") this.logs.delete(test);
  }

  /** Lists its tests in `tally`, and reports each failure with what it and its subtests logged. */
  addTo(tally: Tally, name: string): void {
    for (const test of this.tally.tests.values()) tally.name(test.outcome, `${name} ${test.name}`);
    for (const failed of this.tally.named("failed")) {
      const [why, ...rest] = [...this.logs]
        .filter(([test]) => topOf(test) === failed)
        .flatMap(([test, lines]) => lines.map((line, at) => (at === 0 && test !== failed ? `${test}: ${line}` : line)));
      tally.report(`${name} ${failed}`, { why, detail: rest.join("\n") });
    }
  }
}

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
    /** -json interleaves the packages, but names one in every event. */
    const packages = new Map<string, Package>();
    const named = (name: string) => packages.get(name) ?? (packages.set(name, new Package()).get(name) as Package);

    function packageEnded(ended: Package, ok: boolean, name: string, note: string) {
      // A crash or a timeout gives no result for the test that it interrupts.
      const interrupted = ok || ended.tally.failed > 0 ? "" : topOf(ended.current);
      if (ended.unfinished.has(interrupted)) {
        ended.log(ENDED_HERE, interrupted);
        ended.result("failed", interrupted);
      }
      if (ok && !ended.finished && !note.includes("coverage: 0.0%")) {
        // It exited before its tests were over, which is also how TestMain skips a whole package.
        tally.add({ passed: ended.tally.passed, skipped: ended.tally.skipped + 1 });
        tally.name("skipped", `${name} (all tests)`);
      } else tally.add(ended.tally);
      ended.addTo(tally, name);
      if (!ok && ended.tally.failed === 0) tally.report(name, { why: /\[(.*)\]/.exec(note)?.[1] });
      if (!ok && !ended.started) tally.name("unloaded", `${name} `);
      // A panic ends the package, and t.Fatal keeps a test from its subtests.
      tally.partial ||= !ok;
    }
    function packageCounted(ok: boolean, name: string, note: string) {
      tally.add(ok ? { passed: Number(!note.includes("no tests to run")) } : { failed: 1 });
      for (const test of run.tally.named("failed")) tally.report(`${name} ${test}`);
      if (!ok && run.tally.failed === 0) tally.report(name, { why: /\[(.*)\]/.exec(note)?.[1] });
      tally.partial ||= !ok;
    }
    function begin(where: Package, test: string) {
      [where.current, where.started] = [test, true];
      if (!test.includes("/")) where.unfinished.add(test);
    }

    on(/^=== (RUN|CONT|NAME) +(\S+)$/, (action, test) => {
      verbose = true;
      if (action === "RUN") begin(run, test);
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
        if (action === "run") begin(named(name), test);
        else if (test) named(name).result(kindOf(action.toUpperCase()), test);
        else if (action === "skip") tally.add({});
        else packageEnded(named(name), action === "pass", name, "");
        if (!test) packages.delete(name);
      },
    );
    on(/^\{"Time":"[^"]+","Action":"output","Package":"([^"]+)","Output":"(?:PASS\\n|.*coverage: 0\.0%)/, (name) => {
      named(name).finished = true;
    });
    on(/^(\{"Time":"[^"]+","Action":"output",.*"Output":"(?: {4}(?! *--- )|panic: ).*\})$/, (event) => {
      try {
        const { Package: name, Test, Output: line } = Output.parse(JSON.parse(event));
        named(name).log(line, Test);
      } catch {
        // Not Go's own line.
      }
    });
    on(/^PASS$/, () => {
      run.finished = true;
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

    return (context) => addGoFiles(tally, context);
  },
};
