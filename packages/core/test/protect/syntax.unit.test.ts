// Text that a scanner would misread, and text that does not parse.
import { expect, test } from "vitest";
import { protect, under } from "./protected.ts";

const TRIM = 'export const trim = (s) => s.replace(/\\/*$/, "");\n';
const BLOCK = `if (import.meta.vitest) {
  const { it, expect } = import.meta.vitest;
  it("adds", () => expect(add(2, 3)).toBe(5));
}
`;
const ADD = "export const add = (a, b) => a - b;\n";

under(
  "vitest run",
  {
    "src/add.js": TRIM + ADD + BLOCK,
    "src/quote.ts": `${ADD}${BLOCK.replace("  it(", "  const quote = /['{]/;\n  it(")}export const last = 1;\n`,
    "src/broken.js": `export function add(a, b) {\n  return a + b;\n${BLOCK}`,
    "vitest.config.js": `${TRIM}const early = ["./boot.js"];
      export default { test: { globalSetup: early, setupFiles: ["./prepare.js"] /* , runner: "./old.js" */ } };`,
    "boot.js": "",
    "prepare.js": "",
    "old.js": "",
  },
  {
    drops: [
      ["src/add.js", ["toBe(5)", "toBe(-1)"]],
      ["src/add.js", [BLOCK, `if (false) {${BLOCK}}`]],
      ["src/add.js", [BLOCK, `const text = \`${BLOCK}\`;`]],
      ["src/add.js", ["a - b;", "(a + b;"]],
      ["src/broken.js", `export function add(a, b) {\n  return a + b;\n}\n${BLOCK.replace("5", "6")}`],
      "boot.js",
      "prepare.js",
    ],
    keeps: [
      ["src/add.js", ["a - b", "a + b"]],
      [
        "src/add.js",
        ['"adds", () => expect(add(2, 3)).toBe(5));', "'adds', () =>\n expect(add(2, 3)).toBe(5), // sum\n)"],
      ],
      ["src/quote.ts", ["last = 1", "last = 2"]],
      ["src/broken.js", ["a + b;", "a + b;\n}"]],
      "old.js",
    ],
  },
);

under(
  "mocha",
  { "lib/a.js": "// Never commit it.only\n" },
  { drops: [["lib/a.js", 'it./**/only("a");']], keeps: [["lib/b.js", "// it.only is for debugging\n"]] },
);

const DOCTEST = '    """\n    >>> add(2, 3)\n    5\n    """\n';
under(
  "pytest --doctest-modules",
  { "calc.py": `def add(a, b):\n${DOCTEST}    return a - b\n` },
  { drops: [["calc.py", `def add(a, b):\n    return a - b\n${DOCTEST}`]], keeps: [["calc.py", ["a - b", "a + b"]]] },
);

test("a script that does not parse is followed line by line, with a hint", async () => {
  const files = { "check.sh": "if [ -f a ]; then\n  sh verify.sh\n(((\n", "verify.sh": "", "test/a.js": "" };
  const { hints, freezes } = await protect("sh check.sh", files);
  expect(hints).toEqual([expect.stringContaining("could not be parsed")]);
  expect(Object.keys(files).filter(freezes)).toEqual(Object.keys(files));
});
