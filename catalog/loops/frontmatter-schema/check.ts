import { checked, checkUnique, defineChecker, type Form, forms, inForm } from "@bounded-loops/kit";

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

/** Astro's `pubDate` is given to `new Date`, which also reads `Jul 08 2022`. */
const coercedDate: Form = {
  ...forms.date,
  accepts: (text) => forms.date.accepts(text) || (/[a-z]{3}/i.test(text) && inForm(text, forms.date) !== undefined),
};

/** Words such as `string` and `null` are placeholders in other fields. */
const tag: Form = {
  wanted: "a real tag",
  accepts: (text) => /[^\s?._-]/.test(text) && !/^(?:tb[dc]|todo|fixme|x{3,})$/i.test(text),
};

const DATED = /(?:^|\/)\d{4}[-/]\d\d[-/]\d\d[-_/]./;
const isNotDate = (name: string) => name !== "date";

export default defineChecker(async ({ input, settings }) => {
  const file = input("post");
  const posts = await file.records({ names: NAMES, required: settings.list("required").filter(isNotDate) });
  const blocks = /\.(?:mdx?|markdown)$/i.test(file.name) ? (await file.markdown()).blocks : undefined;
  const heading = blocks?.[0]?.kind === "heading" && blocks[0].depth === 1 ? blocks[0].text : undefined;
  for (const post of posts) {
    // Jekyll and Zola take a post's date from a name such as 2026-03-17-pinning.md, and some sites from its address.
    const addresses = ["path", "permalink", "url"].map((name) => post.get(name).text);
    const isDated = [file.name, ...addresses].some((text) => DATED.test(text));
    const required = settings.list("required").filter((name) => isNotDate(name) || !isDated);
    post.check(
      {
        title: { ...forms.text(), misnamed: ["headline", "heading"], given: { text: heading, by: "its heading" } },
        date: {
          ...(post.names.includes("pubDate") ? coercedDate : forms.date),
          misnamed: required.includes("date") ? ["published", "published on", "created", "posted"] : [],
        },
        lastmod: forms.date,
        slug: { ...slug, given: { text: post.get("title"), by: "its title" } },
        tags: { ...tag, list: true, misnamed: required.includes("tags") ? ["tag", "keywords"] : [] },
        draft: forms.boolean,
      },
      required,
    );
  }
  checkUnique(posts, "slug");
  return checked(posts.length, "post");
});
