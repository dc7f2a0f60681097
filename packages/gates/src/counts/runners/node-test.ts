import type { GateContext } from "@bounded-loops/core";
import { throughPreload } from "../javascript/reporter.ts";
import { SKIPS } from "../skip-markers.ts";
import { Tally } from "../tally.ts";
import { ENDED_EARLY, fileOfTests, SCRIPT_NAME } from "../test-files.ts";
import type { TestRunner } from "../test-runner.ts";
import { nodeTestHook } from "./node-test-hook.ts";

const MAX_FILES = 5000;

/** Both reporters: TAP, the default without a terminal up to Node 22, and spec. */
export const nodeTest: TestRunner = {
  source: "node:test",
  skipMarker: SKIPS.javascript,
  reporter: throughPreload({ id: "node-test", command: /--test\b|\bborp\b/, hook: nodeTestHook }),
  read(on, tally, argv) {
    let run = new Tally();
    let totals: Record<string, number> = {};
    let lastFailed: string | undefined;
    let recapping = false;
    const files: { name: string; ok: boolean }[] = [];

    function result(ok: boolean, name: string, skipped: boolean) {
      lastFailed = undefined;
      if (skipped) return run.name("skipped", name);
      if (SCRIPT_NAME.test(name) && files.length < MAX_FILES) return void files.push({ name, ok });
      run.name(ok ? "passed" : "failed", name);
      if (ok) return;
      run.report(name);
      lastFailed = name;
    }
    function summary() {
      const { pass = 0, fail = 0, cancelled = 0, skipped = 0, todo = 0, suites } = totals;
      if (suites === undefined) return;
      run.add({ passed: pass, failed: fail + cancelled, skipped: skipped + todo });
      // A test that throws before it reaches its subtests hides them, and nothing shows that it has any.
      run.missedSubtests ||= run.named("failed").length > 0;
      tally.absorb(run);
      [run, totals] = [new Tally(), {}];
    }

    on(/^TAP version \d+$/, () => {
      run = new Tally();
    });
    on(/^ *(ok|not ok) \d+ - (.*?)( # (?:SKIP|TODO).*)?$/, (ok, name, skip) =>
      result(ok === "ok", name.replace(/\\([#\\])/g, "$1"), skip !== ""),
    );
    on(/^ +error: '(.+)'$/, (why) => {
      if (lastFailed && /^\d+ subtests? failed$/.test(why)) run.findings.delete(lastFailed);
      else if (lastFailed) run.report(lastFailed, { why });
    });
    on(/^✖ failing tests:$/, () => {
      recapping = true;
    });
    on(/^ *([✔✖﹣⚠]) (.*) \([\d.]+ms\)( # .*)?$/, (mark, name, skip) => {
      // The failures are listed a second time after the summary.
      const repeated =
        tally.tests.get(name)?.outcome === "failed" || files.some((file) => !file.ok && file.name === name);
      if (mark === "✔") recapping = false;
      if (!(recapping && repeated)) result(mark === "✔", name, skip !== "" || mark === "﹣");
    });
    on(/^[#ℹ] (suites|pass|fail|cancelled|skipped|todo) (\d+)$/, (word, number) => {
      totals[word] = Number(number);
    });
    on(/^[#ℹ] duration_ms [\d.]+$/, summary);

    return async (context) => {
      if (tally.runs > 0) {
        for (const { name, ok } of files) await recount(name, ok, tally, context);
      } else if (await runsTestFile(argv, context)) {
        tally.addAborted();
      }
    };
  },
};

/** Corrects the count for a result that is named after a file. */
async function recount(name: string, ok: boolean, tally: Tally, context: GateContext) {
  const { file, exits } = (await fileOfTests(name, context)) ?? {};
  tally.partial ||= !ok;
  if (!file) {
    const shown = name.replace(`${context.cwd}/`, "");
    tally.name(ok ? "passed" : "failed", shown);
    if (!ok) tally.report(shown);
  } else if (!ok) {
    tally.failed = Math.max(0, tally.failed - 1);
    tally.report(file, { why: "it did not load, or crashed outside a test", file });
  } else {
    const outcome = exits ? "skipped" : "failed";
    tally.passed = Math.max(0, tally.passed - 1);
    tally[outcome] += 1;
    tally.name(outcome, exits ? file : `${file}: ${ENDED_EARLY}`);
    if (!exits) tally.report(file, { why: ENDED_EARLY, file });
  }
}

/** `node area.test.js` prints no summary if the file ends early, though it is known to have tests. */
async function runsTestFile([program, file = "", ...rest]: readonly string[], context: GateContext) {
  if (program !== "node" || rest.length > 0 || !SCRIPT_NAME.test(file)) return false;
  return (await fileOfTests(file.replace(/^\.\//, ""), context)) !== undefined;
}
