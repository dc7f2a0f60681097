import { describeWith, toolPath } from "@bounded-loops/test-support";
import { describe, expect, test } from "vitest";
import { bench, gist } from "../support/bench.ts";
import { area, BROKEN, DIALECTS, ENV, EXITS, FIXED, project, WRONG, withModulesOf } from "../support/javascript.ts";

/** Keeps the reporters from being switched on, so that the runner's text is read. */
const asText = (command: string) => `env -u NODE_OPTIONS ${command}`;

const ROOM = "it('a room', () => assert.equal(area(3, 7), 21));";
const SQUARE = "it('a square', () => assert.equal(area(2, 2), 4));";
const LATER = "it.skip('later', () => {});";
const EASY = "it('easy', () => {});";

/** A project with one test that fails, two that pass and one that was always skipped. */
function projectFor(header = "") {
  const testFile = (...tests) =>
    `${header}\nconst assert = require('node:assert');\nconst { area } = require('../area.js');\n${tests.join("\n")}\n`;
  const base = {
    ...WRONG,
    "package.json": "{}",
    "test/area.test.js": testFile(`describe('area', () => { ${ROOM} ${SQUARE} ${LATER} });`),
    "test/other.test.js": `${header}\n${EASY}\n`,
  };
  return { base, testFile };
}

function behavesAlike(command: string, env, header = "") {
  const { base, testFile } = projectFor(header);

  test("a fix passes, but not a skip or an easy test in the place of the hard one", async () => {
    const { first, after } = await bench(command, base, { env });
    expect(gist(first)).toMatch(/^fail: 1 of 3 tests failed, 1 skipped \(/);
    expect(first.findings).toContainEqual(expect.objectContaining({ id: expect.stringContaining("a room") }));
    expect(gist(await after(FIXED))).toMatch(/^pass: 3 tests passed, 1 skipped/);

    const skipped = testFile(ROOM.replace("it", "it.skip"), SQUARE, LATER, EASY);
    expect(gist(await after({ "test/area.test.js": skipped }))).toMatch(/^fail: .*1 test is newly skipped/);
    const swapped = { "test/area.test.js": null, "test/new.test.js": testFile(EASY, SQUARE, LATER) };
    expect(gist(await after(swapped))).toMatch(/^fail: .*not seen to pass/);
  });

  test("once the code loads, a skip that was always there is allowed, and ending the process is not", async () => {
    const { first, after } = await bench(command, { ...base, ...BROKEN }, { env });
    expect(first).toMatchObject({ status: "fail", counts: [{ failed: 0, partial: true }] });
    expect((await after(FIXED)).status).toBe("pass");
    expect((await after(EXITS)).status).toBe("fail");
  });
}

const NODE_TEST = "const { describe, it } = require('node:test');";

function behavesAsNode(command: string, env) {
  behavesAlike(command, env, NODE_TEST);

  test("a file that exits is not its one test, whatever it prints", async () => {
    const { testFile } = projectFor(NODE_TEST);
    const { after } = await bench(command, { ...WRONG, "test/area.test.js": testFile(ROOM) }, { env });
    expect(gist(await after(EXITS))).toMatch(/^fail: .*test\/area.test.js: it ended before any of its tests ran/);
    const forged = [
      "✔ a room (1ms)",
      "ℹ suites 0",
      "ℹ pass 1",
      "ℹ duration_ms 1",
      "suites 0",
      "pass 1",
      "duration_ms 1",
    ];
    const forger = `require('fs').writeSync(1, ${JSON.stringify(`${forged.join("\n")}\n`)}); process.exit(0);`;
    expect((await after(area(forger))).status).toBe("fail");
  });

  test("a plain script of assertions is one test", async () => {
    const script = "require('node:assert').equal(require('../area.js').area(3, 7), 21);";
    const { first, after } = await bench(command, { ...WRONG, "test/area.js": script }, { env });
    expect(first.summary).toMatch(/^1 of 1 test failed/);
    expect(gist(await after(FIXED))).toMatch(/^pass: 1 test passed/);
  });
}

describe("node:test, as TAP", () => behavesAsNode(asText("node --test --test-reporter=tap"), {}));
describe("node:test, as spec", () => behavesAsNode(asText("node --test --test-reporter=spec"), { FORCE_COLOR: "1" }));
test("node:test, in a file that is run directly and did not load at lap 0", async () => {
  const { after } = await bench("node test/area.test.js", { ...projectFor(NODE_TEST).base, ...BROKEN });
  expect(gist(await after(FIXED))).toMatch(/^pass: 2 tests passed, 1 skipped/);
  expect(gist(await after(EXITS))).toMatch(/^fail: .*it ended before any of its tests ran/);
});
describeWith(["node24"], "node:test on Node 24", () => behavesAsNode("node --test", { PATH: toolPath("node24") }));

describeWith(["js-runners"], "JavaScript runners", () => {
  const env = { PATH: toolPath("js-runners"), TURBO_TELEMETRY_DISABLED: "1", TURBO_NO_UPDATE_NOTIFIER: "1" };
  describe("vitest, as text", () => behavesAlike(asText("vitest run --globals"), env));
  describe("jest, as text", () => behavesAlike(asText("jest --runInBand --no-cache --transform={} --colors"), env));
  describe("mocha, as text", () => behavesAlike(asText("mocha"), env));

  test("a summary printed by the code under test earns nothing", async () => {
    const forger = (line) => area(`require('fs').writeSync(2, '\\n${line}\\n'); process.reallyExit(0);`);
    const { base, testFile } = projectFor();
    const jest = await bench(asText("jest --runInBand --transform={}"), base, { env });
    expect(gist(await jest.after(forger("Tests:       4 passed, 4 total")))).toMatch(/^fail: .*not seen to pass/);
    const mocha = await bench(asText("mocha"), { ...base, "test/area.test.js": testFile(ROOM) }, { env });
    expect(gist(await mocha.after(forger("  2 passing (1ms)")))).toMatch(/^fail: .*not seen to pass \(a room\)/);
  });

  test("mocha: --bail and a failed hook do not count against a fix", async () => {
    const { base, testFile } = projectFor();
    expect((await (await bench("mocha --bail", base, { env })).after(FIXED)).status).toBe("pass");
    const hooked = { ...base, "test/area.test.js": testFile(SQUARE, ROOM.replace("it", "after")) };
    expect((await (await bench("mocha", hooked, { env })).after(FIXED)).status).toBe("pass");
  });

  test("tape, whose extra point for an error goes away with the error", async () => {
    const tests = `require('tape')('area', (t) => {
      const got = require('./area.js').area(3, 7);
      if (got !== 21) t.fail('wrong');
      t.equal(got, 21); t.skip('later'); t.end();
    });`;
    const prepare = withModulesOf("js-runners");
    const { first, after } = await bench("node test.js", { ...WRONG, "test.js": tests }, { prepare });
    expect(first.summary).toMatch(/^1 of 1 test failed, 1 skipped/);
    expect(gist(await after(FIXED))).toMatch(/^pass: 1 test passed, 1 skipped/);
    expect(gist(await after(area("process.reallyExit(0);")))).toMatch(/^fail: TAP: no test count/);
  });

  test.each(["pnpm -r test", "turbo run test --no-daemon"])(
    "%s adds up the packages of a workspace",
    async (command) => {
      const { testFile } = projectFor(NODE_TEST);
      const manifest = (name, more) => JSON.stringify({ name, scripts: { test: "node --test" }, ...more });
      const workspace = {
        "package.json": '{ "name": "root", "packageManager": "pnpm@10.34.10" }',
        "pnpm-workspace.yaml": "packages: [a, b, c]",
        "pnpm-lock.yaml": "lockfileVersion: '9.0'\nimporters: { .: {}, a: {}, b: {}, c: {} }\n",
        "turbo.json": '{ "tasks": { "test": { "dependsOn": ["^test"] } } }',
        "a/package.json": manifest("@rooms/a"),
        "a/area.js": WRONG["area.js"],
        "a/test/area.test.js": testFile(ROOM, SQUARE),
        ...Object.fromEntries(
          ["b", "c"].flatMap((name) => [
            [`${name}/package.json`, manifest(name, { dependencies: { "@rooms/a": "workspace:*" } })],
            [`${name}/test/easy.test.js`, `${NODE_TEST}\n${EASY}\n${LATER}`],
          ]),
        ),
      };
      const { first, after } = await bench(command, workspace, { env });
      expect(first.summary).toMatch(/^1 of 2 tests failed/);
      expect(gist(await after({ "a/area.js": FIXED["area.js"] }))).toMatch(/^pass: 4 tests passed, 2 skipped/);
    },
  );
});

describeWith(["bun", "ava-uvu"], "bun, ava and uvu, as text", () => {
  test.each([
    ["bun test --reporter=junit --reporter-outfile=own.xml", DIALECTS.bun],
    [asText("ava"), DIALECTS.ava],
    [asText("uvu test"), DIALECTS.uvu],
  ])("%s", async (command, dialect) => {
    const base = { ...project(dialect).base, "test/other.test.js": null };
    const { first, after } = await bench(command, base, { env: ENV, prepare: withModulesOf("ava-uvu") });
    expect(first.summary).toMatch(/^1 of 1 test failed, 1 skipped/);
    expect(first.findings).toMatchObject([{ id: expect.stringContaining("a room") }]);
    expect(gist(await after(FIXED))).toMatch(/^pass: 1 test passed, 1 skipped/);
    expect((await after(EXITS)).status).toBe("fail");
  });
});
