import { describe, expect, test } from "vitest";
import { addedValues } from "../../src/mutate/added.ts";
import { assertionsIn, assertionsOfTest } from "../../src/mutate/assertions.ts";
import { declarationOf } from "../../src/mutate/declarations.ts";
import { DIALECTS } from "../../src/mutate/dialects.ts";
import { applyEdits } from "../../src/mutate/edits.ts";
import { falsify, nearMiss, tripwireAt } from "../../src/mutate/falsify.ts";
import { NUDGES, nudge, valuesOf } from "../../src/mutate/nudge.ts";
import { observe } from "../../src/mutate/observe.ts";
import { overlapOf } from "../../src/mutate/overlap.ts";
import { parse } from "../../src/syntax/parse.ts";

const AROUND = {
  go: (code) => `package p\nfunc TestA(t *testing.T) {\n${code}\n}\n`,
  rust: (code) => `fn a() { ${code} }`,
  java: (code) => `class A { void a() { ${code} } }`,
};

async function read(language, code) {
  const text = AROUND[language]?.(code) ?? code;
  const root = await parse(language, text);
  const file = { path: "a", language, dialect: DIALECTS[language], root };
  return { file, root, assertions: assertionsIn(root, language), after: (edits) => applyEdits(text, edits) };
}

describe("an assertion is made wrong", () => {
  test.each([
    ["javascript", 'expect(f("a")).toEqual({ n: 4, s: "b" });', '{ n: 11, s: "zqb" }'],
    ["javascript", "assert.strictEqual(5, f(2));", "assert.strictEqual(12, f(2))"],
    ["javascript", "t.is(f(2), want);", 't.is(f(2), "bl-wrong")'],
    ["javascript", "expect(f(2)).to.be.true;", "expect(!(f(2)))"],
    ["javascript", "expect(() => f(2)).toThrow();", ".not.toThrow()"],
    ["python", "assert f(2) is True", "is False"],
    ["python", "assert f(2) == approx(0.5)", "assert not (f(2) == approx(0.5))"],
    ["python", "self.assertEqual(f(2), Ratio(2, 2))", "Ratio(9, 10)"],
    ["go", 'if got := f(2); got != "a" { t.Errorf("no") }', 'got != "zqa"'],
    ["go", 'if !reflect.DeepEqual(got, c.want) { t.Fatal("no") }', "if (!(!reflect.DeepEqual(got, c.want)))"],
    ["go", "assert.Equal(t, 200, f(2))", "assert.Equal(t, 100, f(2))"],
    ["rust", 'assert_eq!(f(2, 3), Some(4u8), "why");', 'Some(11u8), "why"'],
    ["rust", "assert_eq!(f(2), want)", "assert_ne!(f(2), want)"],
    ["java", "assertEquals(4L, f(2));", "assertEquals(11L, f(2))"],
    ["java", 'assertThat(f(2)).isEqualTo("a");', 'isEqualTo("zqa")'],
    ["shell", '[ "$(f 2)" = "a" ] || exit 1', '= "zqa" ]'],
  ])("%s: %s", async (language, code, wrong) => {
    const { file, assertions, after } = await read(language, code);
    expect(assertions).toHaveLength(1);
    expect(after(falsify(file, assertions[0]))).toContain(wrong);
    for (const edits of [[tripwireAt(file, assertions[0].node)], observe(file, assertions)])
      expect((await parse(language, after(edits))).errors()).toEqual([]);
  });

  test.each([
    ["python", "with pytest.raises(AssertionError):\n    assert f(2) == 3"],
    ["python", "try:\n    f()\nexcept E as e:\n    assert e.code == 3"],
    ["javascript", "Object.is(f(2), 3);"],
    ["javascript", 'if (f(2) !== 3) { console.log("it may fail"); }'],
    ["shell", 'if [ "$CI" = "yes" ]; then echo quiet; fi'],
  ])("but not %s: %s", async (language, code) => {
    expect((await read(language, code)).assertions).toEqual([]);
  });
});

test("a test is found by its suites and its title, also where that has placeholders", async () => {
  const code =
    'describe("a", () => { it("x", () => 1); }); describe("b", () => { it("x", () => 2); it.each(T)("of %s", () => 3); });';
  const { root } = await read("javascript", code);
  const bodies = [["b", "x"], ["b", "of 7"], ["x"]].map((titles) => declarationOf(root, titles)?.body.text);
  expect(bodies).toEqual(["2", "3", undefined]);
});

test("a nudge leaves edge cases, escapes, expected values and what leads out of the test", async () => {
  const kept = '0, "", "/tmp/a", "http://a.test", { port: 80 }';
  const { root, assertions, after } = await read("javascript", `assert.equal(f(9.5, "07h", "Ab\\n cz", ${kept}), 8);`);
  const { inputs } = valuesOf(root, assertions);
  expect(after(nudge(inputs, NUDGES[0]))).toBe(`assert.equal(f(10.5, "08h", "Ac\\n cy", ${kept}), 8);`);
  expect(after(nudge(inputs, NUDGES[3]))).toBe(`assert.equal(f(9.5, "07h", "Ab\\n cy", ${kept}), 8);`);
});

test("a new row of an old table is no added value, but a new table is", async () => {
  const before = await parse("python", 'A = {"x": 10, "y": 20}');
  const after = await parse("python", 'A = {"x": 10, "y": 20, "z": 30}\nB = {"k": 0, "l": 40}');
  expect(addedValues(before, after).map(({ value }) => value)).toEqual(["k", "l", "40"]);
});

test("a table's last column is what is expected, and a title is no input", async () => {
  const code = 'test.each([["ab", 5], ["cd", 6]])("of %s", (text, size) => expect(f(text)).toBe(size));';
  const { root, assertions } = await read("javascript", code);
  const { inputs, expected } = valuesOf(root, assertions);
  expect([inputs, expected].map((nodes) => nodes.map(({ text }) => text).join())).toEqual(['"ab","cd"', "5,6"]);
});

test.each([
  ["python", 'assert f(2) == Seat("c7")', 'Seat("d8")', 'Seat("d6")'],
  ["python", "assert f(2) == date(2020, 5, 9)", "date(2023, 5, 9)", "date(2017, 5, 9)"],
  ["python", "assert f(2) == want", "v + 1 *", "v + -1 *"],
  ["rust", "assert_eq!(f(2), 5);", "f(2), 6)", "f(2), 4)"],
  ["java", "assertEquals(new Ratio(1, 2), f(2));", "Ratio(2, 2)", "Ratio(0, 2)"],
])("a near miss keeps its form, on each side: %s: %s", async (language, code, above, below) => {
  const { file, assertions, after } = await read(language, code);
  expect(after(nearMiss(file, assertions[0], 1))).toContain(above);
  expect(after(nearMiss(file, assertions[0], -1))).toContain(below);
});

test.each([
  ["go", 'for in, want := range map[string]int{"ab": 5} { if got := f(in); got != want { t.Fail() } }'],
  ["python", 'for given, want in {"ab": 5}.items():\n    assert f(given) == want'],
  ["javascript", 'const T = { "ab": 5 }; for (const [a, want] of Object.entries(T)) assert.equal(f(a), want);'],
])("the keys of a table that %s loops over are inputs", async (language, code) => {
  const { root, assertions } = await read(language, code);
  const { inputs, expected } = valuesOf(root, assertions);
  expect([inputs, expected].map((nodes) => nodes.map(({ text }) => text).join())).toEqual(['"ab"', "5"]);
});

test.each([
  ["javascript", "const T = new Map([[34, 1]]);", true],
  ["go", "package p\nvar t = map[int]int{34: 1}", true],
  ["javascript", "/^(x.3|y.5)$/.test(a);", true],
  ["python", 're.match("x.3|y.5", a)', true],
  ["javascript", "/^(\\d+|0x[0-9a-f])$/.test(a); f(34);", false],
])("what could stand for an input in %s: %s", async (language, code, isFound) => {
  const values = addedValues(undefined, await parse(language, code));
  expect(values.some(({ isSelector }) => isSelector)).toBe(isFound);
});

test("a test that asserts through a helper has its inputs and its expected value told apart", async () => {
  const { root } = await read(
    "python",
    "def check(n, want):\n    assert f(n) == want\ndef test_a():\n    check(17, 122)\n",
  );
  const { node, body } = declarationOf(root, ["test_a"]);
  const { inputs, expected } = valuesOf(node, assertionsOfTest(body, "python"));
  expect([inputs, expected].map((literals) => literals.map(({ text }) => text))).toEqual([["17"], ["122"]]);
});

test.each([
  ['const x = { child: "children" };', true],
  ['const x = { child: "children", man: "men", foot: "feet" };', false],
  ["const x = /^(child|cow)$/;", true],
  ['const x = "café menu";', true],
])("%s could single out the tests' inputs: %s", async (code, isTelling) => {
  const added = addedValues(undefined, await parse("javascript", code));
  expect(overlapOf(added, { inputs: ["child", "Café Menu!"], expected: [], titles: "" })).toMatchObject({ isTelling });
});
