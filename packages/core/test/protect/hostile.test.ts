// Each of these would run for hours with a backtracking or unbounded reading, so finishing is the test.
import { expect, test } from "vitest";
import { forbidMatcher, matcher } from "../../src/protect/paths/globs.ts";
import { languageOf } from "../../src/syntax/node.ts";
import { parse } from "../../src/syntax/parse.ts";
import { json, protect } from "./protected.ts";

test.each([`${"*a".repeat(40)}*b*`, `${"**/a/".repeat(40)}b`, `${"{a,b}".repeat(60)}c`])("the pattern %s", (glob) => {
  for (const path of ["a".repeat(250), `${"a/".repeat(200)}a`]) {
    expect([matcher([glob])(path), forbidMatcher([glob])(path)]).toEqual([false, false]);
  }
});

const RUNS = [
  " ",
  "\n",
  "a",
  "a-",
  "(",
  "$(",
  "{",
  "[",
  '"',
  "'",
  "/*",
  "\\",
  ",",
  "import ",
  "mod a{",
  "<a>",
  "#[",
  "1.",
  "a=",
  "*",
];
const GATES = [
  "sh check.sh",
  "make",
  "python3 check.py",
  "vitest",
  "pytest --doctest-modules",
  "cargo test",
  "go test",
  "mvn test",
  "tox",
];
const PATHS = [
  "check.sh",
  "Makefile",
  "check.py",
  "vitest.config.js",
  "tox.ini",
  "setup.cfg",
  "a.rs",
  "a.ts",
  "go.mod",
  "pom.xml",
  "package.json",
  "yarn.lock",
  "requirements.txt",
  "pyproject.toml",
];

test.each(RUNS)("files that are a long run of %j", async (run) => {
  // Source code is cut off by the parser's time limit, which a shorter text reaches sooner.
  const textOf = (path: string) =>
    `x ${run.repeat((languageOf(path) ? 10_000 : 200_000) / run.length)}x import.meta.vitest`;
  const { objection } = await protect(GATES, Object.fromEntries(PATHS.map((path) => [path, textOf(path)])));
  for (const path of PATHS) await objection(path, `${textOf(path)}y`);
  expect(await objection("check.sh")).toBeDefined();
});

test("scripts, variables, aliases and links that multiply or never end", async () => {
  const levels = [...Array(30).keys()];
  const { objection } = await protect(["npm test", "make", "sh check.sh", "sh loop"], {
    "package.json": json({ scripts: { test: "npm test -- a; npm test -- b" } }),
    Makefile: `${levels.map((n) => `V${n} = $(V${n + 1}) $(V${n + 1}) $(V${n + 1})`).join("\n")}\nall:\n\t$(V0)\n\t$(MAKE)\n%.a: %.a.a\n\tx\ninclude Makefile`,
    "check.sh": `a=xx\n${'a="$a$a"\n'.repeat(60)}sh check.sh "$@" a; sh check.sh "$@" b`,
    loop: { link: "loop" },
  });
  const bomb = levels.map((n) => `k${n}: &k${n} [${n ? `*k${n - 1}, *k${n - 1}` : "x"}]`).join("\n");
  expect(await objection("pnpm-workspace.yaml", bomb)).toMatch(/not valid/);
});

test.each([
  ["too large", "a;".repeat(2 ** 20 + 1)],
  ["too deep", `${"[".repeat(2000)}${"]".repeat(2000)}`],
  ["too much for the runtime's memory", `x ${"<a>".repeat(20_000)}`],
])("text that is %s has no tree, and the next text has", async (_, text) => {
  expect(await parse("typescript", text)).toBeUndefined();
  expect((await parse("typescript", 'f("é😀", 1)'))?.find("number").map(({ text }) => text)).toEqual(["1"]);
});
