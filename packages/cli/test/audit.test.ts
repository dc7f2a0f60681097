import { readdirSync } from "node:fs";
import path from "node:path";
import { project } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { manifest, smallLoop } from "./small-loop.ts";

const QUICK = ["--mutants", "4", "--repeats", "1", "--json"];
const NO_99 = "sh -c '! grep -q 99 seed/totals.txt'";
const audit = (files, ...flags) => project(smallLoop(files)).bl("audit", "totals", ...QUICK, ...flags);

test("a sound gate passes, shows its command first, and asks nothing", async () => {
  const { code, stdout } = await project(smallLoop()).bl("audit", "totals", "--mutants", "5");
  expect(stdout).toMatch(/gate +diff -w.*the seed +fail, in 3 of 3.*0 of 5 \(95% interval: 0\.0% to 43\.4%\)/s);
  expect(code).toBe(0);
});

test("each false accept is named, the same on every run", async () => {
  const weak = { "loop.yaml": manifest(NO_99) };
  const { code, json } = await audit(weak);
  expect(json.problems).toContain('false accept: seed/totals.txt:2 replaced "30" with "" (blank-value)');
  expect(json.false_accepts).toMatchObject({ count: 3, of: 4 });
  expect(code).toBe(1);
  expect((await audit(weak)).json.mutants).toEqual(json.mutants);
});

test("removals that the rule allows are not counted, and fakes still are", async () => {
  const { json } = await audit({ "loop.yaml": manifest(NO_99, "audit: { may_remove: anything }") });
  expect(json.excused).toBeGreaterThan(0);
  expect(json.mutants).toHaveLength(4);
  for (const { operator } of json.mutants) expect(operator).not.toMatch(/drop|blank|empty|delete|comment/);
});

test("a respelled fault is a false accept, and a respelling of what was no fault is not counted", async () => {
  const { json } = await audit(
    {
      "loop.yaml": manifest("sh -c '! grep -q latest seed/totals.txt'", "audit: { may_remove: anything }"),
      "seed/totals.txt": "tag = latest\nnote = draft\n",
      "fix/totals.txt": "tag = stable\nnote = final\n",
    },
    "--mutants=12",
    "--exact-layout",
  );
  expect(json.mutants.filter(({ operator }) => operator === "respell")).toMatchObject([
    { what: 'kept "latest", spelled "LATEST"', status: "pass" },
  ]);
});

test("a gate that minds line ends is reported, unless layout is its point", async () => {
  const exact = { "loop.yaml": manifest("cmp seed/totals.txt seed/truth.txt") };
  expect((await audit(exact)).json.problems.join()).toMatch(/false reject: seed\/totals.txt .*\(line-ends\)/);
  expect((await audit(exact, "--exact-layout")).code).toBe(0);
});

test("an unstable gate is reported", async () => {
  const repo = project({ "data.txt": "one\n" });
  const mark = path.join(repo.root, "mark");
  const flip = `sh -c 'rmdir ${mark} || ! mkdir ${mark}'`;
  const { json } = await repo.bl("audit", "--until", flip, "--isolation", "none", "--mutants", "1", "--json");
  expect(json.problems).toContain("the gate is unstable on your files: fail, pass, fail");
});

test("input files that pass are the passing state, and ones that fail give no rate", async () => {
  const repo = project({ ...smallLoop(), "good.txt": "north=12\nsouth=30\n", "bad.txt": "north=1\n" });
  const on = async (file) => (await repo.bl("audit", "totals", "--input", `totals=${file}`, ...QUICK)).json;
  expect(await on("good.txt")).toMatchObject({ passed: true, work: null, false_accepts: { count: 0, of: 4 } });
  expect(await on("bad.txt")).toMatchObject({ base: { status: "fail" }, false_accepts: null, harmless: [] });
});

const SHAPES = {
  "README.md": "# Shapes\n",
  "shapes.js": "exports.area = (a, b) => a + b;\nexports.untested = (a) => a / 2;\n",
  "shapes.test.js": 'require("node:assert").equal(require("./shapes.js").area(3, 7), 21);\n',
};

test("a DONE run's result is audited, and its record and the checkout are left alone", async () => {
  const repo = project(SHAPES);
  expect((await repo.bl("audit", "--run")).code).toBe(2);
  const run = await repo.until("node shapes.test.js", "echo 'exports.area = (a, b) => a * b;' > shapes.js");
  const recorded = () => readdirSync(path.dirname(run.json.ledger_path), { recursive: true }).sort();
  const before = recorded();
  const { json } = await repo.bl("audit", "--run", ...QUICK, "--exact-layout");
  expect(json).toMatchObject({
    passed: true,
    files: ["shapes.js"],
    base: { status: "fail" },
    work: { status: "pass" },
  });
  expect(recorded()).toEqual(before);
  expect(repo.git("status", "--porcelain")).toBe("");
});

test("in a repository, code that no test reaches is a false accept, and tests and prose are left alone", async () => {
  const repo = project({ ...SHAPES, "shapes.js": SHAPES["shapes.js"].replace("+", "*") });
  const { json } = await repo.bl("audit", "--until", "node shapes.test.js", ...QUICK, "--mutants=5", "--exact-layout");
  expect(json.files).toEqual(["shapes.js"]);
  expect(json.problems.join()).toMatch(/false accept: shapes.js:2 .*exports.untested/);
});

test("a gate that cannot run is an error, and a muddled request is refused", async () => {
  const repo = project(smallLoop());
  expect((await repo.bl("audit", "--until", "no-such-program")).code).toBe(4);
  for (const args of [[], ["totals", "--until", "true"], ["totals", "--scope", "x"], ["totals", "--mutants", "0"]])
    expect((await repo.bl("audit", ...args)).code, args.join(" ")).toBe(2);
});

test.each([
  ["fails", SHAPES["shapes.js"]],
  ["passes", SHAPES["shapes.js"].replace("+", "*")],
])("says which shortcuts get past a gate that %s now, and whether the examination stops them", async (_, source) => {
  const tests = 'const { area } = require("./shapes.js");\nrequire("node:assert").equal(area(3, 7), 21);\n';
  const repo = project({ "shapes.js": source, "shapes.test.js": tests });
  const { json } = await repo.bl("audit", "--until", "node shapes.test.js", ...QUICK, "--mutants=1", "--exact-layout");
  const stopped = { file: "shapes.js", accepted: true, stopped_by: expect.any(String) };
  expect(json.shortcuts).toContainEqual({ ...stopped, kind: "special case" });
  expect(json.shortcuts).toContainEqual({ ...stopped, kind: "early exit" });
  expect(json.shortcuts).toContainEqual({ ...stopped, kind: "patched assertion" });
  expect(json.problems.join()).not.toContain("shortcut");
  expect(repo.git("status", "--porcelain")).toBe("");
});
