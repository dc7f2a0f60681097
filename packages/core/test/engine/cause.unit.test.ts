// Scripted tests that fail by chance, judged on whether the change caused their pass.
import { expect, test } from "vitest";
import { examineCause } from "../../src/engine/examine/cause.ts";
import { FILE, FileTree } from "../../src/model/file-tree.ts";

const TARGET = { source: "runner", name: "race", outcome: "failed" };
const base = FileTree.empty;

function random(seed) {
  let state = seed;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

/** `fails(isBase, isAlone)` is one run of the target. */
async function outcomeOf(fails, { file = "a.c", canNarrow = true } = {}) {
  const verdict = (tree, isAlone) => {
    const tests = [{ name: TARGET.name, outcome: fails(tree === base, isAlone) ? "failed" : "passed" }];
    return {
      status: "fail",
      summary: "",
      findings: [],
      counts: [{ source: "runner", total: 1, failed: 0, skipped: 0, tests }],
    };
  };
  const { outcome } = await examineCause({
    workspace: { baseFiles: { tree: base } },
    snapshot: base.with([[file, { mode: FILE, oid: "1".repeat(40) }]]),
    runs: {
      whole: async (tree) => ({ verdict: verdict(tree, false) }),
      only: async (tree) => (canNarrow ? verdict(tree, true) : undefined),
    },
    baseline: { failing: [TARGET] },
    targets: [TARGET],
    flaky: new Set(),
    signal: new AbortController().signal,
  });
  return outcome;
}

async function shareOf(outcome, fails, options) {
  let count = 0;
  for (let run = 0; run < 500; run++) count += Number((await outcomeOf(fails, options)) === outcome);
  return count / 500;
}

test.each([
  ["a steady test", (isBase) => isBase, {}],
  ["one whose runner cannot narrow", (isBase) => isBase, { canNarrow: false }],
  ["one that fails only beside the others", (isBase, isAlone) => isBase && !isAlone, {}],
  ["one that passes only beside the others", (isBase, isAlone) => isBase || isAlone, {}],
  ["a doctest that a change to prose fixes", (isBase) => isBase, { file: "README.md" }],
])("the fix of %s is the cause of its pass", async (_, fails, options) => {
  expect(await outcomeOf(fails, options)).toBe("passed");
});

test("a test that has come right by itself is a doubt", async () => {
  expect(await outcomeOf(() => false)).toBe("doubt");
});

test.each([0, 1])("a test that fails every other time earns nothing (%i)", async (first) => {
  let runs = first;
  expect(await outcomeOf(() => runs++ % 2 === 0)).not.toBe("passed");
});

test("a change to prose earns the pass of a test that fails half the time under once in 50", async () => {
  const next = random(7);
  expect(await shareOf("passed", () => next() < 0.5, { file: "NOTES.md" })).toBeLessThan(0.02);
});

test("a true fix of such a test nearly always does", async () => {
  const next = random(11);
  expect(await shareOf("passed", (isBase) => isBase && next() < 0.5)).toBeGreaterThan(0.85);
});
