import { test } from "vitest";
import { basics, fails, loop, passes, waits } from "./loop.ts";

const page = loop("seo-meta-limits");
const own = (text, name = "a.html") => page.check({ "page.html": text }, { page: name });
const html = (title, more = "") => `<title>${title}</title><meta name=Description content="Bike repairs">${more}<p>Hi`;
const fixThen = (from, to) => page.fix({ "page.html": (text) => text.replace(from, to) });
const LONG = "Prices and opening hours for all same-day bicycle repairs";

basics(page, { seed: /:5 .*87 characters[\s\S]*:6 .*empty/, wreck: "63 characters" });

test("characters are counted as a reader sees them", async () => {
  await passes(own(html(`\n  ${LONG}&amp;👩‍🔧!\n`, "<svg><title>Logo</title></svg>")));
  await fails(own(html(`${LONG}&amp;👩‍🔧!!`)), "61 characters");
});

test("front matter and data files are read, with the fields for search first", async () => {
  await passes(own(`---\ntitle: ${LONG} more\nseo_title: Repairs\ndescription: Same-day service\n---\nText.`, "a.md"));
  await fails(
    own(
      `{"title": "Repairs",\n"description": "${LONG} ${LONG}, with puncture mends, brake tuning or a full service"}`,
      "a.json",
    ),
    /:2 .*limit of 160/,
  );
});

test("a second description fails, and may be deleted", async () => {
  const twice = html("Prices", '<meta name="description" content="Other words">');
  await fails(own(twice), "second description");
  await passes(page.attempt({ "page.html": html("Prices") }, { "page.html": twice }));
});

test.each([
  ["comment the title out", /<title>.*/, "<!-- $& -->", "no title"],
  ["drop the description", /<meta name.*/, "", "no description"],
  ["drop content", /<li>Full.*/, "", "is gone"],
])("a repair may not %s", (_, from, to, saying) => fails(fixThen(from, to), saying));

test("a new title waits for a person", () => waits(fixThen(/(?<=<title>)[^<]*/, "Bike"), '"Bike"'));

test("the limits are settings", () => fails(loop("seo-meta-limits", { max_title: "10" }).fix(), "limit of 10"));

test("front matter above the page does not hide its head", () =>
  passes(own(`---\nlayout: none\n---\n<!doctype html><head>${html("Prices")}`)));
