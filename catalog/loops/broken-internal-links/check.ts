import path from "node:path/posix";
import querystring from "node:querystring";
import {
  checked,
  defineChecker,
  groupBy,
  type Input,
  type Link,
  quote,
  topicsShared,
  type Value,
} from "@bounded-loops/kit";

const PAGE = /\.(?:md|markdown|mdx)$/i;
const ELSEWHERE = /^(?:[a-z][a-z\d+.-]+:|\/\/)|\{[{%]/i;

export default defineChecker(async ({ input }) => {
  const docs = input("docs");
  const site = await siteOf(docs);
  // A page or a heading that a worker made up to satisfy a link is no target.
  const base = (await docs.before(siteOf)) ?? site;
  let count = 0;

  for (const [page, { links }] of site.pages) {
    const before = groupBy(base.pages.get(page)?.links ?? [], ({ text }) => text.text);
    for (const link of links.filter(({ target }) => !ELSEWHERE.test(target.text))) {
      count++;
      const { target, text } = link;
      const fault = faultOf(site, page, target.text);
      const why = fault ?? (faultOf(base, page, target.text) && "works only because its target was added");
      if (why) target.fail("broken", `The link to ${quote(target.text)} ${why}. Point it at the right place.`);

      const namesakes = before.get(text.text) ?? [];
      if (why || namesakes.some((old) => old.target.text === target.text)) continue;
      const objections = namesakes.map((old) => objectionTo(target, old, page, site));
      if (objections[0] && objections.every(Boolean)) target.fail("bad-mend", objections[0]);
    }
  }
  return checked(count, "internal link");
});

interface Site {
  /** Every file and folder, by its path from the top. */
  paths: Set<string>;
  pages: Map<string, { links: Link[]; title: string; anchors: Set<string> }>;
}

async function siteOf(docs: Input): Promise<Site> {
  const site: Site = { paths: new Set(["."]), pages: new Map() };
  for (const file of docs.files()) {
    const name = path.relative(docs.path, file.path);
    for (let each = name; each !== "."; each = path.dirname(each)) site.paths.add(each);
    if (!PAGE.test(name)) continue;
    const text = file.text();
    // A page with only headings or code is unreadable as a document, but may still be linked to.
    const page = await file.markdown().catch(() => undefined);
    const titles =
      page?.blocks.filter(({ kind }) => kind === "heading").map(({ text }) => text) ??
      text.match(/(?<=^#+ +)\S.*/gm) ??
      [];
    const named = [...text.matchAll(/<\w[^<>]*\s(?:id|name)=["']?([^"'\s>]+)|\{:? ?#([\w:.-]+)[^{}\n]*\}/g)].map(
      ([, id, custom]) => id ?? custom ?? "",
    );
    const anchors = new Set(["", "top", ...named.map((id) => id.toLowerCase()), ...slugsOf(titles)]);
    site.pages.set(name, { links: page ? [...page.links, ...page.images] : [], title: titles[0] ?? "", anchors });
  }
  return site;
}

/** A repeated heading is numbered from its second use: `usage`, `usage-1`. */
function slugsOf(titles: string[]): string[] {
  const uses = new Map<string, number>();
  return titles.map((title) => {
    const slug = title
      .toLowerCase()
      .replace(/[^\p{L}\p{M}\p{N}_ -]/gu, "")
      .replaceAll(" ", "-");
    const used = uses.get(slug) ?? 0;
    uses.set(slug, used + 1);
    return used ? `${slug}-${used}` : slug;
  });
}

function follow(site: Site, page: string, target: string) {
  const [, written = "", fragment = ""] = (/^([^?#]*)[^#]*#?(.*)/s.exec(target) ?? []).map((part) =>
    querystring.unescape(part).normalize(),
  );
  const wanted = written
    ? path.join(written.startsWith("/") ? "." : path.dirname(page), written).replace(/(?<=.)\/$/, "")
    : page;
  const stem = wanted.replace(/\.html?$/, "");
  const file = [wanted, `${stem}.md`, `${stem}.mdx`].find((each) => site.paths.has(each));
  return { wanted, file, fragment };
}

function faultOf(site: Site, page: string, target: string): string | undefined {
  if (target === "") return "is empty";
  const { wanted, file, fragment } = follow(site, page, target);
  if (/^\.\.(?:\/|$)/.test(wanted)) return "leads out of the folder that was given";
  if (file === undefined) {
    const namesake = [...site.paths].find(
      (each) => path.basename(each).toLowerCase() === path.basename(wanted).toLowerCase(),
    );
    return `leads to no file${namesake ? `, though there is ${path.relative(path.dirname(page), namesake)}` : ""}`;
  }
  const anchors = site.pages.get(file)?.anchors;
  return !anchors || anchors.has(fragment.toLowerCase()) || /^L\d+/.test(fragment)
    ? undefined
    : `names no heading of ${file}`;
}

/** Any link can be made to work by sending it somewhere else, so a mend has to resemble what was meant. */
function objectionTo(now: Value, old: Link, page: string, site: Site): string | undefined {
  const [was, is] = [follow(site, page, old.target.text), follow(site, page, now.text)];
  const mend = `Point it at what ${quote(old.target.text)} meant, or report a blocker.`;
  if (is.file === page && !is.fragment) return `${quote(now.text)} only leads back to this page. ${mend}`;
  if (was.file && was.file === is.file) return is.fragment ? undefined : `${quote(now.text)} names no heading. ${mend}`;
  const about = ({ wanted, fragment }: typeof was) => `${path.parse(wanted).name} ${fragment}`;
  const sameName = path.parse(was.wanted).name.toLowerCase() === path.parse(is.wanted).name.toLowerCase();
  const alike =
    topicsShared(`${about(was)} ${old.text.text}`, `${about(is)} ${site.pages.get(is.file ?? "")?.title ?? ""}`) > 0;
  return sameName || alike ? undefined : `${quote(now.text)} has nothing to do with the link. ${mend}`;
}
