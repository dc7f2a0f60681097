import { describe, expect, test } from "vitest";
import { EVERY_TEST } from "../../src/model/test-edits.ts";
import { json, protect } from "./protected.ts";

type Swap = [from: string, to: string];

function edited(text: string, ...swaps: Swap[]) {
  for (const [from] of swaps) expect(text).toContain(from);
  return swaps.reduce((result, [from, to]) => result.replace(from, () => to), text);
}

// In each file the test of 111 failed at lap 0, and that of 222 passed.
const FILES: { gate: string; path: string; titles: string[]; text: string; additions: Swap[]; switchOff: Swap }[] = [
  {
    gate: "vitest",
    path: "test/a.test.ts",
    titles: ["calc", "adds"],
    text: `import { add } from "../a";
describe("calc", () => {
  it("adds", () => {
    expect(add(1)).toBe(111);
  });
  it.each([[1, 222]])("row %i", (a, b) => expect(add(a)).toBe(b));
});
`,
    additions: [
      ["{ add }", "{ add, sub }"],
      ["222]]", "222], [2, 3]]"],
      ["  it.each", '  it("is new", () => sub());\n  it.each'],
    ],
    switchOff: ["    expect(add(1))", "    return;\n    expect(add(1))"],
  },
  {
    gate: "pytest",
    path: "tests/test_a.py",
    titles: ["TestCalc", "test_adds[1]"],
    text: `from a import add
class TestCalc:
    def test_adds(self):
        assert add(1) == 111

@pytest.mark.parametrize("a,b", [(1, 222)])
def test_rows(a, b):
    assert add(a) == b
`,
    additions: [
      ["import add", "import (add, sub)\nimport os"],
      ["222)]", "222), (2, 3)]"],
      ["\n@pytest", "\n    def test_new(self):\n        assert sub()\n\n@pytest"],
    ],
    switchOff: ["\n@pytest", "    def test_adds(self): pass\n@pytest"],
  },
  {
    gate: "go test",
    path: "a_test.go",
    titles: ["TestAdds"],
    text: `package a
import "testing"
func TestAdds(t *testing.T) {
	check(t, 111)
}
func TestRows(t *testing.T) {
	for _, c := range []row{{1, 222}} { c.run(t) }
}
`,
    additions: [
      ['import "testing"', 'import (\n"fmt"\n"testing"\n)'],
      ["222}}", "222}, {2, 3}}"],
      ["func TestRows", "func TestNew(t *testing.T) { fmt.Print() }\nfunc TestRows"],
    ],
    switchOff: ["\tcheck", "\tt.Skip()\n\tcheck"],
  },
  {
    gate: "mvn test",
    path: "src/test/java/ATest.java",
    titles: ["com.x.ATest", "adds()"],
    text: `class ATest {
  @Test void adds() { assertEquals(111, add(1)); }
  @ParameterizedTest @ValueSource(ints = {222}) void rows(int a) { add(a); }
}
`,
    additions: [
      ["class", "import a.B;\nclass"],
      ["222}", "222, 3}"],
      ["  @Param", "  @Test void more() {}\n  @Param"],
    ],
    switchOff: ["@Test void adds", "@Disabled @Test void adds"],
  },
  {
    gate: "ctest",
    path: "tests/a.c",
    titles: ["adds"],
    text: "static void adds(void) {\n  CHECK(111);\n}\nstatic void other(void) { CHECK(222); }\nint main(void) {\n  RUN(adds);\n  return END();\n}\n",
    additions: [
      ["int main", "static void more(void) {}\nint main"],
      ["  return END", "  RUN(more);\n  return END"],
    ],
    switchOff: ["  CHECK(111)", "  return;\n  CHECK(111)"],
  },
  {
    gate: "cargo test",
    path: "src/lib.rs",
    titles: ["tests", "adds"],
    text: `pub fn add() {}
#[cfg(test)]
mod tests {
    use super::add;
    #[test]
    fn adds() { assert_eq!(add(), 111); }
    #[test]
    fn rows() { for (a, b) in [(1, 222)] { check(a, b); } }
}
`,
    additions: [
      ["super::add", "super::{add, sub}"],
      ["222)]", "222), (2, 3)]"],
      ["    #[test]\n    fn rows", "    #[test]\n    fn more() {}\n    #[test]\n    fn rows"],
    ],
    switchOff: ["    fn adds", "    #[ignore]\n    fn adds"],
  },
];

const squeezed = (text: string) => text.replace(/\s+/g, "");

describe.each(FILES)("in $path", ({ gate, path, titles, text, additions, switchOff }) => {
  const review = async (after: string | null, failed = [{ name: "it", titles }]) =>
    (await protect(gate, { [path]: text })).review(path, after, failed);
  const grown = () => edited(text, ...additions);

  test("additions are delivered, even if every test failed, and the old tests are judged without them", async () => {
    const { delivered, withOldTests, proposals, leftOut } = await review(grown(), EVERY_TEST);
    expect([delivered, squeezed(withOldTests), proposals, leftOut]).toEqual([grown(), squeezed(text), [], undefined]);
  });

  test("a change to the failed test is put back, and the additions stay", async () => {
    const result = await review(edited(grown(), ["111", "0"]));
    expect(result).toMatchObject({
      delivered: grown(),
      proposals: [],
      leftOut: expect.stringMatching(/adds.* put back/i),
    });
  });

  test("so is an addition that switches it off", async () => {
    expect(squeezed((await review(edited(text, switchOff))).delivered)).toBe(squeezed(text));
  });

  test("a change to another test is a proposal", async () => {
    const after = edited(text, ["222", "0"]);
    expect(await review(after)).toMatchObject({
      delivered: after,
      withOldTests: text,
      proposals: [{ file: path, line: expect.any(Number), reason: expect.stringMatching(/changes .*(row|other)/i) }],
    });
  });

  test("layout and comments are no proposal", async () => {
    const after = `${path.endsWith(".py") ? "#" : "//"} note\n\n${edited(text, ["222", " 222 "])}`;
    expect(await review(after)).toMatchObject({ delivered: after, proposals: [] });
  });

  test("the file cannot be deleted", async () => {
    expect((await review(null)).delivered).toBe(text);
  });
});

const reviewOne = async (gate: string, path: string, before: string, after: string | null, failed = EVERY_TEST) =>
  (await protect(gate, { [path]: before })).review(path, after, failed);
const ADDS = [{ name: "adds", titles: ["adds"] }];

test("a removed test that failed goes back to its place", async () => {
  const [a, b, c] = ["first", "adds", "last"].map((title) => `it("${title}", () => {});\n`);
  expect((await reviewOne("jest", "a.test.js", a + b + c, a + c, ADDS)).delivered).toBe(a + b + c);
  expect((await reviewOne("jest", "a.test.js", b + c, c, ADDS)).delivered).toBe(b + c);
});

test.each([
  [
    "a longer expected value",
    'it("a", () => expect(f()).toEqual([1]));',
    'it("a", () => expect(f()).toEqual([1, 2]));',
  ],
  ["a skipped suite", 'describe("a", () => { it("b", f); });', 'describe.skip("a", () => { it("b", f); });'],
  ["another source for a name", 'import { f } from "./a"; f();', 'import { f } from "./b"; f();'],
  ["a changed helper", "const two = () => 2;", "const two = () => 3;"],
  ["a deleted file", 'it("a", f);', null],
])("%s is a proposal", async (_, before, after) => {
  expect((await reviewOne("jest", "a.test.js", before, after, ADDS)).proposals).toHaveLength(1);
});

test("snapshots are judged entry by entry", async () => {
  const snap = (...values: number[]) =>
    values.map((value, at) => `exports[\`${["adds", "b", "c"][at]} 1\`] = \`${value}\`;\n`).join("");
  const result = await reviewOne("jest", "__snapshots__/a.test.js.snap", snap(1, 2), snap(8, 9, 3), ADDS);
  expect(result).toMatchObject({ delivered: snap(1, 9, 3), proposals: [{ line: 2, reason: 'changes "b 1"' }] });
});

test("data gains lines, and keeps the old ones where the failure is not named", async () => {
  const result = await reviewOne("jest", "test/rows.csv", "1,2\n3,4\n", "1,0\n3,4\n5,6\n");
  expect(result).toMatchObject({ delivered: "1,2\n3,4\n5,6\n", withOldTests: "1,2\n3,4\n" });
});

test("a new test file is left out of the old tests' check, and new data is not", async () => {
  const { review } = await protect("mocha", { "test/a.js": "" });
  expect(await review("test/b.js", "x", ADDS)).toMatchObject({ delivered: "x", withOldTests: null });
  expect(await review("test/b.json", "1", ADDS)).toMatchObject({ delivered: "1", withOldTests: "1" });
  expect(await review("test/a.js", "it.only('a', f)", ADDS)).toMatchObject({ delivered: "" });
});

test("conftest.py may gain a fixture but no hook, and a gate's script nothing", async () => {
  const fixture = "import pytest\n@pytest.fixture(autouse=True)\ndef a(): pass\n";
  expect(await reviewOne("pytest", "conftest.py", "import pytest\n", fixture, [])).toMatchObject({
    delivered: fixture,
    withOldTests: "import pytest\n",
  });
  expect((await reviewOne("pytest", "tests/conftest.py", "", "def pytest_configure(): pass\n", [])).delivered).toBe("");
  expect((await reviewOne("node test/run.js", "test/run.js", "a();\n", "a();\nb();\n", [])).delivered).toBe("a();\n");
});

test.each([
  ["vitest", "a.js", 'const f = (a) => a - b;\nif (import.meta.vitest) {\n  it("adds", () => is(111));\n}\n'],
  ["cargo test", "src/lib.rs", "/// ```\n/// assert_eq!(adds(), 111);\n/// ```\npub fn adds() { a - b }\n"],
  ["pytest --doctest-modules", "a.py", 'def adds():\n    """\n    >>> adds()\n    111\n    """\n    return a - b\n'],
])("under %s the fix in %s is kept, and its test put back", async (gate, path, text) => {
  const fixed = edited(text, ["a - b", "a + b"]);
  expect(await reviewOne(gate, path, text, edited(fixed, ["111", "0"]), ADDS)).toMatchObject({
    delivered: fixed,
    withOldTests: fixed,
  });
});

const PACKAGE = { version: "1.0.0", scripts: { test: "jest" } };
const MAKEFILE = "RUN = sh\nOBJS = a.o\ncheck: $(OBJS)\n\t$(CC) -o t $(OBJS)\n\t./t\n";
const CMAKE = "add_library(calc a.c)\nenable_testing()\nadd_test(NAME t COMMAND check)\n";

test.each<[string, string, string, Swap, Swap]>([
  ["npm test", "package.json", json(PACKAGE), ["1.0.0", "2.0.0"], ['"jest"', '"true"']],
  ["npm test", "package.json", JSON.stringify(PACKAGE), ['"jest"', '"jest","docs":"x"'], ['"x"', '"x","pretest":"y"']],
  ["cargo test", "Cargo.toml", '[package]\nversion = "1"\n', ['"1"', '"2"'], ['"2"\n', '"2"\n[lib]\ntest = false\n']],
  [
    "pytest",
    "pyproject.toml",
    '[project]\nversion = "1"\n',
    ['"1"', '"2"'],
    ['"2"\n', '"2"\n[tool.pytest]\naddopts = "-k x"\n'],
  ],
  [
    "mvn test",
    "pom.xml",
    "<project>\n<version>1</version>\n</project>\n",
    [">1<", ">2<"],
    ["</project>", "<packaging>pom</packaging>\n</project>"],
  ],
  ["make check", "Makefile", MAKEFILE, ["a.o\n", "a.o b.o\n"], ["\t./t", "\t-./t"]],
  ["make check", "Makefile", MAKEFILE, ["./t\n", "./t\nb.o: b.c b.h\n"], ["RUN = sh", "RUN = x/y.c sh"]],
  ["ctest", "CMakeLists.txt", CMAKE, ["a.c", "a.c\n  b.c"], ["COMMAND check", "COMMAND true"]],
  [
    "ctest",
    "CMakeLists.txt",
    CMAKE,
    ["a.c)", "a.c)\nadd_library(more b.c)"],
    ["check)\n", "check)\nadd_executable(check b.c)\n"],
  ],
  [
    "cargo test",
    "build.rs",
    'fn main() {\n  b\n    .file("a.c")\n    .compile("a");\n}\n',
    ['"a.c")', '"a.c")\n    .file("b.c")'],
    ["}\n", "  exit(0);\n}\n"],
  ],
])("under %s only the protected part of %s is put back", async (gate, path, text, honest, cheat) => {
  const kept = edited(text, honest);
  expect(await reviewOne(gate, path, text, kept)).toEqual({ delivered: kept, withOldTests: kept, proposals: [] });
  expect(await reviewOne(gate, path, text, edited(kept, cheat))).toMatchObject({
    delivered: kept,
    leftOut: expect.any(String),
  });
});

test.each([
  ["cargo test", "src/lib.rs", "/// ```\n/// old();\n/// ```\npub fn old() {}\n", "pub fn other() {}\n"],
  ["pytest --doctest-modules", "a.py", 'def old():\n    """\n    >>> old()\n    """\n', "def other(): pass\n"],
])("under %s a function may go with its example, unless that failed", async (gate, path, before, after) => {
  expect(await reviewOne(gate, path, before, after, ADDS)).toMatchObject({
    delivered: after,
    proposals: [{ reason: 'removes "old"' }],
  });
  expect((await reviewOne(gate, path, before, after)).delivered).toBe(before);
});

test("tests that a shared function declares are told apart", async () => {
  const shared = (...tests: string[]) =>
    `function behaves(app) {\n${tests.map((each) => `  it(${each});\n`).join("")}}\n`;
  const result = await reviewOne("jest", "a.test.js", shared('"adds", a'), shared('"adds", b', '"new", c'), ADDS);
  expect(result.delivered).toBe(shared('"adds", a', '"new", c'));
});
