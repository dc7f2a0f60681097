import path from "node:path";
import { expect, test } from "vitest";
import { DEFAULT_MUTANTS } from "../../packages/audit/src/audit.ts";
import { describeWith, project } from "../../packages/test-support/src/index.ts";
import { envFor, LOOPS_DIR, ON_NODE_ALONE, WITH_TOOLS } from "./needs.ts";

// `npm run catalog:audit` goes to full depth. The suite has time for fewer mutants.
const isAudit = process.env.npm_lifecycle_event === "catalog:audit";
const depth = (mutants = DEFAULT_MUTANTS) => ["--mutants", String(isAudit ? mutants : Math.ceil(mutants / 6))];

async function expectAllPass(names: string[], flags: string[], env = {}) {
  const dirs = names.map((name) => path.join(LOOPS_DIR, name));
  const { code, json, said } = await project({}, { env }).bl("lint", "--contrib", "--json", ...flags, ...dirs);
  expect(
    json.loops?.filter((loop) => !loop.passed),
    said,
  ).toEqual([]);
  expect(json.loops).toHaveLength(names.length);
  expect(json.false_accepts.of).toBeGreaterThanOrEqual(names.length);
  expect(code).toBe(0);
}

test("the loops that need only Node pass bl lint --contrib", () => expectAllPass(ON_NODE_ALONE, depth()), 1_800_000);

for (const { name, ...needs } of WITH_TOOLS) {
  describeWith(needs.tools, name, () => {
    const flags = [...depth(needs.mutants), ...(needs.flags ?? [])];
    test("passes bl lint --contrib", () => expectAllPass([name], flags, envFor(needs)), 900_000);
  });
}
