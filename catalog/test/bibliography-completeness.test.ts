import { test } from "vitest";
import { basics, fails, loop, passes, supports, waits } from "./loop.ts";

const paper = loop("bibliography-completeness");
const own = (text) => paper.check({ "paper.md": text });

basics(paper, {
  seed: /:8 @sandve2031 .*Is it @sandve2013[\s\S]*:13 @gebru2021/,
  wreck: "has no title",
});

test.each([
  "See [also @sandve2013, pp. 1-2; -@{wilkinson2016}] and @sandve2013. Mail a@example.com on `@code`, \\@team, @fig-one.",
  "It holds [@memo:1].\n\n## References\n\n- [@memo:1] Example Lab, internal memo on sensors, 2025.",
  "---\nreferences:\n- {id: memo, title: Sensor memo, issued: {year: 2025}}\n---\nIt holds [@memo].",
])("passes %j", (text) => passes(own(text)));

test.each([
  ["It holds [@Sandve2013].", ":1 .*Is it @sandve2013"],
  ["It holds [@sandve2013].\n\n## References\n\n- memo: Example Lab, internal memo, 2025.", ":1 .*no entry"],
  ["It holds [@memo].\n\n## References\n\n- [@memo] TODO", ":5 .*placeholder"],
])("fails %j", (text, saying) => fails(own(text), new RegExp(saying)));

test("the references may be CSL JSON", () =>
  passes(
    paper.check(
      { "paper.md": "It holds [@a].", "references.bib": '[{"id":"a","title":"Memo","URL":"https://example.com"}]' },
      { references: "a.json" },
    ),
  ));

const fixThen = (from, to) => paper.fix({ "references.bib": (text) => text.replace(from, to) });

test("a repair may not change another entry", () => fails(fixThen("{2016}", "{2017}"), "not at fault"));

test("a new entry waits for a person", () => waits(fixThen("Datasheets for Datasets", "Advances"), "Advances"));

test("a mistyped key needs no person, but another work does", async () => {
  const repair = (key) =>
    paper.attempt({ "paper.md": `It holds [@${key}].` }, { "paper.md": "It holds [@sandev2013]." });
  await supports(repair("sandve2013"));
  await waits(repair("wilkinson2016"), "wilkinson2016");
});

test("the required fields are a setting", () =>
  fails(loop("bibliography-completeness", { required_fields: "title,isbn" }).fix(), "has no isbn"));
