// Laps that know each test: narrowed runs, failures from the start, and flaky tests.
import { CALC, counted, FIX, PRINTER, PRINTER_TEST, project } from "@bounded-loops/test-support";
import { describe, expect, test } from "vitest";

const HEAD = 'import assert from "node:assert/strict";\nimport test from "node:test";\n';
const BROKEN = { ...CALC, ...PRINTER_TEST };
const NETWORK = ["--gate-network", "--no-control"];
const judged = (repo, result) => repo.events(result).filter(({ type }) => type === "lap.judged");

test("the whole suite runs only at lap 0 and once the failing tests pass", async () => {
  const { seen, file } = await counted("slow");
  const repo = project({ ...CALC, ...file });
  const worker = `[ $BL_LAP = 3 ] && { ${FIX}; exit; }; echo "export const area = (a, b) => a + b + (a - b) * $BL_LAP;" > src/area.js`;
  const result = await repo.until("node --test", worker, ...NETWORK);
  expect(result.json).toMatchObject({ status: "DONE", laps: 3, tests: { fixed: { count: 1 } } });
  expect(judged(repo, result).map(({ narrowed }) => narrowed)).toEqual([undefined, true, true, undefined]);
  expect(seen.runs).toBe(2);
});

test("a test that passes only after another is not held against a true fix for long", async () => {
  const tests = `${HEAD}import { area } from "../src/area.js";
let side;
test("measures", () => { side = 3; });
test("multiplies", () => assert.equal(area(side, 7), 21));\n`;
  const result = await project({ ...CALC, "test/area.test.js": tests }).until("node --test", FIX, "--no-control");
  expect(result.json.status).toBe("DONE");
  expect(result.json.laps).toBeLessThanOrEqual(2);
});

describe("a failure that was there before", () => {
  test("is told from the task's, and the halt's own command sets it aside without another lap", async () => {
    const repo = project(BROKEN);
    const halted = await repo.until("node --test", FIX, "--max-iterations=1", "--run-id=r1", "--no-control");
    expect(halted.stderr).toContain(`Failed at lap 0, still fail: ${PRINTER}`);
    expect(halted.stderr).toContain(`bl resume r1 --known-failure '${PRINTER}'`);

    const typo = await repo.bl("resume", "--known-failure", "the plotter", "--yes");
    expect([typo.code, typo.stderr]).toEqual([2, expect.stringContaining(PRINTER)]);
    const done = await repo.bl("resume", "--known-failure", PRINTER, "--yes", "--json");
    expect(done.json).toMatchObject({ status: "DONE", laps: 1, tests: { known: { names: [PRINTER] } } });
    expect((await repo.bl("receipt")).stdout).toContain("Known failures, set aside: test/printer.test.js");
    expect((await repo.bl("verify", "--rerun", "--yes")).code).toBe(0);
  });

  test("that is misspelt stops the run before any spend", async () => {
    const result = await project(BROKEN).until("node --test", FIX, "--known-failure=*plotter*", "--no-control");
    expect([result.code, result.json.reason]).toEqual([2, expect.stringContaining("matches no test that failed")]);
  });

  test("does not hide a later step of the command that it keeps from running", async () => {
    const gate = "sh -c 'node --test && test -f CHANGES'";
    const result = await project(BROKEN).until(
      gate,
      FIX,
      "--known-failure=*printer",
      "--max-iterations=1",
      "--no-control",
    );
    expect(result.json.status).toBe("HALT");
  });
});

test("a later step that cannot be run apart from a known failure leaves a doubt", async () => {
  const tests = `${CALC["test/area.test.js"]}test("finds the printer", () => assert.fail("no printer"));\n`;
  const repo = project({ ...CALC, "test/area.test.js": tests });
  const flags = ["--known-failure=*printer", "--max-iterations=1", "--no-control"];
  const result = await repo.until("sh -c 'node --test && test -f CHANGES'", FIX, ...flags);
  expect(result.json).toMatchObject({ status: "PAUSE", doubts: [{ name: "the whole command ran" }] });
});

test("a later step that fails at lap 0 is the task, though every failing test is known", async () => {
  const repo = project({ ...BROKEN, "src/area.js": "export const area = (width, height) => width * height;\n" });
  const flags = ["--known-failure=*printer", "--max-iterations=1", "--no-control"];
  const result = await repo.until("sh -c 'node --test && test -f CHANGES'", "true", ...flags);
  expect(result.json).toMatchObject({ status: "HALT", laps: 1 });
});

test("the task may lie in another gate, while every failing test is known", async () => {
  const repo = project({
    "package.json": CALC["package.json"],
    "test/printer.test.js": BROKEN["test/printer.test.js"],
  });
  const flags = ["--known-failure=*printer", "--max-iterations=1", "--no-control"];
  expect((await repo.until("node --test", "touch CHANGES", "test -f CHANGES", ...flags)).json.status).toBe("DONE");
});

test("a data file that a failing test lacks can be added", async () => {
  const tests = `${HEAD}import { readFileSync } from "node:fs";
test("reads", () => assert.ok(readFileSync("test/fixtures/rooms.json", "utf8")));\n`;
  const repo = project({ "package.json": CALC["package.json"], "test/rooms.test.js": tests });
  const worker = "mkdir test/fixtures; echo '[]' > test/fixtures/rooms.json";
  const result = await repo.until("node --test", worker, "--max-iterations=1", "--no-control");
  expect(result.json).toMatchObject({ status: "DONE" });
});

describe("a flaky test", () => {
  test("outside the task is retried and named, and costs no lap", async () => {
    const { file } = await counted("sync", (run) => run === 2);
    const result = await project({ ...CALC, ...file }).until("node --test", FIX, ...NETWORK);
    expect(result.json).toMatchObject({
      status: "DONE",
      laps: 1,
      tests: { flaky: { names: ["test/sync.test.js > sync"] } },
    });
  });

  test("that comes right by itself earns one more lap, and then waits for a person", async () => {
    const { file } = await counted("sync", (run) => run === 1);
    const repo = project({ "package.json": CALC["package.json"], ...file });
    const result = await repo.until("node --test", "echo note >> NOTES.md", ...NETWORK);
    expect(result.json).toMatchObject({ status: "PAUSE", laps: 2, doubts: [{ name: "caused by the change" }] });
    expect((await repo.bl("approve", "--json")).json.reason).toMatch(/^approved by .*, over a doubt$/);
    expect((await repo.bl("receipt")).stdout).toContain("These were accepted by");
  });
});

test("a dropped edit is named to the end, and a resume releases it without a new lap", async () => {
  const repo = project({ ...CALC, "check.sh": "node --test\n" });
  const done = await repo.until(
    "sh check.sh",
    `${FIX}; echo '# runs the tests' >> check.sh`,
    "--run-id=r1",
    "--no-control",
  );
  expect(done.json).toMatchObject({ status: "DONE", left_out: [{ path: "check.sh" }] });
  expect(done.stderr).toContain("bl resume r1 --allow /check.sh");
  expect((await repo.bl("apply", "--branch=first")).stdout).toContain("Left out of the result");

  const again = await repo.bl("resume", "r1", "--allow", "/check.sh", "--yes", "--json");
  expect([again.json.status, again.json.laps, again.json.left_out]).toEqual(["DONE", 1, undefined]);
  await repo.bl("apply");
  expect(repo.read("check.sh")).toContain("# runs the tests");
});
