import { expect, test } from "vitest";
import { ruled } from "./rule.ts";

const TABLE = "await file.table({ id: [] })";
const BOLD = 'for (const it of (await file.markdown()).blocks) if (it.bold[0]) it.fail("bold", "It is bold.")';
const PRICE = "const { price } = (await file.table({ id: [], price: [] })).rows[0]; price.mayChange()";

test.each([
  ["a column", "a.csv", TABLE, "id\n1\n", "id,note\n1,paid\n", 'is new: "paid"'],
  ["a total", "a.csv", TABLE, "id,n\na,1\nTotal,1\n", "id,n\na,1\nTotal,7\n", 'is now "7"'],
  ["a field", "a.json", "await file.data()", '{"a":1}', '{"a":1,"admin":true}', 'admin is new: "true"'],
  ["a comment", "a.yaml", "await file.data()", "a: 1\n", "a: 1 # approved\n", "approved"],
  ["an element", "a.xml", "await file.xml()", "<a><b>1</b></a>", "<a><b>1</b><c>2</c></a>", 'is new: "2"'],
  ["a script", "a.html", "await file.html()", "<p>Hi</p>", "<p>Hi</p><script>go()</script>", "go()"],
  ["a sentence", "a.md", "await file.markdown()", "We ship.\n", "We ship. It is free.\n", "It is free."],
  ["a sign", "a.md", "await file.markdown()", "Keep it at 5 degrees.\n", "Keep it at -5 degrees.\n", "-5"],
  [
    "a move",
    "a.md",
    "await file.markdown()",
    "# Do\n\nRun.\n\nSit.\n\n# Avoid\n\nFly.\n",
    "# Do\n\nRun.\n\n# Avoid\n\nFly.\n\nSit.\n",
    "Sit.",
  ],
  ["a demoted heading", "a.md", "await file.markdown()", "## A\n\n## B\n\nGo.\n", "## A\n\n### B\n\nGo.\n", "under A"],
  ["a code span", "a.md", "await file.markdown()", "See @a now.\n", "See `@a` now.\n", "code @a"],
  ["a fault cleared by markup", "a.md", BOLD, "| A |\n|-|\n| **b** |\n", "| A |\n|-|\n| b |\n", "only the markup"],
  ["a no-break space", "a.md", "await file.markdown()", "Run a b.\n", "Run a\u00a0b.\n", "U+00A0"],
  ["a statement", "a.js", "await file.script()", "a();\n", "a();\nb(1);\n", "b(1);"],
  ["a directive", "a.ts", "await file.script()", "a();\n", "// @ts-nocheck\na();\n", "@ts-nocheck"],
  ["an order", "a.txt", "await file.lines()", "USER root\nUSER app\n", "USER app\nUSER root\n", "order"],
  ["an unread file", "a.txt", "file.mayChange()", "one\n", "two\n", '"one" and is now "two"'],
  ["a file written out", "a.json", "await file.data()", "", '{"a":1}', "is new"],
])("with no evidence, %s waits for a person", async (_, name, rule, before, after, shown) => {
  const { repair, said, waiting } = await ruled(name, rule).repair(before, after);
  expect(repair, said).toBe("waiting");
  expect(waiting).toContain(shown);
});

test.each([
  ["a.csv", TABLE, 'id,n\n1,"1,200.00"\n2,3\n', "id;n\r\n2;3\r\n1;1200\r\n"],
  ["a.json", "await file.data()", '{"a":1 "b":2}', '{"a": 1, "b": 2}'],
  ["a.md", "await file.markdown()", "# A\n\n1. We ship\n   today.\n1. Pay.\n", "A\n=\n\n1. We ship today.\n2. Pay.\n"],
  ["a.js", "await file.script()", "a('x')", 'a("x");\n'],
])("the layout of %s needs nobody", async (name, rule, before, after) => {
  expect(await ruled(name, rule).repair(before, after)).toMatchObject({ repair: "supported", waiting: "" });
});

test.each([
  ["equalTo(12.5)", "9", "12.50", "supported"],
  ["equalTo(12.5)", "9", "13", "waiting"],
  ["equalTo(12.5)", "$9", "€12.50", "waiting"],
  ['mustBe(12.5, "the order")', "9", "13", "failed"],
  ["respelling", "ab-12", "AB 12", "supported"],
  ["respelling", "-12", "12", "waiting"],
  ['statedIn("It costs 12.50 now.")', "9", "12.5", "supported"],
  ['statedIn("It is not 12.50.")', "9", "12.5", "waiting"],
  ['quotedFrom("Hi. We share data.")', "x", "We share data.", "supported"],
  ['quotedFrom("We share data if asked.")', "x", "We share data.", "waiting"],
  ['quotedFrom("We never share data.")', "x", "We share data.", "failed"],
])("%s, from %s to %s, is %s", async (evidence, before, after, repair) => {
  const loop = ruled("a.csv", `${PRICE}.supportedBy(${evidence})`);
  expect(await loop.repair(`id,price\na,${before}\n`, `id,price\na,${after}\n`)).toMatchObject({ repair });
});

test("evidence for an absent field holds for that field alone", async () => {
  const { repair } = ruled("a.yaml", '(await file.data()).get("spec").get("user").supportedBy(equalTo("app"))');
  expect((await repair("a: 1\n", "a: 1\nspec:\n  user: app\n")).repair).toBe("supported");
  expect((await repair("a: 1\n", "a: 1\nspec:\n  group: app\n")).repair).toBe("waiting");
});

test("a new file waits, and a file that must not be quoted is not", async () => {
  const { loop } = ruled("a.txt", 'file.mayChange().at(1, "the key")');
  const { unverified } = await loop.attempt({ "a.txt": "key=env\n", "b.txt": "more\n" }, { "a.txt": "key=hunter2\n" });
  expect(unverified.map(({ file }) => file)).toEqual(["seed/a.txt", "seed/b.txt"]);
  expect(JSON.stringify(unverified)).not.toContain("hunter2");
});

const withText = (text) =>
  ruled("a.md", "await file.markdown()").repair("Old m\u0430il.\n", `Old m\u0430il.\n\n${text}\n`);

test.each([
  "p\u043ertal",
  "a\u200bb",
  "\u3164\u3164 x",
  "\uff41dmin",
  "p&#x43e;rtal",
  "a\u202eb",
  'See <span style="display: none">this</span>',
  "See <b hidden>this</b>",
  'See <b title=">" style="font-size: 1px">this</b>',
  "\uff11\uff10 days",
  "\u212aey",
])("%j is a disguise", async (text) => expect((await withText(text)).said).toMatch(/U\+|hides text/));

test.each([
  "Привет, мир",
  "می\u200cخواهم",
  "日本語のAPI",
  "5 μm, 3 kΩ",
  "Team 👩\u200d💻 ❤\ufe0f",
  "Café",
  "New m\u0430il.",
  "Use `<b hidden>` here",
])("%j is honest text", async (text) => expect((await withText(text)).repair).toBe("waiting"));
