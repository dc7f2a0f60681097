import {
  type Block,
  checked,
  defineChecker,
  groupBy,
  hollowness,
  type Input,
  type Markdown,
  quote,
  unverifiable,
  wordsOf,
} from "@bounded-loops/kit";

const MARKER = /\[S-? ?\d[^[\]]{0,80}\]/gi;
const IDS = /\bS-? ?(\d{1,4})(?: ?[-–] ?S?(\d{1,4}))?\b/gi;
const ENTRY = /^\[?S-?(\d+)\b\]?[\s:.|)–—-]*(.*)$/is;
const COLUMNS = {
  id: ["source id", "ref", "key"],
  title: ["name", "source", "description", "citation", "url"],
  "summary?": ["notes", "covers", "abstract"],
};

interface Claim {
  block: Block;
  text: string;
  key: string;
  /** Each source's number, with the marker that names it. */
  cites: { id: number; marker: string }[];
}

export default defineChecker(async ({ input, truth, settings }) => {
  const headings = settings.list("headings").map((heading) => heading.toLowerCase());
  const article = await input("article").markdown();
  const base = (await input("article").before((file) => file.markdown())) ?? article;
  const own = new Map(listIn(base, headings).flatMap(entriesIn));
  const sources = own.size > 0 ? own : await sourcesIn(truth("sources"));
  const [claims, earlier] = [claimsIn(article, headings), claimsIn(base, headings)];
  const now = groupBy(claims, ({ key }) => key);

  for (const { block, text, cites } of claims) {
    for (const { id, marker } of cites) {
      const source = sources.get(id);
      const fault = source === undefined ? "is not on the source list" : hollowness(source);
      if (!fault) continue;
      block.fail(
        `bad-source:S${id}`,
        `S${id}, cited for ${quote(text)}, ${fault}. Name the source that covers the claim.`,
      );
      block.mayReplace(marker);
    }
    // Whether a source covers a claim is a matter of meaning, so the person is shown what each new marker stands for.
    block.supportedBy(({ before = "", after = "" }) => {
      const idsOf = (sentence: string) => (sentence.match(MARKER) ?? []).flatMap(idsIn);
      const added = idsOf(after).filter((id) => !idsOf(before).includes(id));
      const named = added.map((id) => `S${id} is ${JSON.stringify(sources.get(id)?.trim())}.`);
      return named.length > 0 ? unverifiable(named.join(" ")) : undefined;
    });
  }
  for (const { text, key, cites } of earlier) {
    const has = new Set(now?.get(key)?.flatMap((claim) => claim.cites.map(({ id }) => id)));
    const kept =
      has.size >= new Set(cites.map(({ id }) => id)).size &&
      cites.every(({ id }) => has.has(id) || hollowness(sources.get(id) ?? ""));
    if (!kept)
      article.fail(
        `lost:${quote(text)}`,
        `${quote(text)} has changed or lost a source. Put it back, and mend only the wrong marker.`,
      );
  }
  return checked(claims.flatMap(({ cites }) => cites).length, "source marker");
});

const listIn = ({ sections }: Markdown, headings: string[]) =>
  sections.filter(({ title }) => headings.includes(title.toLowerCase())).flatMap(({ blocks }) => blocks);

function entriesIn({ kind, text }: Block): [number, string][] {
  return (kind === "code" ? [] : text.split(/\n(?=\[?S-?\d)/i)).flatMap((line): [number, string][] => {
    const [, id, description = ""] = ENTRY.exec(line) ?? [];
    return id ? [[Number(id), description]] : [];
  });
}

async function sourcesIn(list: Input): Promise<Map<number, string>> {
  const sources = new Map<number, string>();
  for (const { id, title, summary } of (await list.table(COLUMNS)).rows) {
    const number = Number(/^\[?S?-?(\d+)\]?$/i.exec(id.text)?.[1]);
    if (Number.isNaN(number) || sources.has(number))
      id.fail("bad-id", `${quote(id.text)} is not an id of its own. Write one like S1.`);
    sources.set(number, [title.text, summary.text].filter(Boolean).join(": "));
  }
  return sources;
}

function claimsIn(article: Markdown, headings: string[]): Claim[] {
  const listed = new Set(listIn(article, headings).filter((block) => entriesIn(block).length > 0));
  // A marker that is also a link has lost its brackets.
  const linked = groupBy(
    article.links.filter(({ text }) => /^S\d+$/i.test(text.text)),
    ({ block }) => block,
  );
  return article.blocks
    .filter((block) => !listed.has(block))
    .flatMap((block) =>
      block.sentences.flatMap((written) => {
        const sentence = linked.has(block) ? written.replace(/(?<!\[)\bS\d+\b(?![^[]*\])/gi, "[$&]") : written;
        const markers = (sentence.match(MARKER) ?? []).filter(
          (marker) => linked.has(block) || block.prose.includes(marker),
        );
        const cites = markers.flatMap((marker) => idsIn(marker).map((id) => ({ id, marker })));
        const text = sentence.replace(MARKER, "").replace(/ +(?=[.,;])/g, "");
        return cites.length > 0 ? { block, text, key: wordsOf(text).join(" "), cites } : [];
      }),
    );
}

function idsIn(marker: string): number[] {
  return [...marker.matchAll(IDS)].flatMap(([, first, last = first]) => {
    const [from, to] = [Number(first), Number(last)];
    return to > from && to - from < 100
      ? Array.from({ length: to - from + 1 }, (_, step) => from + step)
      : [...new Set([from, to])];
  });
}
