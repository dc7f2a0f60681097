import fc from "fast-check";
import { expect, test } from "vitest";
import { exactly, forbidMatcher, matcher } from "../../src/protect/paths/globs.ts";

test.each([
  ["*.js", ["a.js", "src/.b.js", "a.js/inside"], ["a.jsx", "js"]],
  ["src", ["src/a", "web/src/a/b"], ["source/a"]],
  ["src/", ["src/a", "web/src/a"], ["srcs"]],
  ["./src", ["src/a"], ["web/src/a"]],
  ["src/**", ["src/a/b"], ["web/src/a"]],
  ["src/*.ts", ["src/a.ts"], ["src/a/b.ts"]],
  ["src/**/*.{ts,c{s,ss}}", ["src/a.ts", "src/a/b.css"], ["src/a.c"]],
  ["f?[0-9][!a].txt", ["fa1b.txt"], ["fa1a.txt", "f1b.txt"]],
  ["app/[id]/page.tsx", ["app/[id]/page.tsx"], ["app/x/page.tsx"]],
  [".", ["a", "a/b"], []],
  ["**", ["a", ".a/b"], []],
  ["", [], ["a"]],
])("%j", (glob, matching, others) => {
  expect([...matching, ...others].filter(matcher([glob]))).toEqual(matching);
});

test("forbid also takes fnmatch patterns, where case is ignored and a star crosses slashes", () => {
  const paths = ["seed/a/b/TEST_a.py", "seed/Check.py", "x/secret1", "seed/a.py"];
  expect(paths.filter(forbidMatcher(["seed/*test_*.py", "check.py", "secret[0-9]"]))).toEqual(paths.slice(0, 3));
});

test("an exact glob matches its own path, whatever is in the name, and no sibling", () => {
  const name = fc.string({ minLength: 1, unit: fc.constantFrom(..."ab*?[]{},\\!-") });
  const property = fc.property(name, name, (own, other) => {
    expect(matcher([exactly(`d/${own}`)])(`d/${own}`)).toBe(true);
    if (!other.includes("\\")) expect(matcher([exactly(`d/${own}`)])(`d/${other}`)).toBe(own === other);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
