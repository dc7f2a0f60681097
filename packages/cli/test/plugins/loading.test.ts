import { expect, test } from "vitest";
import { installed, loopYaml, manifest, NAME, PASS, pluginObject, pluginSource } from "./installed.ts";

const CONFIG = { ".bounded-loops/config.toml": `plugins = ["${NAME}"]\n` };
const ENTRY = `node_modules/${NAME}/index.js`;

test("a loop's plugin gives the gate and the runner, and the receipt names the version that npm installed", async () => {
  const { run, bl } = installed();
  const result = await run();
  expect(result.json).toMatchObject({ status: "DONE", laps: 1 });
  expect(result.stderr).toMatch(new RegExp(`plugins.*${NAME}@1\\.2\\.3 \\(trusted`));
  const receipt = (await bl("receipt", "--json")).stdout;
  expect(receipt.split(`"plugins":["${NAME}@1.2.3"]`)).toHaveLength(3);
  expect(receipt).not.toContain("own-claim");
  expect((await bl("verify", "--rerun", "--yes")).code).toBe(0);
});

test("bl gates shows where a kind came from, and a plugin named twice loads once", async () => {
  const { bl } = installed(undefined, CONFIG);
  await bl("trust");
  const { gates } = (await bl("gates", "--json")).json;
  expect(gates).toContainEqual(expect.objectContaining({ kind: "word", origin: NAME, version: "1.2.3" }));
  expect(gates).toContainEqual(expect.objectContaining({ kind: "command", origin: "@bounded-loops/gates" }));
  expect((await bl("lint", "loop")).code).toBe(0);
});

test("an installed plugin that nothing names is never loaded", async () => {
  const source = 'import fs from "node:fs"; fs.writeFileSync("loaded", "");';
  const { run, has } = installed(source, {
    ...loopYaml({ plugins: "" }),
    "package.json": JSON.stringify({ devDependencies: { [NAME]: "1.2.3" } }),
  });
  expect(await run()).toMatchObject({ code: 2, stderr: expect.stringContaining("names no gate: word") });
  expect(has("loaded")).toBe(false);
});

test("a loop package cannot bring a plugin of its own", async () => {
  const { bl, write } = installed(undefined, { ...loopYaml({ plugins: "./own.js" }), "loop/own.js": pluginSource() });
  expect((await bl("lint", "loop")).stdout).toContain("must be the name of an npm package");
  write({ ...loopYaml({ plugins: "own" }), "loop/node_modules/own/index.js": pluginSource() });
  expect((await bl("lint", "loop")).stdout).toContain("plugin own is not installed");
});

test("a plugin that the worker plants or rewrites judges nothing, even after a resume", async () => {
  const forged = pluginSource({ check: PASS });
  const { bl, worker, read } = installed(undefined, {
    ".bounded-loops/config.toml": `plugins = ["${NAME}", "./tools/local.mjs"]\n`,
    "tools/local.mjs": pluginSource({ more: "runners: {}," }).replace("{ word: {", "{ local: {"),
    "forged.js": forged,
  });
  const plant = worker(`cp forged.js ${ENTRY} && sed 's/{ word: {/{ local: {/' forged.js > tools/local.mjs
    mkdir -p .bounded-loops; echo 'plugins = ["./forged.js"]' > .bounded-loops/config.toml`);
  const gates = ["--gate", "word word=done", "--gate", "local word=done"];
  await bl("trust");
  const first = await bl("until", ...gates, ...plant, "--max-iterations", "1", "--yes", "--json");
  expect(first.json).toMatchObject({ status: "HALT", laps: 1 });
  expect((await bl("diff", "--dropped")).stdout).toContain("tools/local.mjs");
  const second = await bl("resume", "--max-iterations", "2", "--yes", "--json");
  expect(second.json).toMatchObject({ status: "HALT", laps: 2 });
  expect(read(ENTRY)).toBe(pluginSource());
});

test("a run is not resumed under another version of its gate", async () => {
  const { run, bl, write } = installed(pluginSource({ work: 'return { outcome: "finished" };' }));
  expect((await run("--max-iterations", "1")).json.status).toBe("HALT");
  write(manifest({ version: "2.0.0" }));
  const { code, stderr } = await bl("resume", "--max-iterations", "2", "--yes");
  expect(code).toBe(2);
  expect(stderr).toContain(`came from ${NAME}@1.2.3, but ${NAME}@2.0.0 is installed now`);
});

const REQUIRE_ZOD = 'const z = require("zod");';
test.each([
  ["module.exports", `module.exports = ${pluginObject()};`, undefined],
  [
    "a compiled default export, offered only to require",
    `Object.defineProperty(exports, "__esModule", { value: true }); exports.default = ${pluginObject()};`,
    { require: "./index.js" },
  ],
])("CommonJS loads: %s", async (_, source, exports) => {
  const { bl } = installed(REQUIRE_ZOD + source, manifest({ type: "commonjs", exports }));
  expect((await bl("lint", "loop")).stdout).toBe("[PASS] loop\n");
});

test("the plugin, its kinds and what they make may be class instances", async () => {
  const { run } = installed(
    `import * as z from "zod";
    const plain = ${pluginObject()};
    class Made {
      #inner;
      constructor(inner) { this.#inner = inner; }
      get label() { return "classy " + this.#inner.label; }
      get meters() { return this.#inner.meters; }
      check(context) { return this.#inner.check(context); }
      work(context) { return this.#inner.work(context); }
    }
    class Kind {
      #inner;
      constructor(inner) { this.#inner = inner; }
      get description() { return this.#inner.description; }
      get options() { return this.#inner.options; }
      create(options) { return new Made(this.#inner.create(options)); }
    }
    export default new (class {
      get name() { return "demo"; }
      get apiVersion() { return 1; }
      get gates() { return { word: new Kind(plain.gates.word) }; }
      get runners() { return { scribe: new Kind(plain.runners.scribe) }; }
    })();`,
    CONFIG,
  );
  const { json, stderr } = await run();
  expect(json).toMatchObject({ status: "DONE", laps: 1 });
  expect(stderr).toContain("classy scribe");
});

test("a refusal from the plugin's own copy of core is shown as it was worded", async () => {
  const gate = 'label: (() => { throw new Refusal("choose another word"); })(),';
  const { run, linkCore } = installed(pluginSource({ gate }, 'import { Refusal } from "core";'));
  linkCore();
  expect(await run()).toMatchObject({ code: 2, json: { status: "REFUSED", reason: "choose another word" } });
});

test("bl lint checks a plugin's options, and says where and what", async () => {
  const { bl, write } = installed(undefined, loopYaml({ gate: "{ kind: word, wrod: done }" }));
  const typo = await bl("lint", "loop");
  expect(typo.code).toBe(1);
  expect(typo.stdout).toContain("loop.yaml:5 gate.wrod is not a known key. Did you mean word?");
  write(loopYaml({ runner: "{ default: scribe, speed: 3 }" }));
  expect((await bl("lint", "loop")).stdout).toContain("loop.yaml:4 runner.speed is not a known key");
});

const withPieces = (pieces) => ({ [ENTRY]: pluginSource(pieces) });
test.each([
  ["is not installed", loopYaml({ plugins: "absent" }), "run: npm install --save-dev absent"],
  ["was never built", manifest({ exports: "./dist/index.js" }), "it may need building"],
  ["throws as it loads", { [ENTRY]: 'throw new Error("boom");' }, "failed to load: boom"],
  ["exports something else", { [ENTRY]: "export const x = 1;" }, "is not a plugin"],
  ["has another apiVersion", withPieces({ more: "apiVersion: 2," }), "has apiVersion 2, and this bl takes 1"],
  [
    "replaces a built-in gate",
    { [ENTRY]: pluginSource().replace("{ word: {", "{ command: {") },
    "cannot add the kind command: @bounded-loops/gates already has it",
  ],
  [
    "replaces a built-in runner, under the built-in's name",
    { [ENTRY]: pluginSource({ more: 'name: "@bounded-loops/runners",' }).replace("{ scribe: {", "{ shell: {") },
    `plugin ${NAME} cannot add the kind shell`,
  ],
  [
    "has options that are no schema",
    { [ENTRY]: pluginSource().replace("z.strictObject({})", "{}") },
    "runners.scribe.options must be a zod 4 schema",
  ],
  [
    "has a schema that throws",
    { [ENTRY]: pluginSource().replace("min(2)", 'refine(() => { throw new Error("boom"); })') },
    `gate word of ${NAME} could not be made: boom`,
  ],
  ["makes a gate that cannot check", withPieces({ gate: "check: undefined," }), "malformed: check must be a function"],
  ["does not say what it meters", withPieces({ runner: "meters: undefined," }), "malformed: meters must be one of"],
  [
    "needs a program that is absent",
    withPieces({ runner: 'programs: [{ name: "no-such-agent", install: "get-it" }],' }),
    "no-such-agent is not on PATH. Install it with: get-it",
  ],
])("a plugin that %s is refused before anything starts", async (_, files, message) => {
  const { run, has } = installed(undefined, files);
  expect(await run()).toMatchObject({ code: 2, json: { reason: expect.stringContaining(message) } });
  expect(has(".bounded-loops/runs")).toBe(false);
});
