// Uses the machine's npm settings, to reach its registry. The packed tarball is in catalog/test/installed.test.ts.
import { execFile } from "node:child_process";
import path from "node:path";
import { promisify } from "node:util";
import { BL, temporaryFolder, writeFiles } from "@bounded-loops/test-support";
import { expect, test } from "vitest";

const ROOT = path.join(BL, "../../../..");
const outside = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_|INIT_CWD|VITEST|NODE_ENV|NODE_PATH)/.test(name)),
);
const run = async (cwd, [file, ...args], env = {}) =>
  (await promisify(execFile)(file, args, { cwd, env: { ...outside, ...env } })).stdout;

test("this repository's git URL, at its last commit, gives a working npx bl", { timeout: 900_000 }, async () => {
  const dir = writeFiles(temporaryFolder(), { "package.json": '{ "private": true }' });
  // A build whose inputs are those of this checkout's is taken from its cache.
  const cache = { TURBO_CACHE_DIR: process.env.TURBO_CACHE_DIR ?? path.join(ROOT, ".turbo/cache") };
  await run(dir, ["npm", "install", "--no-audit", "--no-fund", "--prefer-offline", `git+file://${ROOT}`], cache);
  const bl = (...args) =>
    run(dir, ["npx", "--no", "bl", ...args], { HOME: temporaryFolder(), XDG_CACHE_HOME: "", XDG_CONFIG_HOME: "" });
  await bl("loops", "install", "journal-entries-balance");
  expect(await bl("run", ".bounded-loops/loops/journal-entries-balance", "--yes")).toContain(
    "[DONE] gate-passed (laps: 1)",
  );
  const { node_ids, warnings } = JSON.parse(await bl("graph", "lint", "solo-builder-ship", "--json"));
  expect([node_ids.length, warnings]).toEqual([7, []]);
});
