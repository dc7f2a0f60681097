import { checked, checkUnique, defineChecker, type Form, forms } from "@bounded-loops/kit";

const NAMES = {
  title: [],
  date: ["pubDate", "publishDate", "pubDatetime", "publishedAt", "date published"],
  lastmod: ["last_modified_at", "updatedDate"],
  slug: [],
  tags: [],
  draft: [],
};

/** A slug may be a path, and in any script. */
const slug: Form = {
  ...forms.slug(),
  accepts: (text) => /^\/?(?:[\p{Ll}\p{Lo}\p{M}\d]+(?:[-/.](?!$)|\/?$))*$/u.test(text) && forms.text().accepts(text),
};

export default defineChecker(async ({ input, settings }) => {
  const file = input("post");
  // Jekyll and others take a post's date from a file name such as 2026-03-17-pinning.md.
  const isDated = /(?:^|\/)\d{4}-\d\d-\d\d-[^/]+$/.test(file.name);
  const required = settings.list("required").filter((name) => name !== "date" || !isDated);
  const posts = await file.records({ names: NAMES, required });
  const blocks = /\.(?:mdx?|markdown)$/i.test(file.name) ? (await file.markdown()).blocks : undefined;
  const heading = blocks?.[0]?.kind === "heading" && blocks[0].depth === 1 ? blocks[0].text : undefined;
  for (const post of posts) {
    post.check({
      title: { ...forms.text(), misnamed: ["headline", "heading"], given: { text: heading, by: "its heading" } },
      date: {
        ...forms.date,
        misnamed: required.includes("date") ? ["published", "published on", "created", "posted"] : [],
      },
      lastmod: forms.date,
      slug: { ...slug, given: { text: post.get("title"), by: "its title" } },
      tags: { ...forms.text(), list: true, misnamed: required.includes("tags") ? ["tag", "keywords"] : [] },
      draft: forms.boolean,
    });
  }
  checkUnique(posts, "slug");
  return checked(posts.length, "post");
});
