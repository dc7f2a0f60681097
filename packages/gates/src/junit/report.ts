import { constants, open } from "node:fs/promises";
import { SaxesParser } from "saxes";

const MAX_MEGABYTES = 256;

/** XML forbids these, but tools copy them from a test's output into their reports. */
const CONTROL_CHARACTERS = /[^\P{Cc}\t\n\r]/gu;

export interface TestCase {
  name: string;
  classname: string;
  /** The name of the `<testsuite>` that it is in. */
  suite?: string;
  outcome: "passed" | "failed" | "skipped";
  why?: string;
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

  parser.on("opentag", ({ name: tag, attributes }) => {
    root ??= tag;
    const { name = "", classname = "", message, status = "", result = "" } = attributes;
    if (tag === "testsuite") suite = name;
    if (tag === "testcase") {
      // GoogleTest and CTest mark a test that did not run with an attribute.
      const skipped =
        /^(?:notrun|disabled|skipped|suppressed)$/.test(status) || /^(?:skipped|suppressed)$/.test(result);
      const line = Number(attributes.line);
      test = { name, classname, suite, outcome: skipped ? "skipped" : "passed", file: attributes.file };
      if (Number.isSafeInteger(line) && line >= 0) test.line = line;
    }
    if (tag === "skipped" && test) test.outcome = "skipped";
    if (tag !== "failure" && tag !== "error") return;
    if (!test) return onCase({ name: "", classname: suite, outcome: "failed", why: message });
    // node:test gives a failing todo both a skip and a failure, and does not hold it against the run.
    if (test.outcome === "passed") [test.outcome, test.why] = ["failed", message];
  });
  parser.on("closetag", ({ name }) => {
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
