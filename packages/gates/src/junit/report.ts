import { constants, open } from "node:fs/promises";
import { SaxesParser } from "saxes";
import { ENDED_HERE } from "../counts/hooks/events.ts";

const MAX_MEGABYTES = 256;
const MAX_DETAIL = 8000;

/** CTest reports as skipped some tests that it holds against the run. */
const COULD_NOT_RUN = /^(?:Unable to find executable|Required Files Missing|Fixture dependency failed)$/;

/** CTest passes any program that exits 0, but GoogleTest's own output shows whether it got to its end. */
const isUnfinished = (output: string) =>
  output.includes("[ RUN      ]") && !/\[ {2}PASSED {2}\]|of the test output was removed/.test(output);

/** XML forbids these, but tools copy them from a test's output into their reports. */
const CONTROL_CHARACTERS = /[^\P{Cc}\t\n\r]/gu;

export interface TestCase {
  name: string;
  classname: string;
  /** The name of the `<testsuite>` that it is in. */
  suite?: string;
  outcome: "passed" | "failed" | "skipped";
  why?: string;
  /** The start of the failure's text or, if it has none, of what the test printed. */
  detail?: string;
  file?: string;
  line?: number;
}

/**
 * Streams a JUnit XML report and hands over each test case; the totals in its headers are not believed. Resolves to
 * false for XML of another kind, and throws for a file that is not whole.
 */
export async function readReport(file: string, onCase: (test: TestCase) => void): Promise<boolean> {
  const parser = new SaxesParser();
  let root: string | undefined;
  let suite = "";
  let test: TestCase | undefined;
  let inside = "";

  parser.on("opentag", ({ name: tag, attributes }) => {
    root ??= tag;
    inside = tag;
    const { name = "", classname = "", message, status = "", result = "", type = "" } = attributes;
    if (tag === "testsuite") suite = name;
    if (tag === "testcase") {
      // GoogleTest and CTest mark a test that did not run with an attribute.
      const skipped =
        /^(?:notrun|disabled|skipped|suppressed)$/.test(status) || /^(?:skipped|suppressed)$/.test(result);
      const line = Number(attributes.line);
      test = { name, classname, suite, outcome: skipped ? "skipped" : "passed", file: attributes.file };
      if (Number.isSafeInteger(line) && line >= 0) test.line = line;
    }
    if (tag === "skipped" && test)
      [test.outcome, test.why] = [COULD_NOT_RUN.test(message ?? "") ? "failed" : "skipped", message];
    // PHPUnit 9 reports as an error a test that asserts nothing, and passes it.
    if ((tag !== "failure" && tag !== "error") || /^PHPUnit.*(?:Risky|OutputError|Covered)/.test(type)) return;
    if (!test) return onCase({ name: "", classname: suite, outcome: "failed", why: message });
    // node:test gives a failing todo both a skip and a failure, and does not hold it against the run.
    if (test.outcome === "passed") [test.outcome, test.why] = ["failed", message];
  });
  function onText(text: string) {
    if (!test || !/^(?:failure|error|system-out)$/.test(inside) || text.trim() === "") return;
    if (inside === "system-out" && test.outcome === "passed" && test.name === test.classname && isUnfinished(text)) {
      [test.outcome, test.why] = ["failed", ENDED_HERE];
    }
    if (test.outcome === "failed") test.detail ??= text.slice(0, MAX_DETAIL);
  }
  parser.on("text", onText);
  parser.on("cdata", onText);
  parser.on("closetag", ({ name }) => {
    inside = "";
    if (name !== "testcase" || !test) return;
    onCase(test);
    test = undefined;
  });

  // The code under test can write where the report goes, so it may be a link or a pipe.
  const handle = await open(file, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  const stream = handle.createReadStream({ encoding: "utf8" });
  const isJunit = () => root === "testsuites" || root === "testsuite";
  for await (const chunk of stream) {
    if (stream.bytesRead > MAX_MEGABYTES * 2 ** 20) throw new Error(`it is over the limit of ${MAX_MEGABYTES} MB`);
    parser.write(chunk.replace(CONTROL_CHARACTERS, ""));
    if (root && !isJunit()) return false;
  }
  parser.close();
  return isJunit();
}
