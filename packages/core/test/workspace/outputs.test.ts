import { temporaryFolder, writeFiles } from "@bounded-loops/test-support";
import { expect, test } from "vitest";
import { isSourceOf, outputsAmong } from "../../src/workspace/deps/outputs.ts";
import { SourceFiles } from "../../src/workspace/tree/source.ts";

const { tree } = SourceFiles.under("", [
  "src/cart.ts",
  "src/Cart.java",
  "native/fast.c",
  "test/cart.test.ts",
  "api/order.proto",
]);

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
  ["stubs/order_pb2.py", ["schema"]],
  ["node_modules/addon/a.node", undefined],
  [".m2/junit/junit.jar", undefined],
  ["lib/junit.jar", undefined],
  ["coverage/cart.js", undefined],
  ["data/sales.csv", undefined],
])("a folder with %s is output of kind %j", (file, kinds) => expect(classed(file)[0]?.kinds).toEqual(kinds));

test("a lone file is output if it is compiled, or lies beside its source", () => {
  const files = ["pkg/fast.so", "src/cart.js", "pkg/_version.py", "settings/cart.js"];
  expect(files.map((file) => classed(file, true).length)).toEqual([1, 1, 0, 0]);
});

test("what pip copied from the checkout is output, and what it installed as editable or from elsewhere is not", () => {
  const [root, directory] = [temporaryFolder(), ".venv/lib/python3.12/site-packages"];
  const installed = (name, url, editable) => ({
    [`${directory}/${name}/__init__.py`]: "",
    [`${directory}/${name}-1.dist-info/RECORD`]: `${name}/__init__.py,,\n${name}-1.dist-info/RECORD,,\n../../../bin/${name},,\n`,
    [`${directory}/${name}-1.dist-info/direct_url.json`]: JSON.stringify({ url, dir_info: { editable } }),
  });
  writeFiles(root, {
    ".venv/pyvenv.cfg": "",
    ...installed("own", `file://${root}`),
    ...installed("linked", `file://${root}`, true),
    ...installed("other", "file:///elsewhere"),
  });
  expect(outputsAmong([{ root, path: ".venv" }], tree).map(({ path }) => path)).toEqual([`${directory}/own`]);
});

test("compiled output is outdated only by its own language, and any other by all but tests and prose", () => {
  const edits = ["native/fast.c", "src/cart.ts", "test/cart.test.ts", "README.md"];
  const outdating = (file) => edits.filter((edit) => isSourceOf(classed(file), edit));
  expect([outdating("objects/fast.o"), outdating("dist/a.js")]).toEqual([edits.slice(0, 1), edits.slice(0, 2)]);
});
