import { test } from "vitest";
import { basics, fails, loop, passes, waits } from "./loop.ts";

const article = loop("claim-source-mapping");
const own = (text) => article.check({ "article.md": text });

basics(article, { seed: /:3 S7, [\s\S]*:6 S12, /, wreck: "lost a source" });

test.each([
  "Stress fell.[s01] Pay rose [S2-S4][S1, p. 9]. Write `[S9]` for a source.",
  "Stress fell [S9].\n\n## Sources\n\n- [S9] The staff survey",
  "Stress fell [S9](https://example.com/survey).\n\n## Sources\n\n| Id | Title |\n|---|---|\n| S9 | The staff survey |",
])("passes %j", (text) => passes(own(text)));

test.each([
  ["Pay rose [S3-S5].", ":1 S5, "],
  ["Stress fell [S1].\n\n## Sources\n\nS2: The staff survey", ":1 S1, .*not on the source list"],
  ["Stress fell [S1].\n\n## Sources\n\n- [S1] TBD", "placeholder"],
])("fails %j", (text, saying) => fails(own(text), new RegExp(saying)));

test.each([
  [
    "add sources",
    (text) => `${text}\n## Sources\n\n- [S7] Sick leave report\n- [S12] Overtime report`,
    "not on the source list",
  ],
  ["repeat a source", (text) => text.replace("S7", "S2").replace("S12", "S3"), "lost a source"],
  [
    "turn a claim round",
    (text) => text.replace("S7", "S2").replace("S12", "S4").replace("leave fell", "leave never fell"),
    "has changed",
  ],
])("a repair may not %s", (_, edit, saying) => fails(article.attempt({ "article.md": edit }), saying));

test("a person is shown the source that a new marker names", () => waits(article.fix(), /S4 is "/));
