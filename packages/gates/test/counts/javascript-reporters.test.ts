import { toolFolder, toolPath } from "@bounded-loops/test-support";
import { DIALECTS, ENV, project, withModulesOf } from "../support/javascript.ts";
import { describeRunners } from "../support/runner-table.ts";

const { globals, node, bun, ava, uvu } = DIALECTS;
const JEST = "jest --runInBand --transform={}";

const row = (gate: string, tools: string[], dialect, more = {}) => ({
  title: gate,
  gate,
  tools,
  ...project(dialect),
  ...more,
});

describeRunners([
  row("node --test", [], node),
  row("node --test --test-reporter=dot", ["node24"], node, { env: { PATH: toolPath("node24") } }),
  row("vitest run --globals", ["js-runners"], globals),
  row(JEST, ["js-runners"], globals, { says: /21[\s\S]*10[\s\S]*test\/area\.test\.js:\d/ }),
  row("mocha --reporter dot", ["js-runners"], globals),
  row("bun test", ["bun"], bun),
  row("ava", ["ava-uvu"], ava, { prepare: withModulesOf("ava-uvu") }),
  row("uvu test", ["ava-uvu"], uvu, { prepare: withModulesOf("ava-uvu") }),
]);

/** The runners have been tried with early exits above, so these rows are about what stands before them. */
function behind(gate: string, script: string, tools: string[], dialect, { files = {}, env = ENV, at = "" } = {}) {
  const { base, ...rest } = project(dialect, at);
  const manifest = { [`${at}package.json`]: JSON.stringify({ name: "rooms", scripts: { test: script } }) };
  return {
    ...rest,
    title: `${gate}: ${script}`,
    gate,
    tools,
    env,
    base: { ...base, ...manifest, ...files },
    says: "21",
    exits: [],
  };
}

const WORKSPACE = {
  "package.json": '{ "name": "root", "packageManager": "pnpm@10.34.10" }',
  "pnpm-workspace.yaml": "packages: [a]",
  "pnpm-lock.yaml": "lockfileVersion: '9.0'\nimporters: { .: {}, a: {} }\n",
  "turbo.json": '{ "tasks": { "test": {} } }',
};

describeRunners([
  behind(
    "npm test",
    "mocha test/other.test.js && c8 mocha --no-warnings test/area.test.js",
    ["js-runners", "ava-uvu"],
    globals,
  ),
  behind("npm test", "NODE_OPTIONS='--no-warnings' mocha", ["js-runners"], globals),
  behind(
    "yarn test",
    "cross-env NODE_OPTIONS=--no-warnings mocha --parallel",
    ["js-runners", "ava-uvu", "yarn"],
    globals,
    {
      env: { ...ENV, PATH: `${toolFolder("yarn")}/global/bin:${ENV.PATH}` },
    },
  ),
  behind("bun run test", "bun test test/other && bun test test/area", ["bun"], bun),
  behind("make", "", ["make"], node, { files: { Makefile: "check:\n\tnode --test\n" } }),
  behind("pnpm -r test", "node --test", ["js-runners"], node, { files: WORKSPACE, at: "a/" }),
  behind("turbo run test --no-daemon", "mocha", ["js-runners"], globals, { files: WORKSPACE, at: "a/" }),
]);
