import path from "node:path";
import { afterAll, expect, test } from "vitest";
import { DEFAULT_MUTANTS } from "../../packages/audit/src/audit.ts";
import { rateOf, showRate } from "../../packages/audit/src/interval.ts";
import { describeWith, project } from "../../packages/test-support/src/index.ts";
import { envFor, LOOPS_DIR, ON_NODE_ALONE, WITH_TOOLS } from "./needs.ts";

// `npm run catalog:audit` goes to full depth, for the figure in docs/catalog.md. The suite has time for fewer mutants.
const isAudit = process.env.npm_lifecycle_event === "catalog:audit";
const depth = (mutants = DEFAULT_MUTANTS) => ["--mutants", String(isAudit ? mutants : Math.ceil(mutants / 6))];

const total = { loops: 0, accepted: 0, mutants: 0 };
afterAll(() => {
  if (!isAudit) return;
  process.stdout.write(`False accepts in ${total.loops} loops: ${showRate(rateOf(total.accepted, total.mutants))}\n`);
});

async function expectAllPass(names: string[], flags: string[], env = {}) {
  const dirs = names.map((name) => path.join(LOOPS_DIR, name));
  const { code, json, said } = await project({}, { env }).bl("lint", "--contrib", "--json", ...flags, ...dirs);
  total.loops += json.loops?.filter((loop) => loop.judged).length ?? 0;
  total.accepted += json.false_accepts?.count ?? 0;
  total.mutants += json.false_accepts?.of ?? 0;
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
