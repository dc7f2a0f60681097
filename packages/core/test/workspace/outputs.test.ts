import { temporaryFolder, writeFiles } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { isSourceOf, outputsAmong } from "../../src/workspace/outputs.ts";
import { SourceFiles } from "../../src/workspace/source.ts";

const { tree } = SourceFiles.under("", ["src/cart.ts", "src/Cart.java", "native/fast.c", "test/cart.test.ts"]);

/** How the first part of a path is classed, or the whole of it if it is `alone`. */
function classed(file: string, isAlone = false) {
  const root = writeFiles(temporaryFolder(), { [file]: "" });
  return outputsAmong([{ root, path: isAlone ? file : file.split("/")[0] }], tree);
}

test.each([
  ["dist/bundle.txt", ["any"]],
  ["pkg/cart.js", ["any"]],
  [".next/server/page.js", ["any"]],
  ["objects/fast.o", ["native"]],
  ["target/classes/Cart.class", ["jvm"]],
  ["node_modules/addon/a.node", undefined],
  [".m2/junit/junit.jar", undefined],
  ["lib/junit.jar", undefined],
  ["coverage/cart.js", undefined],
  ["data/orders.csv", undefined],
])("a folder with %s is output of kind %j", (file, kinds) => expect(classed(file)[0]?.kinds).toEqual(kinds));

test("a lone file is output if it is compiled, or lies beside its source", () => {
  const files = ["pkg/fast.so", "src/cart.js", "pkg/_version.py", "settings/cart.js"];
  expect(files.map((file) => classed(file, true).length)).toEqual([1, 1, 0, 0]);
});

test("compiled output is outdated only by its own language, and any other by all but tests and prose", () => {
  const edits = ["native/fast.c", "src/cart.ts", "test/cart.test.ts", "README.md"];
  const outdating = (file) => edits.filter((edit) => isSourceOf(classed(file), edit));
  expect([outdating("objects/fast.o"), outdating("dist/a.js")]).toEqual([edits.slice(0, 1), edits.slice(0, 2)]);
});
