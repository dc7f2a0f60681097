import type { GateContext } from "@bounded-loops/core";
import { Tally } from "../counts/tally.ts";
import { ENDED_EARLY, fileOfTests, SCRIPT_NAME } from "../counts/test-files.ts";
import { placeOf } from "./places.ts";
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

/** What is left of a colour code in XML, which cannot hold its first character. */
const COLOUR = /(?:#x1B|&#27;)?\[[\d;]+m/g;

/** Frames of a stack that are not in the project. */
const FOREIGN_FRAME =
  /^\s+at (?:java\.base|java|jdk|sun|org\.(?:junit|testng|gradle|apache\.maven))[./]|^\s+at .*(?:node_modules|node:)/;

/** A failure's first line, and the rest. PHPUnit gives no message, and begins its text with the test's name. */
function explained({ name, why = "", detail = "" }: TestCase, { cwd }: GateContext) {
  const lines = detail
    .replaceAll(`${cwd}/`, "")
    .replace(COLOUR, "")
    .split("\n")
    .filter((line) => line.trim() && !FOREIGN_FRAME.test(line));
  if (lines[0]?.includes(`::${name}`)) lines.shift();
  const reason = why.trim().split("\n", 1)[0] || lines.shift();
  return { why: reason, detail: lines.join("\n") };
}

/** Adds one report to the tally; false if the file is not a JUnit report. */
export async function tallyReport(file: string, tally: Tally, context: GateContext): Promise<boolean> {
  const run = new Tally();
  const scripts: TestCase[] = [];
  let lastFailed = "";

  function add(test: TestCase) {
    const { name, classname, outcome, line } = test;
    const id = [...new Set([classname, name])].filter(Boolean).join(".").replace(`${context.cwd}/`, "");
    const failure = explained(test, context);
    const reason = failure.why;
    const place = placeOf(test, context);
    // pytest reports a test twice if it fails and its teardown does too.
    if (id === lastFailed && reason?.startsWith("failed on teardown")) return;
    if (outcome === "failed") {
      lastFailed = id;
      run.report(id, { ...failure, file: place.file, line });
    }
    if (outcome === "failed" && reason === "collection failure") run.name("unloaded", id);
    else if (outcome === "failed" && isOutsideTests(test)) run.partial = true;
    else {
      run[outcome] += 1;
      run.name(outcome, id, place);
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
