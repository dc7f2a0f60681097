import { expect, test } from "vitest";
import { basics, fails, loop, passes, supports, waits } from "./loop.ts";

const docs = loop("broken-internal-links");
const own = (link) =>
  docs.check({
    "docs/index.md": `# Home\n\n${link}\n`,
    "docs/guides/install.md": '# Set-up & use\n\nText. <a id="old"></a>\n\n## Café\n\n## Café\n\n## Long {#short}',
    "docs/guides/carriers.md": "# Only a heading",
    "docs/a b.png": "x",
  });
const linkIs = (target) => docs.fix({ "docs/index.md": (text) => text.replace("guides/install.md", target) });

basics(docs, {
  seed: /Commands.md[\s\S]*names no heading[\s\S]*index.md:5 .*guides\/install.md/,
  wreck: /is gone[\s\S]*target was added/,
});

test("the ways that people write targets all lead somewhere", () => {
  const pages = ["#set-up--use", "#old", "#caf%C3%A9-1", "#short", "?plain=1"].map((end) => `guides/install.md${end}`);
  const others = [
    "/guides/",
    "./guides/install",
    "guides/install.html",
    "a%20b.png",
    "<a b.png>",
    "#home",
    "mailto:a@example.com",
  ];
  return passes(own([...pages, ...others, "guides/carriers.md#only-a-heading"].map((to) => `[x](${to})`).join(" ")));
});

test.each([
  ["![x](gone.png)", "no file"],
  ['<a href="gone.md">x</a>', "no file"],
  ["[x][y]\n\n[y]: gone.md", "no file"],
  ["[x](#gone)", "no heading"],
  ["[x](../guides/install.md)", "out of the folder"],
  ["[x]()", "is empty"],
])("fails %j", (link, saying) => fails(own(link), new RegExp(`index.md:3 .*${saying}`)));

test.each([
  ["#", "The one file of that name"],
  ["https://example.com/install.md", "Put the others back"],
  ["reference/commands.md", "The one file of that name"],
])("a repair may not send a link to %s", (target, saying) => fails(linkIs(target), saying));

test("a moved page and a respelt heading need no person, but another heading or none does", async () => {
  const linking = (target) => ({ "docs/a.md": `[x](${target})\n`, "docs/b/c.md": "# Set up\n\nText.\n\n# Use\n" });
  const pages = ["docs/index.md", "docs/guides/install.md", "docs/guides/carriers.md"];
  const sound = Object.fromEntries(pages.map((page) => [page, docs.read(`fix/${page}`)]));
  const repair = (to) => docs.attempt(linking(to), { ...sound, ...linking("c.md#setup") });
  await supports(repair("b/c.md#set-up"));
  await waits(repair("b/c.html#set-up"), "c.html");
  await waits(repair("b/c.md#use"), "#use");
  await waits(repair("b/c.md"), "b/c.md");
});

test("a link that leaves the folder is skipped, unless the settings say otherwise", async () => {
  const page = { "docs/more.md": "[x](../README.md)" };
  expect((await docs.check(page)).said).not.toContain("more.md");
  await fails(loop("broken-internal-links", { outside_links: "fail" }).check(page), "more.md:1");
});

test("a repair may not delete a page", () => fails(docs.fix({ "docs/index.md": null }), "is gone"));

test("a site's routes, HTML headings and held-back files are not broken", async () => {
  const linking = (link) =>
    docs.check({
      "docs/index.md": "Home",
      "docs/guides/install.md": `<div>\n<h2>First <b>run</b></h2>\n</div>\n\n[a](#first-run) ${link}`,
      "docs/guides/carriers.md": "Carriers",
    });
  expect((await linking("[b](/carriers) [c](../.env.example) [d](@ref)")).said).not.toContain("install.md:");
  await fails(linking("[b](/carriers.md)"), "install.md:5");
});
