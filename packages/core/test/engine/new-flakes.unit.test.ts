import { expect, test } from "vitest";
import { examineNewFlakes } from "../../src/engine/examine/new-flakes.ts";

const SYNC = { source: "runner", name: "sync", outcome: "failed" };

async function outcomeOf(fails) {
  let count = 0;
  async function only(tree) {
    const tests = [{ name: "sync", outcome: fails(tree, count++) ? "failed" : "passed" }];
    return { status: "pass", summary: "", counts: [{ source: "runner", total: 1, failed: 0, skipped: 0, tests }] };
  }
  const pass = {
    runs: { only },
    workspace: { baseFiles: { tree: "base" } },
    snapshot: "result",
    baseline: { failing: [] },
  };
  return (await examineNewFlakes({ ...pass, retried: [SYNC] }))[0].outcome;
}

test.each([
  ["on the result alone", "doubt", (tree, count) => tree === "result" && count % 2 === 0],
  ["on both trees", "passed", (_, count) => count % 2 === 0],
  ["no more", "passed", () => false],
])("a retried test that fails %s gives %s", async (_, expected, fails) => {
  expect(await outcomeOf(fails)).toBe(expected);
});
