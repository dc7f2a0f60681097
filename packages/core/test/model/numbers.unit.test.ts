import { expect, test } from "vitest";
import { convert, parseQuantity, readNumber } from "../../src/model/numbers.ts";
import { sampleOf } from "../../src/model/sample.ts";

test.each([
  ["steps 100\n", 100],
  ["\n> app@1.2.0 bench\n> node bench.js\n\n12.5\r\n\r\n", 12.5],
  ["total 1,234,567.5", 1234567.5],
  ["Dauer: 12,5 ms", 12.5, "ms"],
  ["Dauer: 0,125 s", 0.125, "s"],
  ["Summe 1.234,56", 1234.56],
  ["1_000_000 rows", 1e6],
  ["loss=1.5e-05", 1.5e-5],
  ["reward: -3.25.", -3.25],
  ["took 48ms", 48, "ms"],
  ["coverage: 85.7% of statements", 85.7, "%"],
  ["real\t1m3.500s", 63.5, "s"],
  ["elapsed 1:02.50", 62.5, "s"],
  ["4096 dist/app-2.min.js", 4096],
  ["4.0K\tdist/v2", 4, "K"],
  ["p99 41 on x86_64, utf8, v22.1.0, 2030-01-02 10:11:12, src/a.ts:3:14", 41],
  ["speed-up 2.5x", 2.5],
  ["[1,2,3]", 3],
  ["10%\r50%\rscore 7", 7],
  ['{"ms":17.5}', 17.5],
  ["ran 10 times\nmean NaN", Number.NaN],
  ["ran 10 times\nmean undefined", Number.NaN],
  ["rate: Infinity", Number.NaN],
  ["7 info lines, null_count", 7],
])("the last number in %j", (output, value, unit?) => {
  const found = readNumber(output);
  expect([found.value, found.unit]).toEqual([value, unit]);
});

test.each([
  ["latency", "latency is 900 ms, budget is 300 ms", 900],
  ["p99", "p50 12 ms p99 40 ms", 40],
  ["p50", "p50=12 p99=40", 12],
  ["mean", '{"runs": 10, "mean": 0.52, "max": 0.9}', 0.52],
  ["errors", "Found 3 errors in 2 files.\n\nErrors  Files\n     2  src/a.ts:1", 3],
  ["errors", "a.ts:3:1 - error TS2322: no\nFound 1 error in a.ts:3", 1],
  ["problems", "✖ 5 problems (3 errors, 2 warnings)", 5],
  ["errors", "✖ 5 problems (3 errors, 2 warnings)", 3],
  ["warnings", "errors 3 warnings 2", 2],
  ["ns/op", "BenchmarkSort-8   1000   1234 ns/op   56 B/op\nok  \tsort\t1.2s", 1234],
  ["B/op", "BenchmarkSort-8   1000   1234 ns/op   56 B/op   2 allocs/op", 56],
  ["ops/sec", "parse x 1,204,331 ops/sec ±0.51% (93 runs sampled)", 1204331],
  ["total", "Name  Stmts  Miss  Cover\nTOTAL   120    10    92%\n3 passed in 0.1s", 92],
  ["All files", "All files |   85.71 |  50 |  100 |", 85.71],
  ["Lines", "Branches : 50% ( 1/2 )\nLines        : 71.42% ( 5/7 )", 71.42],
  ["time:", "sort  time:   [1.2 ms 1.3 ms 1.4 ms]", 1.2],
  ["size", "resize 3", undefined],
])("the number named %s in %j", (name, output, value) => {
  expect(readNumber(output, name)?.value).toBe(value);
});

test("units of one kind convert, and a goal is a number and nothing else", () => {
  expect(convert({ value: 900, unit: "ms" }, "s")).toBe(0.9);
  expect(convert({ value: 1.2, unit: "M" }, undefined)).toBe(1.2e6);
  expect(convert({ value: 1, unit: "ms" }, "kB")).toBeUndefined();
  expect(["200ms", " -1.5 ", "fast", "NaN", "3 apples", ""].map(parseQuantity)).toEqual([
    { value: 200, unit: "ms" },
    { value: -1.5 },
    ...Array(4).fill(undefined),
  ]);
});

const ran = (code, stdout, stderr = "") => ({ code, stdout, stderr, seconds: 1 });
const [last, errors] = [{ better: "lower" }, { better: "lower", metric: "errors" }];

test.each([
  ["a crash", last, ran(1, "step 1", "Error: no\nNode.js v22.1.0"), undefined, { problem: "exited 1" }],
  ["no number", last, ran(0, "done"), undefined, { problem: "printed no number", seen: '"done"' }],
  ["NaN", last, ran(0, "1 run: NaN"), undefined, { problem: "printed no finite number" }],
  ["a notice on stderr", last, ran(0, "12", "npm notice 11"), undefined, { value: 12 }],
  ["another unit", last, ran(0, "900 ms"), { unit: "s", exit_code: 0 }, { value: 0.9, unit: "s" }],
  ["another kind of unit", last, ran(0, "9 kB"), { unit: "s", exit_code: 0 }, { problem: expect.any(String) }],
  ["grep -c", last, ran(1, "0\n"), { exit_code: 0 }, { value: 0 }],
  ["a linter with findings", errors, ran(1, "3 errors"), undefined, { value: 3 }],
  ["a linter with none", errors, ran(0, ""), { exit_code: 1 }, { value: 0 }],
  ["a linter that crashed", errors, ran(2, "1 error"), { exit_code: 1 }, { problem: "exited 2" }],
  ["silence where there was a number", errors, ran(0, ""), { exit_code: 0 }, { problem: expect.any(String) }],
  ["a quick failure under time", { metric: "time" }, ran(1, ""), { exit_code: 0 }, { problem: "exited 1" }],
])("a sample of %s", (_, measure, exit, first, expected) => {
  expect(sampleOf(measure, exit, first)).toMatchObject(expected);
});
