import type { GateContext } from "@bounded-loops/core";
import { Tally } from "../counts/tally.ts";
import { ENDED_EARLY, fileOfTests, SCRIPT_NAME } from "../counts/test-files.ts";
import { readReport, type TestCase } from "./report.ts";

const MAX_FILES = 5000;

/** The names that tools give a failure outside any test. */
const NOT_A_TEST =
  /^(?:|initializationError|executionError|classMethod|TestMain|\[(?:build|setup) failed\]|Test suite failed to run)$|"(?:before|after) (?:all|each)" hook|^ Test execution failure: /;

/**
 * Whether a failed case stands for a file or class that did not run, and so leaves the report once it is fixed. Vitest
 * and Surefire 2 give such a case its suite's name twice. CTest and jest-junit give every real test its own name twice.
 */
const isOutsideTests = ({ name, classname, suite }: TestCase) =>
  NOT_A_TEST.test(name) || classname === "Test suite failed to run" || (name === classname && name === suite);

/** Adds one report to the tally; false if the file is not a JUnit report. `firstLine` is how its tool numbers lines. */
export async function tallyReport(file: string, tally: Tally, context: GateContext, firstLine = 1): Promise<boolean> {
  const run = new Tally();
  const scripts: TestCase[] = [];
  let lastFailed = "";

  function add(test: TestCase) {
    const { name, classname, outcome, why, line } = test;
    const id = [...new Set([classname, name])].filter(Boolean).join(".").replace(`${context.cwd}/`, "");
    const [reason] = why?.trim().split("\n", 1) ?? [];
    const file = test.file?.replace(`${context.cwd}/`, "");
    // pytest reports a test twice if it fails and its teardown does too.
    if (id === lastFailed && reason?.startsWith("failed on teardown")) return;
    if (outcome === "failed") {
      lastFailed = id;
      run.report(id, { why: reason, file, line: line === undefined ? undefined : line + 1 - firstLine });
    }
    if (outcome === "failed" && reason === "collection failure") run.name("unloaded", id);
    else if (outcome === "failed" && isOutsideTests(test)) run.partial = true;
    else {
      run[outcome] += 1;
      run.name(outcome, id);
    }
  }

  const isReport = await readReport(file, (test) => {
    if (SCRIPT_NAME.test(test.name) && scripts.length < MAX_FILES) scripts.push(test);
    else add(test);
  });
  for (const test of scripts) {
    const { file, exits } = (await fileOfTests(test.name, context)) ?? {};
    if (!file || test.outcome === "skipped") add(test);
    else if (test.outcome === "failed") add({ ...test, classname: file, name: "", file });
    else add({ classname: "", name: file, file, outcome: exits ? "skipped" : "failed", why: ENDED_EARLY });
  }
  run.runs = 1;
  if (isReport) tally.absorb(run);
  return isReport;
}
