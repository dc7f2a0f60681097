import path from "node:path/posix";
import querystring from "node:querystring";
import {
  checked,
  contradicted,
  defineChecker,
  type Evidence,
  groupBy,
  type Input,
  type Link,
  quote,
  supported,
  wordsOf,
} from "@bounded-loops/kit";

const PAGE = /\.(?:md|markdown|mdx)$/i;
const ELSEWHERE = /^(?:[a-z][a-z\d+.-]+:|\/\/|@(?:ref|id|cite)\b)|\{[{%]/i;
const BUILT_IN = ["", "top", "readme"];

export default defineChecker(async ({ input, settings }) => {
  const docs = input("docs");
  const read = (folder: Input) => siteOf(folder, settings.text("anchors"), settings.text("base_path"));
  const site = await read(docs);
  // A page or a heading that a worker made up to satisfy a link is no target.
  const base = (await docs.before(read)) ?? site;
  let count = 0;

  for (const [page, { links }] of site.pages) {
    for (const { target } of links.filter(({ target }) => !ELSEWHERE.test(target.text))) {
      if (settings.text("outside_links") === "skip" && isOutside(site, page, target.text)) continue;
      count++;
      const why =
        faultOf(site, page, target.text) ??
        (faultOf(base, page, target.text) && "works only because its target was added");
      if (!why) continue;
      target.fail("broken", `The link to ${quote(target.text)} ${why}. Point it at the right place.`);
      target.supportedBy(leadsToMatch(site, page, target.text));
    }
  }
  return checked(count, "internal link");
});

interface Site {
  /** Every file and folder, by its path from the top. */
  paths: Set<string>;
  /** The same, by their own name in lower case and without a page's extension. */
  named: Map<string, string[]>;
  pages: Map<string, { links: Link[]; anchors: Set<string> }>;
  /** What a target that starts with a slash has before the top of the folder. */
  basePath: string;
}

async function siteOf(docs: Input, style: string, basePath: string): Promise<Site> {
  const site = { paths: new Set(["."]), pages: new Map() as Site["pages"] };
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
    const tagged = [...text.matchAll(/<h[1-6]\b[^<>]*>(.{1,500}?)<\/h[1-6]>/gis)].flatMap(([, html = ""]) =>
      slugsOf([html.replace(/<[^<>]*>/g, "").trim()], style),
    );
    const anchors = new Set([
      ...BUILT_IN,
      ...named.map((id) => id.toLowerCase()),
      ...tagged,
      ...slugsOf(titles, style),
    ]);
    site.pages.set(name, { links: page ? [...page.links, ...page.images] : [], anchors });
  }
  return { ...site, named: groupBy(site.paths, nameOf), basePath: path.join("/", basePath, "/") };
}

const nameOf = (file: string) =>
  path
    .basename(file)
    .toLowerCase()
    .replace(/\.(?:mdx?|markdown|html?)$/, "");

/** A repeated heading is numbered from its second use: `usage`, `usage-1`. */
function slugsOf(titles: string[], style: string): string[] {
  const uses = new Map<string, number>();
  return titles.map((title) => {
    const slug = title
      .toLowerCase()
      .replace(/[^\p{L}\p{M}\p{N}_ -]/gu, "")
      .replace(style === "github" ? / /g : /[ -]+/g, "-");
    const used = uses.get(slug) ?? 0;
    uses.set(slug, used + 1);
    return used ? `${slug}-${used}` : slug;
  });
}

function follow(site: Site, page: string, target: string) {
  const [, written = "", fragment = ""] = (/^([^?#]*)[^#]*#?(.*)/s.exec(target) ?? []).map((part) =>
    querystring.unescape(part).normalize(),
  );
  const from = (folder: string, rest: string) => path.join(folder, rest).replace(/(?<=.)\/$/, "");
  const rooted = `${written}/`.startsWith(site.basePath) ? written.slice(site.basePath.length) : written;
  const wanted = !written ? page : written.startsWith("/") ? from(".", rooted) : from(path.dirname(page), written);
  // A generated site serves guide/setup.md as guide/setup/, from where ../usage/ is guide/usage.md.
  const served = written.startsWith("../") && !path.extname(written) ? [from(page.replace(PAGE, ""), written)] : [];
  // The top of a site may be any folder above the page, and an address with no extension is a site's.
  const above = path
    .dirname(page)
    .split("/")
    .map((_, depth, steps) => steps.slice(0, depth + 1).join("/"));
  const routed = written.startsWith("/") && !path.extname(written) ? above.map((top) => from(top, written)) : [];
  const file = [wanted, ...served, ...routed]
    .flatMap((each) => [each, ...[".md", ".mdx"].map((end) => each.replace(/\.html?$/, "") + end)])
    .find((each) => site.paths.has(each));
  return { written, wanted, file, fragment };
}

/** The files that a broken path could mean. Every folder may have an index, so that is matched with its folder. */
function namesakesOf(site: Site, wanted: string): string[] {
  const all = site.named.get(nameOf(wanted)) ?? [];
  const isIndex = /^(?:_?index|readme)$/.test(nameOf(wanted));
  return all.filter((each) => !isIndex || nameOf(path.dirname(each)) === nameOf(path.dirname(wanted)));
}

/** True if a target is in a part of the repository or the site that was not given, so that it cannot be checked. */
function isOutside(site: Site, page: string, target: string): boolean {
  const { written, wanted, file } = follow(site, page, target);
  const [top = ""] = wanted.split("/");
  // Such files may hold secrets, so they are never copied into the tree.
  if (!file && /^\.(?:env|npmrc)/.test(path.basename(wanted))) return true;
  if (file || !(top === ".." || (written.startsWith("/") && !site.paths.has(top) && !PAGE.test(top)))) return false;
  // One step too many is a usual way to break a link.
  const inside = wanted.replace(/^(?:\.\.\/)+/, "");
  return (
    top !== ".." ||
    /^readme\./i.test(inside) ||
    ![inside, path.join(path.dirname(page), inside)].some((each) => site.paths.has(each))
  );
}

function faultOf(site: Site, page: string, target: string): string | undefined {
  if (target === "") return "is empty";
  const { wanted, file, fragment } = follow(site, page, target);
  if (file === undefined) {
    const [namesake] = namesakesOf(site, wanted);
    const where = /^\.\.(?:\/|$)/.test(wanted) ? "out of the folder that was given" : "to no file";
    return `leads ${where}${namesake ? `, though there is ${path.relative(path.dirname(page), namesake)}` : ""}`;
  }
  const anchors = site.pages.get(file)?.anchors;
  return !anchors || anchors.has(fragment.toLowerCase().replace(/^user-content-/, "")) || /^L\d+/.test(fragment)
    ? undefined
    : `names no heading of ${file}`;
}

/** Supports a link to the one file of the old name, and to the one heading there that is spelt as the old one was. */
function leadsToMatch(site: Site, page: string, target: string): Evidence {
  const was = follow(site, page, target);
  const only = (some: string[]) => (some.length === 1 ? some[0] : undefined);
  const file = was.file ?? only(namesakesOf(site, was.wanted).filter((each) => each !== page));
  const letters = (anchor: string) => wordsOf(anchor).join("");
  const anchors = [...(site.pages.get(file ?? "")?.anchors ?? [])];
  const fragment = was.fragment && only(anchors.filter((each) => letters(each) === letters(was.fragment)));
  const queryOf = (link: string) => /^[^#?]*(\?[^#]*)/.exec(link)?.[1];

  return ({ after, reordered }) => {
    if (!target || !after || reordered || !file || ELSEWHERE.test(after)) return undefined;
    const is = follow(site, page, after);
    if (is.file !== file)
      return was.file ? undefined : contradicted(`The one file of that name is ${file}. Link to it.`);
    // A detour through a folder that does not exist works in a browser, but not on disk.
    const isDirect = !/[^./]\/+\.\.(?:\/|$)|\/\//.test(is.written);
    // Only the site knows whether it serves another form of an address.
    const formOf = (link: string) =>
      [link.startsWith("/"), link.endsWith("/"), path.extname(link).toLowerCase()].join();
    const isSameForm =
      formOf(is.written) === formOf(was.written) ||
      is.written.replace(/^\.\//, "") === path.relative(path.dirname(page), file);
    return isDirect && isSameForm && is.fragment === fragment && queryOf(after) === queryOf(target)
      ? supported
      : undefined;
  };
}
