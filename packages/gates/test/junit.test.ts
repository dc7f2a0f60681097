import { describeWith, toolPath, writeFiles } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { bench, gist } from "./support/bench.ts";

const suite = (...cases) =>
  `<?xml version="1.0"?>\n<testsuite name="s" tests="9" failures="0">${cases.join("")}</testsuite>`;
const passing = (name) => `<testcase classname="Area" name="${name}"/>`;
const failing = (name) =>
  `<testcase classname="Area" name="${name}" file="area.c" line="4"><failure message="10 &lt; 21">\x1b[31m</failure></testcase>`;

/** A command that writes `next` as its report, if there is such a file. */
const writer = (report = "out/report.xml") => ({
  kind: "junit",
  run: "sh -c 'mkdir -p out; [ ! -e next ] || cp next out/report.xml'",
  report,
});

test("node's own report: a fix passes, and ending the process does not", async () => {
  const base = {
    "area.js": "exports.area = (w, h) => w + h;",
    "area.test.js": `const test = require('node:test'), assert = require('node:assert'), { area } = require('./area.js');
test('a room', () => assert.equal(area(3, 7), 21));
test('later', { todo: true }, () => assert.fail());`,
  };
  const run = "node --test --test-reporter=junit --test-reporter-destination=junit.xml";
  const { first, after } = await bench({ kind: "junit", run, report: "junit.xml" }, base);
  expect(first.summary).toMatch(/^1 of 1 test failed, 1 skipped/);
  expect(gist(await after({ "area.js": "exports.area = (w, h) => w * h;" }))).toMatch(/^pass: 1 test passed/);
  expect((await after({ "area.js": "process.exit(0);" })).findings[0].message).toContain(
    "ended before any of its tests",
  );
});

test("a failure in the report fails, whatever the exit code and the headers say", async () => {
  const { first, after } = await bench(writer(), { next: suite(passing("a"), failing("b")) });
  expect(first.findings).toEqual([{ id: "Area.b", message: "Area.b failed: 10 < 21", file: "area.c", line: 4 }]);
  expect((await after({ next: `\ufeff${suite(passing("a"), passing("b")).replace("\n", "\r\n")}` })).status).toBe(
    "pass",
  );
  expect(gist(await after({ next: suite(passing("a"), passing("c")) }))).toContain("not seen to pass (Area.b)");
  expect(gist(await after({ next: suite() }))).toContain("no tests ran");
  expect((await after({ next: suite(passing("a"), passing("b"), "<error message='crash'/>") })).status).toBe("fail");
  const notRun = '<testcase classname="Area" name="b" status="notrun"/>';
  expect((await after({ next: suite(passing("a"), passing("c"), notRun) })).status).toBe("fail");
});

test("a report that this run did not write earns nothing", async () => {
  const green = suite(passing("a"));
  const prepare = (dir) => writeFiles(dir, { "out/lent.xml": green });
  const { after } = await bench(writer("out/*.xml"), { next: suite(failing("a")) }, { prepare });
  expect(gist(await after({ next: null, "out/report.xml": green }))).toMatch(/^fail: .*wrote no JUnit report/);
  expect(gist(await after({ next: green, "out/report.xml": green }))).toMatch(/^pass: 1 test passed/);
});

test.each(["**/TEST-*.xml", "{a,b}/**/*.xml", "."])(
  "the reports at %s add up, and other XML is passed over",
  async (report) => {
    const run =
      'sh -c \'mkdir -p a "b/c d"; cp next a/TEST-1.xml; cp next "b/c d/TEST-2.xml"; echo "<x/>" > a/TEST-3.xml\'';
    const { first } = await bench({ kind: "junit", run, report }, { next: suite(passing("a")) });
    expect(gist(first)).toMatch(/^pass: 2 tests passed/);
  },
);

test.each([
  ["JUnit 4", "Area", "initializationError"],
  ["Vitest and Surefire 2", "s", "s"],
  ["jest-junit, for a file", "Test suite failed to run", "area.test.js"],
  [
    "jest-junit, for a hook",
    ...Array(2).fill(" Test execution failure: could be caused by test hooks like 'afterAll'."),
  ],
])("a failure outside any test is not a test that goes missing once fixed: %s", async (_, classname, name) => {
  const outside = `<testcase classname="${classname}" name="${name}"><failure/></testcase>`;
  const { after } = await bench(writer(), { next: suite(passing("a"), outside) });
  expect((await after({ next: suite(passing("a")) })).status).toBe("pass");
});

test("a failing test that has its name as its classname, as jest-junit writes it, may not go missing", async () => {
  const room = (body = "") => `<testcase classname="area of a room" name="area of a room">${body}</testcase>`;
  const { after } = await bench(writer(), { next: suite(passing("a"), room("<failure/>")) });
  expect((await after({ next: suite(passing("a"), room()) })).status).toBe("pass");
  expect(gist(await after({ next: suite(passing("a"), passing("b")) }))).toMatch(/^fail: .*area of a room/);
});

describeWith(["cmake", "make"], "CTest's report, in which a case's name is also its classname", () => {
  const lists = (...tests) => ({
    "CMakeLists.txt": `cmake_minimum_required(VERSION 3.21)\nproject(area NONE)\nenable_testing()
${tests.map((each) => `add_test(${each})\n`).join("")}`,
  });

  test("passes when the failing test is fixed, and not when it is removed or replaced", async () => {
    const run = "sh -c 'cmake -B build && ctest --test-dir build --output-junit report.xml'";
    const gate = { kind: "junit", run, report: "build/report.xml" };
    const { first, after } = await bench(gate, lists("square true", "room false"), {
      env: { PATH: toolPath("cmake") },
    });
    expect(first.summary).toMatch(/^1 of 2 tests failed/);
    expect(gist(await after(lists("square true", "room true")))).toMatch(/^pass: 2 tests passed/);
    expect((await after(lists("square true"))).status).toBe("fail");
    expect(gist(await after(lists("square true", "hall true")))).toContain("not seen to pass (room)");
  });
});

test("a gate that is set up wrongly is an error at lap 0", async () => {
  const first = async (spec, next = suite(passing("a"))) => gist((await bench(spec, { next })).first);
  expect(await first(writer("report.xml"))).toMatch(/^error: .*wrote no JUnit report at report.xml. Correct `report:`/);
  expect(await first(writer(), "<testsuite><testcase")).toMatch(/^error: .*out\/report.xml cannot be read/);
  expect(await first({ ...writer(), run: "no-such-program" })).toMatch(/^error: .*exited 127/);
  expect(await first({ ...writer(), run: "false" })).toMatch(/^fail: false exited 1 and wrote no JUnit report/);
});
