import { AS_ON_A_MAC, describeOffline, toolFolder } from "@bounded-loops/test-support";
import { test } from "vitest";
import { argumentsOf } from "../manual.ts";
import { asTyped, installUnderHome, judgedOnSource, offlineProject, prepared, TOKEN } from "./as-typed.ts";
import { inProject } from "./red-to-green.ts";

const NVM = ".nvm/versions/node/v24.16.0";
const NODE = `${toolFolder("node24")}/env`;
const NPMRC = `//registry.example.invalid/:_authToken=${TOKEN}\n`;
const LOGINS = { ".npmrc": NPMRC, ".yarnrc.yml": `enableTelemetry: false\nnpmAuthToken: ${TOKEN}\n` };

const SOURCE = "exports.times = (cents, count) => cents + count;\n";
const tests = (runner: string, module: string) => `const assert = require("node:assert/strict");
const { test } = require("${runner}");
const { times } = require("${module}");

test("nothing", () => assert.equal(times(0, 0), 0));
test("three of a kind", () => assert.equal(times(250, 3), 750));
`;

/** The package whose manifest a recipe installed, with source that loads its one dependency. */
const packageOf = (manifest: string, runner = "node:test") => ({
  ".gitignore": "node_modules/\n.pnp.*\n.yarn/\n",
  "package.json": JSON.stringify({ ...JSON.parse(manifest), scripts: { test: "node test/money.test.js" } }),
  "src/money.js": `exports.day = require("ms")("1d");\n${SOURCE}`,
  "test/money.test.js": tests(runner, "../src/money.js"),
});
const TASK = { file: "src/money.js", passed: 2 };

describeOffline(["yarn", "node24"], "yarn test, on a Node from nvm", () => {
  const tools = toolFolder("yarn");

  async function installed(folder: string, globals: string, env = {}) {
    const files = {
      ...packageOf(prepared("yarn", `${folder}/package.json`)),
      "yarn.lock": prepared("yarn", `${folder}/yarn.lock`),
    };
    const shop = await offlineProject(files, { env, home: LOGINS, bin: [`${NVM}/bin`] });
    installUnderHome(shop, NODE, NVM);
    inProject(shop, `cp -R --remove-destination ${tools}/${globals}/. ~/${NVM} && cp -R ${tools}/home/. ~`);
    return shop;
  }

  test("Yarn 1, installed globally, goes from red to green, with overlays and as on a Mac", async () => {
    const shop = await installed("classic", "global");
    // For root, Yarn 1 would otherwise keep its cache outside HOME.
    inProject(shop, `echo "cache-folder \\"$HOME/.cache/yarn\\"" > ~/.yarnrc`);
    inProject(shop, "yarn install --offline --frozen-lockfile");
    await asTyped(shop, { ...TASK, gate: "yarn test" });
  });

  test("Yarn 4, from Corepack and with Plug'n'Play, goes from red to green, with overlays and as on a Mac", async () => {
    const shop = await installed("berry", "corepack", AS_ON_A_MAC);
    inProject(shop, "yarn install --immutable");
    await asTyped(shop, { ...TASK, gate: "yarn test" });
  });
});

describeOffline(["bun"], "bun test", () => {
  test("goes from red to green, with overlays and as on a Mac", async () => {
    const files = {
      ...packageOf(prepared("bun", "project/package.json"), "bun:test"),
      "bun.lock": prepared("bun", "project/bun.lock"),
    };
    const home = {
      ".npmrc": NPMRC,
      ".bunfig.toml": `[install.scopes]\nshop = { token = "${TOKEN}", url = "https://registry.example.invalid" }\n`,
    };
    const shop = await offlineProject(files, { home, bin: [".bun/bin"] });
    installUnderHome(shop, `${toolFolder("bun")}/home/.bun/bin`, ".bun/bin");
    inProject(shop, `cp -R ${toolFolder("bun")}/home/.bun/install ~/.bun && bun install --frozen-lockfile`);
    await asTyped(shop, { gate: "bun test", file: TASK.file });
  });
});

describeOffline(["mise", "node24"], "npm test, on a Node that mise picks by a file that the owner trusts", () => {
  test("goes from red to green, with overlays and as on a Mac", async () => {
    const files = {
      "mise.toml": '[tools]\nnode = "24.16.0"\n\n[env]\nCURRENCY = "EUR"\n',
      "package.json": '{ "scripts": { "test": "node --test" } }\n',
      "src/money.js": `require("node:assert").equal(process.env.CURRENCY + process.version, "EURv24.16.0");\n${SOURCE}`,
      "test/money.test.js": tests("node:test", "../src/money.js"),
    };
    const shop = await offlineProject(files, {
      env: AS_ON_A_MAC,
      home: LOGINS,
      bin: [".local/share/mise/shims", ".local/bin"],
    });
    installUnderHome(shop, `${toolFolder("mise")}/env`, ".local");
    installUnderHome(shop, NODE, ".local/share/mise/installs/node/24.16.0");
    inProject(shop, "mise trust && mise reshim");
    await asTyped(shop, { ...TASK, gate: "npm test" });
  });
});

describeOffline(["js-runners"], "a pnpm workspace with turbo, whose tests load a sibling's dist/", () => {
  const manifest = (name: string, more) => JSON.stringify({ name, version: "1.0.0", ...more }, null, 2);
  const file = "packages/money/src/index.js";

  async function built(tasks, env = {}) {
    const files = {
      ".gitignore": "node_modules\ndist\n.turbo\n",
      "package.json": manifest("shop", {
        packageManager: "pnpm@10.34.10",
        scripts: { build: "turbo run build", test: "turbo run test" },
      }),
      "pnpm-workspace.yaml": "packages:\n  - packages/*\n",
      "turbo.json": JSON.stringify({ tasks: { build: { dependsOn: ["^build"], outputs: ["dist/**"] }, ...tasks } }),
      "packages/money/package.json": manifest("@shop/money", {
        main: "dist/index.js",
        scripts: { build: "rm -rf dist && cp -R src dist" },
      }),
      [file]: SOURCE,
      "packages/cart/package.json": manifest("@shop/cart", {
        scripts: { test: "node --test" },
        dependencies: { "@shop/money": "workspace:*" },
      }),
      "packages/cart/test/total.test.js": tests("node:test", "@shop/money"),
    };
    const shop = await offlineProject(files, { env, home: LOGINS, bin: [`${toolFolder("js-runners")}/bin`] });
    inProject(shop, "turbo telemetry disable && pnpm install --offline && git add pnpm-lock.yaml");
    shop.git("commit", "--quiet", "--message=Lock");
    inProject(shop, "pnpm build");
    return shop;
  }

  test("goes from red to green with overlays and as on a Mac, where turbo builds first", async () => {
    const shop = await built({ test: { dependsOn: ["^build"] } });
    await asTyped(shop, { ...argumentsOf("Work in a monorepo"), file, passed: 2 });
  });

  test("is judged on its source with overlays and as on a Mac, where the command builds nothing", async () => {
    const shop = await built({}, AS_ON_A_MAC);
    await judgedOnSource(shop, { gate: "pnpm --recursive test", file, build: "pnpm build" });
  });
});
