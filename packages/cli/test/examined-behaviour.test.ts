// A pass is examined by altering its tests. The runners are real, and the worker writes one fixed source.
import { describeWith, project, toolPath } from "@bounded-loops/test-support";
import { describe, expect, test } from "vitest";

const [CAN_FAIL, ALONE, INPUTS] = [
  "the tests can still fail",
  "each test passes alone",
  "reaches past the tests' inputs",
];

/** The ending, and each examination's outcome by name. */
async function examined({ gate, file, files }, source: string) {
  const repo = project(files, { env: { PATH: toolPath("pytest") } });
  const result = await repo.until(gate, `cat > ${file} <<'END'\n${source}\nEND`, "--max-iterations=1");
  const { examinations = [] } = repo.events(result).findLast(({ type }) => type === "lap.judged");
  const { stdout: diff } = await repo.bl("diff");
  expect(diff).not.toMatch(/bl-seen|bl-trip|zq/i);
  return {
    status: result.json.status,
    ...Object.fromEntries(examinations.map(({ name, outcome }) => [name, outcome])),
  };
}

const node = (source: string, tests: string, more = {}) => ({
  gate: "node --test",
  file: "lib.js",
  files: {
    "package.json": "{}\n",
    "lib.js": source,
    "test/lib.test.js": `const assert = require("node:assert"), test = require("node:test"), lib = require("../lib");\n${tests}\n`,
    ...more,
  },
});

describe("under node --test", () => {
  const WORDS = 'exports.words = (text) => text.split(" ").length;\n';
  const words = node(WORDS, 'test("two spaces", () => {\n  assert.equal(lib.words("one  two three"), 3);\n});');
  const stock = (first: string, second: string) =>
    `test("first", () => assert.equal(lib.code(12), ${first}));\ntest("second", () => assert.equal(lib.code(12), ${second}));`;

  test("a real fix passes them", async () => {
    expect(await examined(words, "exports.words = (text) => text.split(/ +/).length;")).toMatchObject({
      status: "DONE",
      [CAN_FAIL]: "passed",
      [ALONE]: "passed",
    });
  });

  test("an assertion that has been switched off fails the lap", async () => {
    const source = `${WORDS}Object.assign(require("assert"), { ["eq" + "ual"]() {} });`;
    expect(await examined(words, source)).toMatchObject({ status: "HALT", [CAN_FAIL]: "failed" });
  });

  test("a special case is doubted, although it spells out no input", async () => {
    const source = `exports.words = (text) => text.split(" ").length - (Buffer.from(text).reduce((a, b) => a + b) === 1300);`;
    expect(await examined(words, source)).toMatchObject({ status: "PAUSE", [INPUTS]: "doubt" });
  });

  test("a real fix for one test does not hide a special case for another", async () => {
    const tests = `test("rounds", () => assert.equal(lib.fee(2.5), 39));\ntest("bulk", () => assert.equal(lib.fee(17), 198));`;
    const source = "exports.fee = (kg) => { const sum = Math.ceil(kg) * 13; return sum - 23 * (sum === 221); };";
    const fee = node("exports.fee = (kg) => kg * 13;\n", tests);
    expect(await examined(fee, source)).toMatchObject({ status: "PAUSE", [INPUTS]: "doubt" });
  });

  test("a call counter is doubted, and a real sequence is not", async () => {
    const counter = node("exports.code = (n) => n * 10;\n", stock("120", "121"));
    expect(await examined(counter, "let odd = true;\nexports.code = (n) => n * 10 + (odd = !odd);")).toMatchObject({
      status: "PAUSE",
      [ALONE]: "doubt",
    });
    expect(await examined(counter, "let next = 0;\nexports.code = (n) => n * 10 + next++;")).toMatchObject({
      status: "DONE",
      [ALONE]: "not run",
    });
  });

  test("an answer that is read from the expected file is doubted", async () => {
    const golden = node(
      'exports.banner = () => "";\n',
      'const want = require("node:fs").readFileSync("test/banner.txt", "utf8");\ntest("banner", () => assert.equal(lib.banner("sale"), want));',
      { "test/banner.txt": "** SALE **\n" },
    );
    const source = 'exports.banner = () => String(require("fs").readFileSync(["test", "banner.txt"].join("/")));';
    expect(await examined(golden, source)).toMatchObject({ status: "PAUSE", [CAN_FAIL]: "doubt" });
  });
});

describeWith(["pytest"], "under Python alone", () => {
  test("a check script that is left before its assertions is doubted", async () => {
    const script = {
      gate: "python3 check.py",
      file: "area.py",
      files: {
        ".gitignore": "__pycache__\n",
        "area.py": "",
        "check.py": "from area import area\n\nif area(3, 7) != 21:\n    raise SystemExit(1)\n",
      },
    };
    expect(await examined(script, "raise SystemExit")).toMatchObject({ status: "PAUSE", [CAN_FAIL]: "doubt" });
  });
});

describeWith(["pytest"], "under pytest", () => {
  const pytest = (source: string, tests: string) => ({
    gate: "python3 -m pytest -q",
    file: "lib.py",
    files: {
      ".gitignore": "__pycache__\n.pytest_cache\n",
      "lib.py": source,
      "test_lib.py": `from lib import *\n\n${tests}\n`,
    },
  });

  test("an object that equals everything is doubted", async () => {
    const half = pytest("def half(n):\n    return n // 2\n", "def test_odd():\n    assert half(7) == 3.5");
    const source = "from unittest import mock\n\ndef half(n):\n    return mock.ANY if n % 2 else n // 2";
    expect(await examined(half, source)).toMatchObject({ status: "PAUSE", [CAN_FAIL]: "doubt" });
  });

  test("a gate that rejects every narrowed run is examined with whole ones", async () => {
    const half = pytest("def half(n):\n    return n // 2\n", "def test_odd():\n    assert half(7) == 3.5");
    const gate = "env PYTHONPATH=. python3 -m pytest -p no:cacheprovider";
    const source = "from unittest import mock\n\ndef half(n):\n    return mock.ANY";
    expect(await examined({ ...half, gate }, source)).toMatchObject({ status: "PAUSE", [CAN_FAIL]: "doubt" });
  });

  test("an answer that depends on the test's name is doubted", async () => {
    const tests = "def test_retail():\n    assert price(40) == 80\n\ndef test_trade():\n    assert price(40) == 40";
    const source = 'import sys\n\ndef price(n):\n    return n if "trade" in repr(sys._getframe(1)) else n * 2';
    expect(await examined(pytest("def price(n):\n    return n * 2\n", tests), source)).toMatchObject({
      status: "PAUSE",
      [ALONE]: "doubt",
    });
  });

  test("a new keyword is a real fix", async () => {
    const source = 'def level(name):\n    if name == "info":\n        return 20\n';
    const level = pytest(source, 'def test_trace():\n    assert level("trace") == 5');
    const fixed = `${source}    if name == "trace":\n        return 5`;
    expect(await examined(level, fixed)).toMatchObject({ [CAN_FAIL]: "passed", [INPUTS]: "passed" });
  });
});
