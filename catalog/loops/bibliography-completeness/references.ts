import { type Block, type Data, hollowness, type Input, type Markdown, type Place } from "@bounded-loops/kit";

/** Pandoc's rule: punctuation belongs to a key only singly and inside it, unless the key is in braces. */
export const KEY =
  /(?<![\p{L}\p{N}/.])@(?:\{([^{}\s]+)\}|([\p{L}\p{N}_](?:[\p{L}\p{N}_]|[:.#$%&+?<>~/-](?=[\p{L}\p{N}_])|[:/](?=\/))*))/gu;
const CROSS_REFERENCE = /^(?:fig|tbl|eq|sec|lst|thm|lem|def)[-:]/i;
const LIST_TITLE = /^(?:references|bibliography|works cited|literature cited)$/i;
const LISTED = /^(?:\[@?([^\]\s]+)\]:?|@(\S+?):?|(\S+):) (.*)$/;
/** The other names of a field in BibTeX, BibLaTeX and CSL. */
const SYNONYMS: Record<string, string[]> = {
  author: ["authors", "editor"],
  year: ["date", "issued"],
  journal: ["journaltitle", "booktitle", "container-title"],
};

export interface Entry {
  key: string;
  /** What it lacks, if anything. */
  fault: string | undefined;
  at: Place;
  /** Lets the worker complete it. */
  release(): void;
}

const listIn = ({ sections }: Markdown) =>
  sections.filter(({ title }) => LIST_TITLE.test(title)).flatMap(({ blocks }) => blocks);

export function citationsIn(paper: Markdown): { key: string; block: Block }[] {
  const listed = new Set(listIn(paper).filter(({ prose }) => !prose.startsWith("[^") && LISTED.test(prose)));
  return paper.blocks
    .filter((block) => !listed.has(block))
    .flatMap((block) =>
      [...block.prose.matchAll(KEY)].map(([, braced, plain]) => ({ key: braced ?? plain ?? "", block })),
    )
    .filter(({ key, block }) => !CROSS_REFERENCE.test(key) && !block.source.includes(`\\@${key}`));
}

/** The paper's own entries, and the file's unless the paper does without one. */
export async function entriesOf(paper: Markdown, file: Input | undefined, required: string[]): Promise<Entry[]> {
  const data = await file?.data();
  const lists = [
    paper.frontmatter.get("references"),
    ...(data ? [data.kind === "list" ? data : data.get("references", "items")] : []),
  ];
  for (const list of lists) list.mayGrow();
  return [
    ...listIn(paper).flatMap(written),
    ...lists.flatMap(({ items }) => items.map((entry) => recorded(entry, required))),
  ];
}

export const needsFile = (paper: Markdown) =>
  !paper.frontmatter.get("bibliography").blank ||
  (paper.frontmatter.get("references").blank && listIn(paper).flatMap(written).length === 0);

function written(block: Block): Entry[] {
  const lines = block.kind === "code" || block.kind === "heading" ? [] : block.text.split(/\n(?=\[|@)/);
  return lines.flatMap((line) => {
    const [, bracketed, marked, plain, title = ""] = LISTED.exec(line.replace(/\s+/g, " ")) ?? [];
    const key = bracketed ?? marked ?? plain;
    if (!key || key.startsWith("^")) return [];
    return {
      key,
      fault: hollowness(title, { unlike: key }),
      at: block,
      release: () => block.mayReplace(title),
    };
  });
}

function recorded(entry: Data, required: string[]): Entry {
  const namesOf = (name: string) => [name, ...(SYNONYMS[name.toLowerCase()] ?? [])];
  const has = (names: string[]) =>
    entry.getAll(...names).some((field) => field.walk().some(({ text }) => !hollowness(text)));
  const details = ["author", "year", "url", "doi", "howpublished", "crossref"].flatMap(namesOf);
  const lacks = [
    ...required.filter((name) => !has(namesOf(name))).map((name) => ({ what: name, names: namesOf(name) })),
    ...(has(details) ? [] : [{ what: "author, date or address", names: details }]),
  ];
  const release = () => {
    for (const field of lacks.flatMap(({ names }) => entry.getAll(...names))) field.mayChange();
  };
  return { key: entry.get("id", "key").text, fault: lacks[0] && `has no ${lacks[0].what}`, at: entry, release };
}
