import { expect, test } from "vitest";
import { hollowness } from "../src/index.ts";
import { evaluate } from "./rule.ts";

const PRICE = '[(await file.data()).get("item").get("unit price")].map((price) => [price.line, price.decimal()])[0]';

test.each([
  ["a.json", '// note\n{ "item": {\n"unitPrice": 0.12345678901234567891, } }'],
  ["a.yaml", "---\nItem:\n  unit_price: 0.12345678901234567891 # note"],
  ["a.yaml", "x: &x\n\n  unit-price: 0.12345678901234567891\nitem: { <<: *x }"],
])("%s gives exact numbers with their lines", async (name, text) => {
  expect(await evaluate(name, text, PRICE)).toEqual([3, "0.12345678901234567891"]);
});

const laughs = Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`).join("\n");

test.each(
  [
    ["a.json", "data", '{\n"a": 1,\n"a": 2}', 'a.json:3 "a" is given twice'],
    ["a.json", "data", '{\n"a": oops}', "a.json:2 This is not valid JSON"],
    ["a.json", "data", '{"a": [1', "not valid JSON"],
    ["a.json", "data", "{}", "no data"],
    ["a.json", "data", "// only this", "not valid JSON"],
    ["a.json", "data", "[".repeat(50_000), "nested too deeply"],
    ["a.yaml", "data", "a: 1\na: 2", "a.yaml:2 This is not valid YAML: the key a is given twice"],
    ["a.yaml", "data", "# a: 1", "no data"],
    ["a.yaml", "data", "TBD", "one plain value"],
    ["a.yaml", "data", `a0: &a0 x\n${laughs}`, "its aliases stand for more than"],
    ["a.xml", "xml", "<a>\n<b></a>", "a.xml:2 This is not well-formed XML"],
    ["a.xml", "xml", '<!DOCTYPE a [<!ENTITY e "x">]><a>&e;</a>', "not well-formed"],
    ["a.html", "html", "<!-- <p>a</p> -->", "no HTML elements"],
    ["a.md", "markdown", "# A\n\n## B\n", "no text outside headings"],
    ["a.ts", "script", "let a = 1;\nlet = ;", "a.ts:2 This code does not parse"],
    ["a.txt", "lines", Buffer.alloc(33 * 2 ** 20, "a"), "over the limit of 32 MB"],
  ].map(([name, reader, text, message]) => ({ name, reader, text, message })),
)("$name is refused: $message", async ({ name, reader, text, message }) => {
  expect(await evaluate(name, text, `(await file.${reader}(), 1)`)).toContain(message);
});

test("XML and HTML give elements with their lines", async () => {
  const xml = '<x:a xmlns:x="u">\n<b n="1"><c><![CDATA[2]]></c></b>\n<b n="3"/></x:a>';
  const read = '(await file.xml()).find("b").map((b) => [b.line, b.attribute("n").text, b.field("c").text])';
  expect(await evaluate("a.xml", xml, read)).toEqual([
    [2, "1", "2"],
    [3, "3", ""],
  ]);
  const html = '(await file.html()).find("input").map((input) => [input.line, input.parent.text])';
  expect(await evaluate("a.html", "<p>\n<LABEL>Your <b>name</b><INPUT></label>", html)).toEqual([[2, "Your name"]]);
});

test("lines are joined and lose their comments", async () => {
  const read =
    "(await file.lines({ comment: /^\\s*#.*/, continued: /\\\\$/ })).lines.map((each) => [each.line, each.text])";
  expect(await evaluate("a", "# x\nRUN a \\\n # y\n  b\n\nUSER c", read)).toEqual([
    [2, "RUN a b"],
    [6, "USER c"],
  ]);
});

test("a comment may span lines", async () => {
  const read = "(await file.lines({ blockComment: /<#[^]*?#>/g })).lines.map((each) => [each.line, each.text])";
  expect(await evaluate("a", "<# a\nb #> c", read)).toEqual([[2, "c"]]);
});

test("Markdown gives front matter, links, images and tables, but nothing from code or comments", async () => {
  const text = `---\ntitle: Post\n---\nSee\n[one][r] and ![](b.png) <img src="c.png" alt="C">. \`[no](x)\` <!-- [no](y) -->

| Task | Owner |\n|---|---|\n| Ship | Web team |\n\n[r]: <a b.md>`;
  const read = `await file.markdown().then((post) => [post.frontmatter.get("title").text,
    [...post.links, ...post.images].map(({ text, target }) => [target.line, text.text, target.text]),
    post.rows({ owner: [] }).map(({ owner }) => [owner.line, owner.text])])`;
  const references = [
    [5, "one", "a b.md"],
    [5, "", "b.png"],
    [5, "C", "c.png"],
  ];
  expect(await evaluate("a.md", text, read)).toEqual(["Post", references, [[9, "Web team"]]]);
});

test("sentences keep their abbreviations and citation marks", async () => {
  const sentences = ["See Art. 28, e.g. Part 2.", 'It says "stop." [S1]', "Is 1.5 enough?"];
  expect(await evaluate("a.md", sentences.join("\n"), "(await file.markdown()).blocks[0].sentences")).toEqual(
    sentences,
  );
});

test.each(["", " ", "TBD", "n/a", "N.A.", "-", "???", "xxx", "todo", "[insert owner]", "Lorem ipsum dolor"])(
  "%j has no substance",
  (text) => expect(hollowness(text)).toBeDefined(),
);

test.each([
  "NA",
  "X",
  "0",
  "1111",
  "Platform team",
  "A todo list for the shop",
  "None of the data is sold.",
  "支払条件",
])("%j has substance", (text) => expect(hollowness(text)).toBeUndefined());
