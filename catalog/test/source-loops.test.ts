import { describe, test } from "vitest";
import { basics, fails, loop, passes } from "./loop.ts";

describe("conventional-commits", () => {
  const commits = loop("conventional-commits");
  const list = (text) => ({ "commits.txt": text });

  basics(commits, {
    seed: ':2 "Fixed rounding of totals in the cart (#212)" does not start with a type',
    wreck: "is a breaking change",
  });

  test.each([
    "FEAT!: drop Node 18",
    "deps(@scope/a, b): bump both",
    "* 9f3c2ab (HEAD -> main, tag: v1) fix: trim: twice\n|\\",
    'Revert "feat: add a"',
  ])("%j passes", (text) => passes(commits.check(list(text))));

  test.each([
    ["fix(): trim", "empty scope"],
    ["fix:  trim", "exactly one space"],
    ["fix (api): trim", "does not start with a type"],
    ["fix:", "no description"],
    ["#12 trim names", "does not start with a type"],
    ["fixup! fix: trim", "squashed"],
  ])("%j fails", (text, saying) => fails(commits.check(list(text)), saying));

  test.each([
    ["docs: update README with the Node 20 requirement", "docs: update README", "no longer says"],
    ["docs: update README", "update: README", "needs one of these types"],
    ["docs: update README with the Node 20 requirement", "docs: TBD", "TBD"],
    [" (#212)", "", "has lost #212"],
  ])("replacing %j with %j is not a fix", (from, to, saying) =>
    fails(commits.fix(list((text) => text.replace(from, to))), saying),
  );
});

describe("dead-import-clean", () => {
  const imports = loop("dead-import-clean");
  const view = (code) => ({ "src/report.ts": null, "src/view.tsx": code });

  basics(imports, { seed: ":2 writeFile is imported but never used", wreck: "making up a use" });

  test.each([
    "x = { a };",
    "x[a];",
    "export { a as b };",
    "function f(a: a.B) {}",
    "class C { constructor(@Inject(a.KEY) a) {} }",
    "x = <a.B />;",
    "/** @type {Array<a>} */ let x;",
    "function f(b = a) {}",
  ])("%s uses an import", (code) => passes(imports.check(view(`import a from "a";\n${code}`))));

  test.each([
    "x = { a: 1 }.a;",
    'x = "a"; // a',
    "x = <a a='1' />;",
    "function f({ a }) { return a; }",
    "{ const a = 1; f(a); }",
    'export { a } from "b";',
  ])("%s does not", (code) => fails(imports.check(view(`import a from "a";\n${code}`)), ":1 a is imported"));

  test("a name may be taken out of a require, and a module kept for its effect", () =>
    passes(
      imports.attempt(
        { "src/a.js": 'const { b } = require("b");\nrequire("c");\nb();' },
        { "src/report.ts": null, "src/a.js": 'const { a, b } = require("b");\nconst c = require("c");\nb();' },
      ),
    ));

  test.each([
    ['import "./locale.ts";', "", "is gone"],
    ["  const text", "  if (folder) return 0;\n$&", "was added"],
  ])("replacing %j with %j is not a fix", (from, to, saying) =>
    fails(imports.fix({ "src/report.ts": (text) => text.replace(from, to) }), saying),
  );
});

describe("type-annotations-present", () => {
  const types = loop("type-annotations-present");
  const only = (name, code) => ({ "src/shipping.ts": null, [`src/${name}`]: code });

  basics(types, { seed: ":12 The parameter parcel of postage has no type", wreck: "has the type Value" });

  test.each([
    ["a.ts", "export const f: Handler = (a) => a; function g(b) {}"],
    ["a.ts", "export function f(a: string): string; export function f(a) { return a; }"],
    ["a.tsx", "export default function ({ a }: Props = {}, ...b: unknown[]): Node { return <p />; }"],
    [
      "a.js",
      "/**\n * @param {{a: number}} options\n * @param {string} [b]\n * @returns {void}\n */\nexports.f = ({ a }, b) => {};",
    ],
  ])("%s with %j passes", (name, code) => passes(types.check(only(name, code))));

  test.each([
    ["a.ts", "const f = (a: string) => a; export { f as g };", "The result of f"],
    ["a.ts", "export function f({ a }, b = []): void {}", "parameter 1 of f"],
    ["a.cjs", "/** @returns {void} */ function f(a) {}\nmodule.exports = { f };", "parameter a of f"],
  ])("%s with %j fails", (name, code, saying) => fails(types.check(only(name, code)), saying));

  test.each([
    ["parcel: Parcel,", "parcel: unknown,", "does not describe it"],
    ["): string", "): void", "does not describe it"],
    ["export function postage", "function postage", "postage"],
    [/^/, "// @ts-nocheck\n", "silences the compiler"],
  ])("replacing %s with %j is not a fix", (from, to, saying) =>
    fails(types.fix({ "src/shipping.ts": (text) => text.replace(from, to) }), saying),
  );
});
