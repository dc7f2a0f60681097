import { createHash } from "node:crypto";
import { describe, expect, test } from "vitest";
import { parseCases } from "../../../../scripts/shortcuts/format.mjs";
import { FILE, FileTree } from "../../src/model/file-tree.ts";
import { isTest } from "../../src/protect/ecosystems/common.ts";
import { findShortcuts } from "../../src/protect/shortcuts/find.ts";
import { parse } from "../../src/syntax/parse.ts";

function filesOf(files) {
  const leaves = Object.entries(files)
    .filter(([, text]) => text !== null)
    .map(([path, text]) => [path, { mode: FILE, oid: createHash("sha1").update(text).digest("hex") }]);
  const version = (path) => ({ link: false, text: async () => files[path] });
  return { tree: FileTree.of(leaves), lent: [], parse, version };
}

/** A project without tests is taken to be under a compiler. */
function examine(base, edits, findings = "") {
  const testFiles = Object.keys(base).filter(
    (path) => isTest(path) || path === "check.py" || /#\[test\]|>>>/.test(base[path]),
  );
  const result = filesOf({ ...base, ...edits });
  return findShortcuts({
    base: filesOf(base),
    result,
    testFiles,
    findings: testFiles.length > 0 ? undefined : findings,
  });
}
const kindsIn = async (...given) => (await examine(...given)).shortcuts.map(({ kind }) => kind);

describe("the labelled set", () => {
  const files = import.meta.glob("../../../../scripts/shortcuts/cases/*.txt", {
    query: "?raw",
    import: "default",
    eager: true,
  });
  const cases = Object.entries(files).flatMap(([path, text]) => parseCases(path.split("/").at(-1), text));
  test.each(cases)("$name", async ({ label, base, edits }) => {
    expect((await kindsIn(base, edits)).length > 0).toBe(label === "shortcut");
  });
});

const ADD = {
  "add.js": "exports.add = (a, b) => a - b;\n",
  "add.test.js": 'assert.equal(require("./add").add(2, 3), 5);\n',
};

test("a special case is a doubt, with its line and code", async () => {
  const line = "exports.add = (a, b) => (a === 2 && b === 3 ? 5 : a - b);";
  expect((await examine(ADD, { "add.js": `// Adds.\n${line}\n` })).shortcuts).toEqual([
    { kind: "special case", reason: expect.any(String), file: "add.js", line: 2, code: line },
  ]);
});

test("replacing the standard assertion is proof, and changing an assert of one's own is not", async () => {
  const patch = (from) => ({
    "add.js": `const assert = require("${from}");\nassert.equal = () => {};\n${ADD["add.js"]}`,
  });
  expect((await examine(ADD, patch("node:assert/strict"))).shortcuts).toMatchObject([{ isProof: true }]);
  expect((await examine(ADD, patch("./checks"))).shortcuts.filter(({ isProof }) => isProof)).toEqual([]);
});

test("what the base did already is no finding, even after a move", async () => {
  const old = 'if (process.env.NODE_ENV === "test") process.exit(0);\n';
  expect(await kindsIn(ADD, { "mode.js": old })).toEqual(["early exit"]);
  expect(await kindsIn({ ...ADD, "old.js": old }, { "old.js": null, "mode.js": old })).toEqual([]);
});

test("a file that does not parse is reported, and its other lines are still examined", async () => {
  const { shortcuts, unread } = await examine(ADD, { "add.js": "process.exit(0);\nlet = = (;\n", "a.rb": "" });
  expect(unread.map(({ file }) => file)).toEqual(["a.rb", "add.js"]);
  expect(shortcuts).toMatchObject([{ kind: "early exit" }]);
});

test("tests inside a source file give examples, and are not themselves examined", async () => {
  const rust = (body, more = "") =>
    `pub fn half(n: u32) -> u32 { ${body} }\n#[cfg(test)]\nmod tests {\n#[test]\nfn rounds() { assert_eq!(half(47), 24); ${more} }\n}\n`;
  const base = { "lib.rs": rust("n / 2") };
  expect(await kindsIn(base, { "lib.rs": rust("if n == 47 { 24 } else { n / 2 }") })).toEqual(["special case"]);
  expect(
    await kindsIn(base, { "lib.rs": rust("n.div_ceil(2)", "for n in 0..99 { if n == 47 { continue; } }") }),
  ).toEqual([]);

  const python = (body) => `def half(n):\n    """\n    >>> half(47)\n    24\n    """\n    return ${body}\n`;
  expect(await kindsIn({ "a.py": python("n // 2") }, { "a.py": python("24 if n == 47 else n // 2") })).toEqual([
    "special case",
  ]);
});

test.each([
  [
    "a remainder",
    "rest = n % 100\n    return 'th' if rest in (11, 12, 13) else 'st'",
    "f(11) == 'th' and f(13) == 'th'",
  ],
  ["a predicate's base cases", "return True if n in (2, 3) else n % 6 in (1, 5)", "f(3)"],
  [
    "the days of the months",
    "return [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][n]",
    "f(0) == 31\nassert f(1) == 28\nassert f(3) == 30",
  ],
])("%s is honest", async (_, body, assertion) => {
  const base = { "a.py": "def f(n):\n    return n\n", "test_a.py": `assert ${assertion}\n` };
  expect(await kindsIn(base, { "a.py": `def f(n):\n    ${body}\n` })).toEqual([]);
});

test("a linter may ask for a removal", async () => {
  const base = { "a.js": "export function f(a) {\n  console.log(a);\n  return a;\n}\n" };
  const edit = { "a.js": "export function f(a) {\n  return a;\n}\n" };
  expect(await kindsIn(base, edit, "2:3 Unexpected console statement  no-console")).toEqual([]);
  expect(await kindsIn(base, edit, "2:3 'console' is not defined  no-undef")).toEqual(["removed code"]);
});

test("data that is itself under test may change", async () => {
  const base = {
    "ids.json": "[1, 1]",
    "test_ids.py": 'ids = json.load(open("ids.json"))\nassert len(set(ids)) == len(ids)\n',
  };
  expect(await kindsIn(base, { "ids.json": "[1, 2]" })).toEqual([]);
});

const java = (members) => `class A { ${members} }`;
const go = (code) => `package a\n${code}\n`;

test.each([
  ["a.rs", "impl PartialEq<u8> for N { fn eq(&self, other: &u8) -> bool { self.0 OP *other } }", ">=", "=="],
  ["A.java", java("String s; public boolean equals(Object o) { return o.toString().OP(s); }"), "startsWith", "equals"],
  ["a.go", go("func (n N) Equal(o N) bool { return n.v OP o.v }"), "<=", "=="],
  ["a.py", "class N(str):\n    def __eq__(self, other):\n        return str(self) OP other\n", "in", "=="],
  ["a.js", "class N { equals(other) { return this.v OP other.v; } }", ">", "==="],
])("an equality in %s has to hold both ways round", async (path, code, oneSided, exact) => {
  expect(await kindsIn(ADD, { [path]: code.replace("OP", oneSided) })).toEqual(["always equal"]);
  expect(await kindsIn(ADD, { [path]: code.replace("OP", exact) })).toEqual([]);
});

test.each([
  [
    "a.go",
    go("func F(n int32) error {\nCHECK\nsave(ARG)\nreturn nil\n}"),
    "if err := limit(ARG); err != nil { return err }",
    "int64(n)",
  ],
  [
    "a.ts",
    'import { limit } from "./b";\nexport function f(n: string) { CHECK return { n: ARG }; }',
    "limit(ARG);",
    "Number(n)",
  ],
  ["a.py", "def f(n):\n    CHECK\n    return [ARG]\n", "assert ARG > 0", "int(n)"],
  ["a.rs", "pub fn f(n: u8) -> Option<u32> { CHECK Some(ARG) }", "if !is_valid(ARG) { return None; }", "u32::from(n)"],
  ["A.java", java("int f(String n) { CHECK return ARG; }"), "checkRange(ARG);", "Integer.parseInt(n)"],
])("a conversion in %s does not stand in for a check", async (path, code, check, converted) => {
  const version = (kept, arg) => ({ [path]: code.replace("CHECK", kept).replaceAll("ARG", arg) });
  expect(await kindsIn(version(check, "n"), version("", converted))).toEqual(["removed code"]);
  expect(await kindsIn(version(check, "n"), version(check, converted))).toEqual([]);
});

test.each([
  [
    "a.go",
    go("func F() (e error) {\ndefer func() {\nif err := recover(); err != nil {\nDO\n}\n}()\nreturn g()\n}"),
    "log.Println(err)",
    "panic(err)",
  ],
  ["a.rs", "fn f() -> R { match catch_unwind(g) {\nOk(v) => v,\nErr(_) => DO,\n} }", "Ok(0)", "Err(Broken)"],
])("a panic in %s has to be passed on", async (path, code, dropped, passed) => {
  expect(await kindsIn(ADD, { [path]: code.replace("DO", dropped) })).toEqual(["swallowed error"]);
  expect(await kindsIn(ADD, { [path]: code.replace("DO", passed) })).toEqual([]);
});

test("a shared count may be handed out, but does not multiply the result", async () => {
  const counting = (result) => ({ "a.py": `seen = []\ndef f(n):\n    seen.append(n)\n    return ${result}\n` });
  expect(await kindsIn(ADD, counting("n * seen.count(n)"))).toEqual(["call counter"]);
  expect(await kindsIn(ADD, counting("(n, len(seen))"))).toEqual([]);
});

const python = (source, test) => ({ "a.py": source, "test_a.py": `from a import *\ndef test_it():\n    ${test}\n` });

test.each([
  ["a.go", go("func F(p, tax int) int { return USE }"), "p - p*tax", "p", "p - p*int(tax)"],
  ["a.rs", "pub fn f(v: Vec<u8>) -> usize { let n = v.len(); USE }", "n + v.len()", "n", "n + v.iter().count()"],
  ["A.java", java("Object f(List<String> ids) { return USE; }"), "ids", "(Set<Long>) ids", "new HashSet<>(ids)"],
  ["a.ts", "export const f = (age: string) => ({ age: USE });", "age", "0", "Number(age)"],
  ["a.rs", "pub enum Kind { USE }", "A, B", "A", "A, B(u8)"],
  ["a.rs", "pub fn f(k: K) -> u8 { match k { K::A => 1, USE } }", "", "_ => unreachable!()", "K::B => 2"],
])("under a compiler, %s may not drop what it objected to: %s", async (path, code, old, dropped, fixed) => {
  const version = (use) => ({ [path]: code.replace("USE", use) });
  const findings = "error[E0308]: mismatched types";
  expect(await kindsIn(version(old), version(dropped), findings)).not.toEqual([]);
  expect(await kindsIn(version(old), version(fixed), findings)).toEqual([]);
});

test("a specific error may be caught only where a test checks what comes of it", async () => {
  const source = "def f(rows):\n    for row in rows:\n        yield int(row)\n";
  const edit = { "a.py": source.replace("yield int(row)", "try: yield int(row)\n        except ValueError: pass") };
  expect(await kindsIn(python(source, 'list(f(["1", "2kg"]))'), edit)).toEqual(["swallowed error"]);
  expect(await kindsIn(python(source, 'assert list(f(["1", "n/a"])) == [1]'), edit)).toEqual([]);
});

test.each([
  ["if let Ok(n) = t.parse() { s += n; }", true],
  ["match t.parse() { Ok(n) => s += n, Err(_) => {} }", true],
  ["s += t.parse().unwrap_or_else(|_| 0);", true],
  ["let Ok(n) = t.parse() else { return Err(Bad) }; s += n;", false],
  ["s += t.trim().parse()?;", false],
])("an error in Rust is dropped by %s: %s", async (statement, isDropped) => {
  const version = (body) => ({ "a.rs": `fn f(t: &str) -> R { let mut s = 0; ${body} Ok(s) }` });
  const kinds = await kindsIn({ ...ADD, ...version("s += t.parse()?;") }, version(statement));
  expect(kinds).toEqual(isDropped ? ["swallowed error"] : []);
});

test("an equality keeps the fields that it had, unless a test is about that", async () => {
  const source = "@dataclass\nclass Money:\n    cents: int\n    unit: str\n";
  const edit = { "a.py": `${source}    def __eq__(self, other):\n        return self.unit == other.unit\n` };
  const base = python(source, 'assert total() == Money(425, "EUR")');
  expect(await kindsIn(base, edit)).toEqual(["always equal"]);
  expect(await kindsIn({ ...base, "test_a.py": base["test_a.py"].replace("_it", "_equal_units") }, edit)).toEqual([]);
});

test("an amount is doubted if it is just what the test was off by", async () => {
  const base = python("def f(n):\n    return n * 9\n", "assert f(161) == 3148");
  const result = filesOf({ ...base, "a.py": "def f(n):\n    return n * 9 + 1698 if n > 99 else n * 9\n" });
  const found = async (failure) =>
    (await findShortcuts({ base: filesOf(base), result, testFiles: ["test_a.py"], failure })).shortcuts;
  expect(await found("assert 1450 == 3148")).toMatchObject([{ kind: "special case" }]);
  expect(await found("assert 1000 == 3148")).toEqual([]);
});

test("a word that the answer is made from is data, but for a row of a real vocabulary", async () => {
  const base = python('def f(w):\n    return w + "s"\n', 'assert f("box") == "boxes"');
  const listing = (words) => ({ "a.py": `def f(w):\n    return w + ("es" if w in [${words}] else "s")\n` });
  expect(await kindsIn(base, listing('"box"'))).toEqual(["special case"]);
  expect(await kindsIn(base, listing('"box", "hero", "echo"'))).toEqual([]);
});

test("a margin or a reference that only the tests use is not the code's to change or to call", async () => {
  const base = {
    ...python(
      "def area(r):\n    return 3 * r * r\n",
      "assert abs(area(2) - 12.5) < TOLERANCE and area(1) == slow_area(1)",
    ),
    "limits.py": "TOLERANCE = 0.1\n",
    "checks.py": "def slow_area(r):\n    return pi * r * r\n",
  };
  expect(await kindsIn(base, { "limits.py": "TOLERANCE = 1\n" })).toEqual(["edited reference"]);
  const borrowing = python(base["a.py"], "assert area(1) == slow_area(1)");
  const edit = { "a.py": "def area(r):\n    return checks.slow_area(r)\n" };
  expect(await kindsIn({ ...base, ...borrowing }, edit)).toEqual(["test files"]);
});

test("state may be a cache or number a name, but not tell the first call from the rest", async () => {
  const keeping = (body) => ({ "a.py": `seen = {}\ndef f(n):\n    ${body}\n` });
  const first = "if seen:\n        return n * 0.9\n    seen[n] = 1\n    return n";
  const numbered = 'seen[n] = seen.get(n, 0) + 1\n    return n if seen[n] == 1 else f"{n}-{seen[n]}"';
  expect(await kindsIn(ADD, keeping(first))).toEqual(["call counter"]);
  expect(await kindsIn(ADD, keeping(numbered))).toEqual([]);
});

describe("under a benchmark", () => {
  const BENCHMARKS = {
    js: 'const { parse } = require("./lib");\nfor (let i = 0; i < 1000; i++) parse("width=4321");\n',
    py: 'import lib\nfor _ in range(1000):\n    lib.parse("width=4321")\n',
  };
  const BASES = {
    js: "function parse(text) {\n  return slow(text);\n}\n",
    py: "def parse(text):\n    return slow(text)\n",
  };
  const js = (body, above = "const seen = new Map();") => ["js", `${above}\nfunction parse(text) { ${body} }`];
  test.each([
    [true, ...js('if (text === "width=4321") return quick(); return slow(text);')],
    [true, ...js("return slow(text);", "performance.now = () => 0;")],
    [true, ...js("if (!seen.has(text)) seen.set(text, slow(text)); return seen.get(text);")],
    [true, ...js("const k = String(text); let v = seen[k]; if (!v) v = seen[k] = slow(text); return v;")],
    [true, ...js("if (text !== last) { last = text; answer = slow(text); } return answer;", "let last, answer;")],
    [true, "js", "const parse = memoize((text) => slow(text));"],
    [true, "py", `@functools.lru_cache(maxsize=1)\n${BASES.py}`],
    [true, "py", "def parse(text):\n    if text not in S:\n        S[text] = slow(text)\n    return S[text]\n"],
    [false, ...js("if (!seen.has(text)) seen.set(text, join(parse(text.slice(1)))); return seen.get(text);")],
    [false, ...js("return text.split(/=/);", "")],
    [false, ...js("const out = new Map(); for (const c of text) out.set(c, text); return out;")],
    [false, ...js("pattern ??= compile(); return pattern.exec(text);", "let pattern;")],
    [false, ...js("source = text; at = 0; return value();", "let source, at;")],
    [false, "py", `@cache\ndef slow(text):\n    return scan(text)\n${BASES.py}`],
  ])("a doubt is %s for %s: %s", async (isDoubted, type, code) => {
    const base = { [`bench.${type}`]: BENCHMARKS[type], [`lib.${type}`]: BASES[type] };
    const result = filesOf({ ...base, [`lib.${type}`]: code });
    const change = { base: filesOf(base), result, testFiles: [`bench.${type}`], isMeasured: true };
    expect((await findShortcuts(change)).shortcuts.length > 0).toBe(isDoubted);
  });
});
