import { expect, test } from "vitest";
import { datesIn, topicsShared } from "../src/index.ts";
import { evaluate, FINE, ruled } from "./rule.ts";

test("a block's prose leaves out its code", async () => {
  const text = "Use `@one` or\n@two.\n\n| a |\n|---|\n| `x` y |\n\n```\nz\n```";
  const prose = "(await file.markdown()).blocks.map((block) => block.prose)";
  expect(await evaluate("a.md", text, prose)).toEqual(["Use or @two.", "y", ""]);
});

test.each([
  ["a paragraph", "The old price of the blue widget is long gone by now."],
  ["a table row", "| a | b |\n|---|---|\n| The old price of the blue widget | is long gone by now |"],
])("in %s, mayReplace frees one phrase and holds the rest", async (_, text) => {
  const { change } = ruled("a.md", 'for (const block of (await file.markdown()).blocks) block.mayReplace("old price")');
  expect(await change(text, text.replace("old price", "new list cost"))).toBe(FINE);
  expect(await change(text, text.replace("blue ", ""))).toMatch("lost words that were not at fault");
});

test("dates without a year are found on request", () => {
  const text = "By 3 March, Jan 5th or 3/15; not 31 April, 5 Things or 30 February 2026; but 2 May 2026.";
  expect(datesIn(text, { yearless: true })).toEqual(["2 May 2026", "3 March", "Jan 5th", "3/15"]);
});

test("topics are shared across word endings, and common words are none", () => {
  expect(topicsShared("They retry the exports", "It retries what they exported")).toBe(2);
});

test.each([
  ["2026-07-01 09:00", "Europe/London", "2026-07-01T08:00"],
  ["2026-01-01 09:00", "America/New_York", "2026-01-01T14:00"],
  ["2026-01-01 09:00", "UTC+05:30", "2026-01-01T03:30"],
  ["2026-07-01 09:00Z", "Europe/London", "2026-07-01T09:00"],
  ["2026-03-29 01:30", "Europe/London", "does not occur"],
  ["2026-10-25 01:30", "Europe/London", "occurs twice"],
  ["2026-07-01 09:00", "BST", "is not a time zone"],
  ["2026-07-01 09:00", "Europe/Nowhere", "is not a time zone"],
])("%s in %s", async (at, zone, expected) => {
  const read = 'await file.data().then((data) => new Date(data.get("at").instant({ zone: data.get("zone") })))';
  expect(await evaluate("a.json", JSON.stringify({ at, zone }), read)).toMatch(expected);
});

const entries =
  "(await file.data()).items.map(({ line, fields }) => [line, ...[...fields.values()].map((f) => f.text)])";

test("BibTeX has macros, nested braces, quotes and comments", async () => {
  const text = `@string{j = "Journal"}\n% @book{off, title={x}}\n@comment{@book{off2,}}
@Article{a:1, Title = {The {DNA} of "it"},\n journal = j # " B", year = 2020,}\n@misc(b, note = "x {"} y")`;
  expect(await evaluate("a.bib", text, entries)).toEqual([
    [4, 'The DNA of "it"', "Journal B", "2020", "article", "a:1"],
    [6, 'x " y', "misc", "b"],
  ]);
});

test.each([
  ["@book{a,\n title = {x}\n year = 1}", ":3 This is not valid BibTeX: a comma"],
  ["# @book{a,\n title = {x}}", ":1 This is not valid BibTeX: an entry cannot be commented out"],
  ["@book{a,\n title = {x {y", ":2 This is not valid BibTeX: the closing } is missing"],
])("broken BibTeX is refused with its line", async (text, said) => {
  expect(await evaluate("a.bib", text, entries)).toMatch(said);
});

test("in MDX, what is indented between tags is Markdown", async () => {
  const text = "Our shop.\n\n<div>\n  <div>\n    ![The till](till.png)\n  </div>\n</div>\n";
  const alts = (name) => evaluate(name, text, "(await file.markdown()).images.map(({ text }) => text.text)");
  expect([await alts("a.mdx"), await alts("a.md")]).toEqual([["The till"], []]);
});
