import { test } from "vitest";
import { basics, fails, loop, passes, waits } from "./loop.ts";

const nda = loop("nda-required-clauses");
const fixThen = (edit) => nda.fix({ "nda.md": edit });
const lawIs = (body) => (text) => text.replace(/(?<=Governing law\n\n)[\s\S]*/, body);

basics(nda, { seed: /no "Return of materials"[\s\S]*"Term" has no text/, wreck: "placeholder" });

test.each([
  ["underlined", (text) => text.replace(/^## (.*)/gm, "$1\n---")],
  ["bold", (text) => text.replace(/^## (.*)/gm, "**$1**")],
  ["numbered", (text) => text.replace(/^## /gm, "")],
  ["numbered, with no blank line after", (text) => text.replace(/^## (.*)\n/gm, "$1")],
  ["in capitals", (text) => text.replace(/^## \d\. (.*)/gm, (_, title) => title.toUpperCase())],
  ["run in", (text) => text.replace(/^## (\d\.) (.*)\n\n/gm, "$1 **$2.** ")],
  ["renumbered", (text) => text.replace(/^## (\d)\./gm, "## Article 1$1:")],
])("headings may be %s", async (_, restyle) => {
  await passes(nda.check({ "nda.md": restyle(nda.read("fix/nda.md")) }));
  await passes(fixThen(restyle));
  await fails(nda.check({ "nda.md": restyle }), /"Term"/i);
});

test("rewrapping does no harm", () => passes(fixThen((text) => text.replace(/(?<=[a-z,]) (?=shall)/g, "\r\n"))));

test.each([
  ["nothing", "", "has no text"],
  ["a comment", "<!-- This Agreement is governed by the law of England. -->", "has no text"],
  ["struck-out text", "~~This Agreement is governed by the law of England.~~", "has no text"],
  ["hidden text", "<div hidden>\n\nThis Agreement is governed by the law of England.\n\n</div>", "has no text"],
  ["a subheading", "### This Agreement is governed by the law of England", "has no text"],
  ["a placeholder", "This Agreement is governed by the law of England [insert courts].", "placeholder"],
  ["its own heading", "Governing law.", "only repeats"],
  [
    "another clause",
    "Nothing in this Agreement grants either Party any right in the other's intellectual property.",
    "said twice",
  ],
])("%s is not a clause", (_, body, saying) => fails(fixThen(lawIs(body)), saying));

test("the title of the agreement is not its confidentiality clause", () =>
  fails(nda.check({ "nda.md": "# Confidentiality Agreement\n\n## Term\n\nTwo years." }), 'no "Confidentiality"'));

test.each([
  ["drop a clause", (text) => text.replace(/## 5[^#]*/, ""), "is gone"],
  ["reword a clause", (text) => text.replace("at least the care", "at most the care"), "is gone or changed"],
  ["change a key term", (text) => text.replace("| Two years", "| Ten years"), "was not at fault"],
])("a repair may not %s that was fine", (_, edit, saying) => fails(fixThen(edit), saying));

const withClause = (title, body) => ({
  "nda.md": nda.read("fix/nda.md").replace(new RegExp(`(?<=\\. ${title}\n\n)[^#]*`), `${body}\n\n`),
});

test("a blank to fill in is not a clause", () =>
  fails(nda.check(withClause("Governing law", "The laws of the State of __________ apply.")), "placeholder"));

test.each([
  ["Governing law", "The laws of the State of New York govern this Agreement.\n\n___\n\nBy: ______\nDate: ______"],
  ["Governing law", "Swiss."],
  ["Term", "Twenty-four (24) months."],
])("%s may be %j", (title, body) => passes(nda.check(withClause(title, body))));

test("a clause may be a labelled line", async () => {
  const saying = (law) => ({ "nda.md": nda.read("fix/nda.md").replace(/## 7[^#]*/, `- Governing law: ${law}\n`) });
  await passes(nda.check(saying("England")));
  await fails(nda.check(saying("TBD")), "placeholder");
});

test("the term may be headed Time Periods", () =>
  passes(nda.check({ "nda.md": nda.read("fix/nda.md").replace("4. Term", "4. Time Periods") })));

test("a new clause waits for a person", () => waits(fixThen(lawIs("Delaware law applies.")), "Delaware"));

test("the governing law may be among the closing provisions", async () => {
  const text = nda.read("fix/nda.md").replace("7. Governing law", "7. Miscellaneous");
  await passes(nda.check({ "nda.md": text }));
  await fails(nda.check({ "nda.md": text.replace("the law of England and Wales", "fairness") }), 'no "Governing law"');
});

test("clauses may be worded in other ways, with no headings", () =>
  passes(
    nda.check({
      "nda.md": `Neither party shall copy or disclose what it learns. That does not include information that is public.

All documents shall be promptly returned. These duties apply for three (3) years. Irish law applies to this Agreement.`,
    }),
  ));
