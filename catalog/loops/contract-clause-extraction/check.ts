import {
  checked,
  conform,
  contradicted,
  defineChecker,
  Entry,
  type Evidence,
  equalTo,
  type Form,
  forms,
  hollowness,
  type Markdown,
  supported,
  unverifiable,
  wordsOf,
} from "@bounded-loops/kit";

/** For a kind of clause, how its heading names it and what its text has to mention. Others go by their own name. */
const SUBJECTS: Record<string, [heading: RegExp, text: RegExp]> = {
  termination: [/terminat|cancel/i, /terminat|cancel|expir|\bend/i],
  confidentiality: [/confiden|disclos/i, /confiden|disclos|secre/i],
  liability: [/liab/i, /liab|damages/i],
  governing_law: [/\blaw\b/i, /govern|\blaws? of\b|construed|\blaw appl/i],
};

/** A text's words and full stops, so that a quotation is found whatever its markup and line breaks. */
const wording = (text: string) =>
  ` ${text
    .split(/\.(?![\p{L}\p{N}])/u)
    .map((sentence) => wordsOf(sentence).join(" "))
    .join(" . ")
    .trim()} `;

export default defineChecker(async ({ input, truth, settings }) => {
  const contract = await truth("contract").markdown();
  const whole = wording(truth("contract").text());
  const name: Form = {
    wanted: "a name that stands in the contract",
    accepts: (text) => text.length > 2 && !hollowness(text) && whole.includes(wording(text).replace(/ \. $/, " ")),
  };
  const extraction = await input("extraction").data();
  const title = extraction.get("title");
  conform(title, name);
  title.supportedBy(equalTo(contract.blocks[0]?.text));

  const parties = extraction.get("parties");
  const named = parties.items.map((party) => (party.kind === "object" ? party.get("name") : party));
  for (const party of named) conform(party, name);
  if (new Set(named.map(({ text }) => text)).size < 2)
    parties
      .mayGrow()
      .fail("parties", "The extraction has fewer than two parties. Add them as the contract names them.");
  parties.supportedBy(namedAsParty(contract));

  const clauses = extraction.get("clauses");
  const kinds = [...new Set([...settings.list("clauses"), ...clauses.fields.keys()])];
  const entry = new Entry(clauses);
  for (const kind of kinds) {
    const own = new RegExp(
      wordsOf(kind)
        .map((word) => word.slice(0, 6))
        .join(".*"),
      "i",
    );
    const [heading, subject] = SUBJECTS[kind] ?? [own, /./];
    const clause: Form = {
      wanted: `whole sentences about ${kind.replaceAll("_", " ")}, quoted word for word from the contract`,
      accepts: (text) =>
        forms.text({ min: 20 }).accepts(text) &&
        /\.["”)]?$/.test(text) &&
        whole.includes(wording(text)) &&
        subject.test(text),
    };
    conform(entry.get(kind), clause);
    entry.get(kind).supportedBy(wholeClause(contract, kind, heading));
  }
  return checked(kinds.length, "clause");
});

/** A text less its markup and the numbers of its paragraphs. The signs and marks of an amount stay. */
const bare = (text: string) =>
  text
    .replace(/(?<=(?:^|[\n.:;])\s{0,9})\d+(?:\.\d+)*\.?(?= \p{Lu})/gu, "")
    .toLowerCase()
    .match(/[\p{L}\p{N}]+(?:[.,]\d+)*|[\p{Sc}%]/gu)
    ?.join(" ") ?? "";

/** A part of a clause may be qualified by the rest, so only all that stands under its heading needs no person. */
function wholeClause({ sections }: Markdown, kind: string, heading: RegExp): Evidence {
  const about = sections.filter(({ title }) => heading.test(title));
  const named = about.filter(({ title }) => bare(title) === bare(kind));
  const texts = (named.length > 0 ? named : about).map(({ text }) => bare(text));
  return ({ after }) => {
    if (!after || texts.length === 0) return undefined;
    if (texts.includes(bare(after)))
      return texts.length === 1 ? supported : unverifiable("The contract has several clauses on this subject.");
    if (texts.some((text) => text.includes(bare(after)))) return unverifiable("It is only a part of the clause.");
    return unverifiable("It is not the text under the contract's heading for this clause.");
  };
}

/** Supports the name and the role of each party in `between Example Ltd (the "Supplier") and ...`. */
function namedAsParty({ blocks }: Markdown): Evidence {
  const opening = blocks.find(({ text }) => /\bbetween\b/i.test(text))?.text ?? "";
  const found = [
    ...opening.matchAll(
      /\b(?:between|and):? (\p{Lu}[^(),]*(?:, (?:Inc|LLC|Ltd)\.?)?)[^()]*?\((?:the )?["“]([^"”]+)["”]\)/gu,
    ),
  ];
  const roles = new Map(found.map(([, party = "", role = ""]) => [party.trim(), role]));
  return ({ before, after = "", path }) => {
    if (path.length > 0 && path.at(-1) !== "name") return undefined;
    if (!roles.has(after)) return undefined;
    const meant =
      before &&
      [...roles.keys()].filter((party) => wordsOf(party).join("").startsWith(wordsOf(before).slice(0, 2).join("")));
    if (!meant || meant.length === 0) return before ? undefined : supported;
    return meant.includes(after) ? supported : contradicted(`That party is ${meant[0]}.`);
  };
}
