import { readFileSync } from "node:fs";
import path from "node:path";
import { AS_ON_A_MAC, describeWith, project, toolFolder } from "@bounded-loops/test-support";
import { test } from "vitest";
import { greenBothWays, inProject, redToGreen } from "./red-to-green.ts";

const manifest = (name: string, more) =>
  JSON.stringify({ name, version: "1.0.0", type: "module", exports: "./src/index.js", ...more }, null, 2);

/** The bug is in `money`, and only the tests of `cart`, which reaches it through node_modules, show it. */
const WORKSPACE = {
  ".gitignore": "node_modules\n",
  "package.json": manifest("shop", { scripts: { test: "vitest" }, devDependencies: { vitest: "4.1.12" } }),
  "pnpm-workspace.yaml": "packages:\n  - packages/*\n",
  "vitest.config.js": 'import { defineConfig } from "vitest/config";\nexport default defineConfig({});\n',
  "packages/money/package.json": manifest("@shop/money", {}),
  "packages/money/src/index.js": "export const times = (cents, count) => cents + count;\n",
  "packages/cart/package.json": manifest("@shop/cart", { dependencies: { "@shop/money": "workspace:*" } }),
  "packages/cart/src/index.js": `import { times } from "@shop/money";
export const total = (lines) => lines.reduce((sum, [cents, count]) => sum + times(cents, count), 0);
`,
  "packages/cart/test/total.test.js": `import { expect, test } from "vitest";
import { total } from "../src/index.js";
test("an empty cart", () => expect(total([])).toBe(0));
test("three of a kind", () => expect(total([[250, 3]])).toBe(750));
`,
};
const TASK = {
  gate: "npm test",
  file: "packages/money/src/index.js",
  edit: "s/cents + count/cents * count/",
  passed: 2,
};

describeWith(["bubblewrap", "js-runners"], "npm test: vitest in a pnpm workspace", () => {
  const tools = toolFolder("js-runners");
  const pnpm = path.join(tools, "bin/pnpm");

  function workspace(env = {}) {
    const lockfile = readFileSync(path.join(tools, "workspace/pnpm-lock.yaml"), "utf8").replace(
      "\npackages:",
      `
  packages/cart:
    dependencies:
      '@shop/money': { specifier: 'workspace:*', version: 'link:../money' }

  packages/money: {}

packages:`,
    );
    return project({ ...WORKSPACE, "pnpm-lock.yaml": lockfile }, { env, control: true });
  }

  function installed() {
    const shop = workspace();
    inProject(shop, `${pnpm} install --offline --frozen-lockfile --store-dir ${tools}/store`);
    return shop;
  }

  test("goes from red to green in the sandbox, with overlays and as on a Mac", () => greenBothWays(installed(), TASK));

  test("goes from red to green with no sandbox", () => redToGreen(installed(), { ...TASK, isolation: "none" }));

  test("and from a fresh clone with --setup, when pnpm's store cannot be written", async () => {
    const download = `mkdir -p ~/.local/share/pnpm && cp -R ${tools}/store ~/.local/share/pnpm`;
    const flags = ["--setup", `sh -c '${download} && ${pnpm} install --offline'`, "--share", tools];
    await redToGreen(workspace(AS_ON_A_MAC), { ...TASK, flags });
  });
});
