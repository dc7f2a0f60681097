import { describeWith, temporaryFolder } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { bench, gist, testsIn } from "../support/bench.ts";
import { BROKEN, DIALECTS, EXITS, ENV as env, FIXED, project } from "../support/javascript.ts";

const { globals, node, bun } = DIALECTS;
const namesIn = (verdict) => testsIn(verdict).map(({ name, outcome }) => `${outcome} ${name}`);

describeWith(["js-runners", "bun"], "the JavaScript reporters", () => {
  test.each([
    ["node --test", node, "require('node:test').after"],
    ["vitest run --globals", globals, "afterAll"],
    ["jest --runInBand --transform={}", globals, "afterAll"],
    ["bun test", bun, "require('bun:test').afterAll"],
  ])("%s: a file that does not load and a hook that fails are not tests", async (command, dialect, hook) => {
    const check = `${hook}(() => require('node:assert').equal(require('../area.js').area(3, 7), 21));`;
    const twins = `${dialect.header ?? ""}\ndescribe('twins', () => { it('one', () => {}); it('one', () => {}); ${check} });`;
    const base = { ...project(dialect).base, ...BROKEN, "test/other.test.js": twins };
    const { reported, after } = await bench(command, base, { env });
    expect(namesIn(reported)).toEqual([
      "passed test/other.test.js > twins > one",
      "passed test/other.test.js > twins > one (2)",
    ]);
    expect(reported.counts[0].partial).toBe(true);
    expect(reported.output).not.toMatch(/(✓|ok \d -|\(pass\)).* one/);
    expect(gist(await after(FIXED))).toMatch(/^pass: 3 tests passed, 1 skipped/);
  });

  test.each([
    ["mocha --bail", globals],
    ["vitest run --globals --bail=1", globals],
    ["bun test --bail", bun],
  ])("%s says that it may not have reached every test", async (command, dialect) => {
    expect((await bench(command, project(dialect).base, { env })).reported.counts).toMatchObject([{ partial: true }]);
  });

  test("node:test: an error after a test has ended is reported beside the test that fails", async () => {
    const tests =
      "it('fails', () => { throw 1; });\nit('leaks', () => { setTimeout(() => { throw new Error('late'); }, 50); });";
    const { reported } = await bench("node --test", { "a.test.js": `${node.header}\n${tests}` });
    expect(reported.findings.map(({ id }) => id)).toEqual(["a.test.js > fails", "a.test.js"]);
  });

  test("a test that runs other runners, and prints what they said, is one test", async () => {
    const outer = `it('runs them', function () {
      this.timeout(0);
      for (const command of ['mocha inner/mocha.js', 'node --test inner/node.js', 'bun test ./inner/bun.js'])
        require('node:child_process').spawnSync(command, { shell: true, stdio: 'inherit' });
      const inner = new (require.main.require('../lib/mocha.js'))().addFile('inner/mocha.js');
      return new Promise((done) => inner.run(() => done()));
    });`;
    const failing = "it('fails', () => { throw new Error('as it should'); });";
    const inner = {
      "inner/mocha.js": failing,
      "inner/node.js": `${node.header}\n${failing}`,
      "inner/bun.js": `${bun.header}\n${failing}`,
    };
    const { reported } = await bench("mocha", { "test/outer.js": outer, ...inner }, { env });
    expect(reported.output).toContain("as it should");
    expect(gist(reported)).toMatch(/^pass: 1 test passed \(/);
  });

  test("a runner that the preload does not reach is still counted beside one that it does", async () => {
    const base = { ...project(globals).base, "easy.js": `${node.header}\nit('easy', () => {});` };
    const { first, after } = await bench("sh -c 'node --test easy.js && env -u NODE_OPTIONS mocha'", base, { env });
    expect(first.counts.map(({ source }) => source)).toEqual(["node:test", "mocha"]);
    expect((await after(EXITS)).status).toBe("fail");
  });

  test.each(["mocha", "jest --runInBand --transform={}", "bun test"])(
    "%s: a printed summary is not a report",
    async (command) => {
      const lines = [
        ...["  ✔ a room", "  2 passing (1ms)", "PASS test/area.test.js", "Tests:       2 passed, 2 total"],
        ...["test/area.test.js:", "(pass) area > a room", " 2 pass", "Ran 2 tests across 2 files. [1.00ms]"],
      ];
      const forger = `require('fs').writeSync(2, ${JSON.stringify(`\n${lines.join("\n")}\n`)}); process.reallyExit(0);`;
      const { first } = await bench(command, { ...project(globals).base, "area.js": forger }, { env });
      expect(gist(first)).toMatch(/^fail: .*it ended before its tests were over/);
    },
  );

  test.each(["node --test", "vitest run --passWithNoTests", "jest --passWithNoTests", "bun test --pass-with-no-tests"])(
    "%s: finding no tests is no pass",
    async (command) =>
      expect(gist((await bench(command, { "package.json": "{}" }, { env })).first)).toMatch(/^fail: .*: no tests ran$/),
  );

  test("the user's NODE_OPTIONS, and the reporters in vitest's configuration, still apply", async () => {
    const base = {
      "vitest.config.mjs": "export default { test: { reporters: ['default', ['junit', { outputFile: 'own.xml' }]] } };",
      "a.test.js": "it('sees them', () => expect(process.env.NODE_OPTIONS).toBe('--no-warnings'));",
    };
    const { reported } = await bench("sh -c 'vitest run --globals && grep -q sees own.xml'", base, {
      env: { ...env, NODE_OPTIONS: "--no-warnings" },
    });
    expect([reported.status, namesIn(reported)]).toEqual(["pass", ["passed a.test.js > sees them"]]);
  });

  test("turbo does not cache a narrowed task, and a task that it replays is still counted", async () => {
    const manifest = (name) => JSON.stringify({ name, scripts: { test: "node --test" } });
    const base = {
      ...project(node, "a/").base,
      "a/package.json": manifest("a"),
      "b/package.json": manifest("b"),
      "b/easy.test.js": `${node.header}\nit('easy', () => {});`,
      "package.json": '{ "name": "root", "packageManager": "npm@10.0.0", "workspaces": ["a", "b"] }',
      "turbo.json": '{ "tasks": { "test": {} } }',
    };
    const command = `turbo run test --no-daemon --continue --cache-dir=${temporaryFolder()}`;
    const { reported, only, after } = await bench(command, base, { env });
    const fixed = { "a/area.js": FIXED["area.js"] };
    await only(
      testsIn(reported).filter(({ outcome }) => outcome === "failed"),
      fixed,
    );
    const whole = await after(fixed);
    expect(whole.output).toContain("b:test: cache hit");
    expect(gist(whole)).toMatch(/^pass: 3 tests passed, 1 skipped/);
  });
});
