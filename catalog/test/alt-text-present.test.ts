import { test } from "vitest";
import { basics, fails, loop, passes, waits } from "./loop.ts";

const post = loop("alt-text-present");
const own = (text) => post.check({ "post.md": `Our release notes.\n\n${text}\n` });
const fixThen = (from, to) => post.fix({ "post.md": (text) => text.replace(from, to) });

basics(post, {
  seed: /:7 .*empty[\s\S]*:11 .*any picture[\s\S]*:15 .*empty/,
  wreck: /is gone[\s\S]*file name/,
});

test.each([
  "[![npm](b.svg)](x.md)",
  "![売上の推移](a.png)",
  "![Sales by month](a.png) `![](b.png)` <!-- ![](c.png) -->",
])("passes %j", (text) => passes(own(text)));

test.each([
  "![ ](a.png)",
  "![&nbsp;](a.png)",
  "![alt text](a.png)",
  "![IMG_2041](a.png)",
  "![Screenshot 2026-03-02 at 10.15 AM](a.png)",
  '![](a.png "A title is not alt text")',
  "![][a]\n\n[a]: a.png",
  'Look: <img src="a.png">',
])("fails %j", (text) => fails(own(text), ':3 The alt text of "a.png"'));

test.each([
  ["make an image a link", "![Build", "[Build", "is gone"],
  ["swap an image", "cache-flow.svg", "other.svg", "Put it back"],
])("a repair may not %s", (_, from, to, saying) => fails(fixThen(from, to), saying));

test("new alt text waits for a person", () => waits(fixThen(/Build time falls[^\]]*/, "A cat"), "A cat"));

test("only the author can mark an image as decoration", async () => {
  const having = (alt) => ({ "post.md": `Look: <img src="a.png"${alt}>\n` });
  await passes(post.check(having(' alt=""')));
  await fails(post.attempt(having(' alt=""'), having("")), "is empty");
  await fails(loop("alt-text-present", { allow_decorative: "false" }).check(having(' alt=""')), "is empty");
});
