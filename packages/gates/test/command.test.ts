import { describe, expect, test } from "vitest";
import { bench, gist, testsIn } from "./support/bench.ts";

const printing = async (output: string, code = 0) =>
  (await bench(`sh -c 'cat output; exit ${code}'`, { output })).first;

describe("the command gate", () => {
  test("any exit but 0 fails, and a command that prints no count needs none", async () => {
    expect((await printing("ok\nok then\n3 files checked\nOK\nPASS\n")).counts).toBeUndefined();
    expect((await printing("")).status).toBe("pass");
    expect((await printing("", 101)).status).toBe("fail");
  });

  test("a missing program is an error at lap 0 only, and a listed code always", async () => {
    const { first, after } = await bench({ kind: "command", run: "sh check", error_codes: [3] }, { check: "exit 127" });
    expect(gist(first)).toMatch(/^error: .*missing or not executable/);
    expect((await after({})).status).toBe("fail");
    expect((await after({ check: "exit 3" })).status).toBe("error");
  });

  test("a failure that the exit code hides still fails, unless counting is turned off", async () => {
    const output = "Tests:       1 failed, 1 passed, 2 total\n";
    expect(gist(await printing(output))).toBe("fail: jest: the command succeeded, but 1 test did not pass");
    const { first } = await bench({ kind: "command", run: "cat output", count_tests: false }, { output });
    expect(first.status).toBe("pass");
  });

  test("a runner without tests fails alone, but not beside one that has some", async () => {
    const none = "running 0 tests\ntest result: ok. 0 passed; 0 failed; 0 ignored; 0 measured; 0 filtered out\n";
    expect(gist(await printing(none))).toBe("fail: cargo test: no tests ran");
    expect((await printing(`${none}2 examples, 0 failures\n`)).counts).toMatchObject([{ source: "rspec", total: 2 }]);
  });

  test("labelled streams are read apart, through colours and CRLF", async () => {
    const lines = ["[0] Ran 2 tests in 0.1s", "[1] Ran 3 tests in 0.1s", "[0] \x1b[32mOK\x1b[0m", "[1] OK (skipped=1)"];
    expect((await printing(lines.join("\r\n"))).counts).toMatchObject([{ total: 5, skipped: 1, runs: 2 }]);
  });

  test("TAP points that the plan promised and never came have not passed", async () => {
    expect(gist(await printing("1..3\nok 1 - a\n"))).toContain("2 tests did not pass");
  });

  test("a failing TAP point that comes before the plan is listed only if it is a subtest", async () => {
    const { counts } = await printing("# Subtest: a.js\nnot ok 1 - a.js\nnot ok 2 - got 10\n1..2\n", 1);
    expect(counts).toMatchObject([{ failed: 2, names: { failed: ["a.js"] } }]);
  });

  test("a flood of tests is counted in full, and only so much of it is kept", async () => {
    const points = Array.from({ length: 60_000 }, (_, at) => `not ok ${at + 1} - test ${at}\n`);
    const { counts, findings } = await printing(`1..60000\n${points.join("")}`, 1);
    expect(counts).toMatchObject([{ total: 60_000, failed: 60_000 }]);
    expect([counts[0].names.failed.length, findings.length]).toEqual([200, 100]);
  });

  test("an older Jest's time for a slow file is not part of its name", async () => {
    const { after } = await bench("cat output", { output: " FAIL  a.test.js\nTests:       1 failed, 1 total\n" });
    expect((await after({ output: " PASS  a.test.js (5.537s)\nTests:       1 passed, 1 total\n" })).status).toBe(
      "pass",
    );
  });

  test("an absurd number still makes a valid verdict", async () => {
    expect((await printing(`9 examples, ${"9".repeat(400)} failures\n`)).status).toBe("fail");
  });
});

describe("the composite gate", () => {
  const gates = ["a", "b"].map((name) => ({ kind: "command", run: `sh ${name}` }));
  const examples = (count: number) => `echo ${count} examples, 0 failures`;

  test("runs every gate, and keeps their counts apart", async () => {
    const { first, after } = await bench({ kind: "composite", gates }, { a: `${examples(2)}; false`, b: examples(3) });
    expect(first.counts.map(({ source }) => source)).toEqual(["rspec (gate 1)", "rspec (gate 2)"]);
    expect(gist(await after({ a: examples(4), b: examples(1) }))).toContain("rspec (gate 2): only 1 test ran, but 3");
    expect(await after({ a: examples(2) })).toMatchObject({ status: "pass", checked: 5 });
  });

  test("narrows the gates that have wanted tests, after those that may build for them", async () => {
    const tests = (body: string) => `require("node:test")("it", () => { ${body} });`;
    const runs = ["node --test a.test.js", "touch built", "node --test b.test.js c.test.js", "false"];
    const { reported, only } = await bench(
      { kind: "composite", gates: runs.map((run) => ({ kind: "command", run })) },
      { "a.test.js": tests(""), "b.test.js": tests('require("fs").statSync("built")'), "c.test.js": tests("") },
    );
    const wanted = testsIn(reported).filter(({ file }) => file === "b.test.js");
    const narrowed = await only(wanted);
    expect([narrowed.status, testsIn(narrowed)]).toEqual(["pass", wanted]);
    expect(await only([{ name: "it", outcome: "failed", source: "TAP (gate 1)" }])).toBeUndefined();
  });

  test("an error outranks a failure", async () => {
    expect((await bench({ kind: "composite", gates }, { a: "false", b: "exit 127" })).first.status).toBe("error");
  });
});
