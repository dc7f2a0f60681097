import { test } from "vitest";
import { basics, fails, loop, passes, waits } from "./loop.ts";

const post = loop("reading-level-gate");
const words = (count) => `Start ${Array.from({ length: count - 1 }, (_, at) => `w${at}`).join(" ")}.`;
const own = (text) => post.check({ "post.md": text });
const fixThen = (from, to) => post.fix({ "post.md": (text) => text.replace(from, to) });

basics(post, { seed: /:5 .*has 45 words/, wreck: "has 45 words" });

test("the limit is a mean of 25", async () => {
  await passes(own(`${words(30)} ${words(20)}`));
  await fails(own(`${words(30)} ${words(21)}`), "the mean is 25.5");
});

test("headings, code and abbreviations do not bring the mean down", () =>
  fails(own(`# Hi\n\n**Hello**\n\n\`\`\`\nx\n\`\`\`\n\n${words(26).replace("w9", "e.g. Paris")}`), ":9 "));

test("rewrapping does no harm", () => passes(fixThen(/(?<=[a-z,])\n/g, " ")));

test.each([
  ["change a number", "24 April", "28 April", "lost 24"],
  ["reword a short sentence", "how invoices work", "invoices", "Put it back"],
])("a repair may not %s", (_, from, to, saying) => fails(fixThen(from, to), saying));

test.each([
  ["drop a negation", "will not include", "will include", "will include"],
  ["chop a sentence", "update the standing", "update the. Standing", "update the."],
])("a person sees a repair that would %s", (_, from, to, showing) => waits(fixThen(from, to), showing));

test("the limit is a setting", () => passes(loop("reading-level-gate", { max_mean_words: "40" }).check()));
