import { temporaryFolder, writeFiles } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { lintGraph } from "../../src/compile/describe.ts";
import { readManifest } from "../../src/manifest/read.ts";

const PACKAGE = {
  "own/loop.yaml":
    "name: own\ndescription: Mend.\ninputs: { note: { path: seed/n } }\ngate: { kind: command, run: x }\n",
  "own/bounds.yaml": "max_iterations: 1\n",
  "own/PROMPT.md": "Mend.\n",
  "own/seed/n": "",
};

function lint(node) {
  const dir = temporaryFolder();
  writeFiles(dir, { "graph.yaml": `nodes:\n  a: { run: x }\n  b: { run: x }\n  c: { ${node} }\n`, ...PACKAGE });
  return lintGraph({ project: { dir, root: dir }, cwd: dir, env: {} }, readManifest(dir, {}), { catalog: {} });
}

test.each([
  ["run: x, for_each: { items: [1, 2, 3], max_spawns: 2 }", /has 3 items, and may spawn 2. Set max_spawns to 3/],
  ["run: x, for_each: []", /invalid_value/],
  ["run: x, for_each: { from: a, items: [1] }", /one of items, files and from/],
  ["run: x, for_each: sheets/", /names no node: sheets/],
  ["run: x, for_each: a, from: { item: b }", /filled already/],
  ["run: x, for_each: a, effects: financial", /an effect for each item/],
  ["until: x, for_each: a", /edits the repository/],
  ["loop: ./own, for_each: a", /no input to put each item at: item.*note/],
  ["kind: publish, for_each: a", /not a key of the kind publish/],
  ["verify: x, needs: [a, b]", /would see 2 artifacts/],
  ["verify: x", /would see 0 artifacts/],
])("{ %s } is refused at its line", (node, message) => {
  expect(() => lint(node)).toThrow(message);
  expect(() => lint(node)).toThrow(/graph\.yaml:4 /);
});

test("items may look like paths, and a list may come from a node that is needed already", () => {
  expect(lint("run: x, for_each: [/docs, /api]").valid).toBe(true);
  expect(lint("loop: ./own, needs: a, for_each: { from: a.output, as: note }").edge_count).toBe(1);
});
