import {
  type Block,
  checked,
  defineChecker,
  groupBy,
  hollowness,
  type Markdown,
  quote,
  wordsOf,
} from "@bounded-loops/kit";

const VERB = /^(?:(?:shall )?(?:means?|ha(?:s|ve) the(?: same)? meanings?|includes?|refers? to)|is|are)\b/;
const ENTRY =
  /^(?:[\d.]+ |\(\w+\) )?(?:(?:the term|an?|the) (?=["“]))?(.{1,100}?)(?: ?[:|] ?| [-–—] |,? (?=(?:shall )?(?:means?|ha(?:s|ve) the|includes?|refers? to)\b)|(?<=["”]) (?=is|are))(.*)$/i;
const IN_PASSING = /(?:\(|\b(?:hereinafter|referred to as|each|together|collectively)\b)[^()]{0,200}/gi;
const NAMING = /\b(?:referred to|hereinafter|collectively)(?: each)?(?: as)?(?: an?| the)? /gi;
const QUOTED = /["“‘]([^"“”‘’]{1,60})["”’]/g;
const MEANS = /["“]([^"“”]{1,60})["”],? (?:shall )?(?:means?|ha(?:s|ve) the meanings?|refers? to|includes?)\b(?=(.*))/g;
const LONGEST_TERM = 6;
/** What follows a term in bold where the sentence says what it is. */
const DEFINING = /^,? (?:(?:shall )?(?:means?|refers? to)|(?:is|are) (?:the|all|an?|any|those|\p{Lu}\p{L}+)) \S/u;
/** A company, a part of the contract, an amount, a date or an address. */
const NAME =
  /\b(?:Ltd|Limited|Inc|LLC|LLP|[Pp]lc|PLC|GmbH|Corp|Corporation|ApS|A\/S|AB|AG|B\.?V|S\.?A|SAS|Oy|Pty)\b|^(?:Clause|Section|Article|Schedule|Annex|Exhibit|Appendix) [\w.]{1,5}$|^[A-Z]{3} ?\d|\b\d{4}$|@/;
const SMALL_WORD = /^(?:of|and|or|the|for|to|in|on|at|by|an?)$/;

interface Entry {
  term: string;
  meaning: string;
  block: Block;
}

export default defineChecker(async ({ input, settings }) => {
  const contract = await input("contract").markdown();
  const base = (await input("contract").before((file) => file.markdown())) ?? contract;
  const byTerm = groupBy(entriesOf(contract, settings.list("headings")), ({ term }) => keyOf(term));
  const inPassing = [...definedInPassing(base), ...introducedInBold(base, settings.list("headings"))];
  const exempt = new Set([...inPassing, ...settings.list("ignore")].map(keyOf));
  const faultOf = ({ term, meaning }: Entry) =>
    hollowness(meaning.replace(/^\s*(?:an?|the|any) /i, ""), { unlike: term });

  const uses = usesIn(contract);
  const bold = new Set(uses.map(({ term }) => keyOf(term)));
  const unbolded = usesIn(base).filter(({ term }) => !bold.has(keyOf(term)));
  const quoted = quotedEntries(contract);
  const terms = groupBy([...uses, ...unbolded, ...quoted], ({ term }) => keyOf(term));
  for (const [key, [{ term, block }]] of terms) {
    const found = byTerm.get(key) ?? [];
    if (exempt.has(key) || found.some((entry) => !faultOf(entry))) continue;
    const [entry] = found;
    if (entry) {
      entry.block.fail(`hollow:${key}`, `The meaning of ${quote(term)} ${faultOf(entry)}. Say what the term means.`);
      entry.block.mayReplace(entry.meaning);
    } else if (bold.has(key)) {
      block.fail(`undefined:${key}`, `${quote(term)} has no entry under Definitions. Add one.`);
      block.mayReplace();
    } else
      contract.fail(
        `undefined:${key}`,
        `${quote(term)} is no longer in bold, and has no entry. Put it back, and define it.`,
      );
  }
  return checked(new Set([...terms.keys(), ...byTerm.keys(), ...inPassing.map(keyOf)]).size, "term");
});

/** The same for a term's singular, plural and possessive. */
const keyOf = (term: string) =>
  wordsOf(term.replace(/['’]s\b|\(s\)/g, "").replace(/^the /i, ""))
    .map((word) => word.replace(/ies$/, "y").replace(/(?<=ss|x|ch|sh)es$|(?<!s)s$/, ""))
    .join(" ");

function usesIn({ blocks, sections, links }: Markdown): { term: string; block: Block }[] {
  const linked = new Set(links.map(({ text }) => text.text));
  const titles = new Map(sections.map(({ heading, title }) => [heading, keyOf(title)]));
  return blocks.flatMap((block) =>
    block.bold.flatMap((phrase) => {
      const term = phrase.replace(/^["“‘']+|["”’'.,;]+$/g, "");
      const leads = block.prose.startsWith(phrase) && /^(?:$|:| \p{Lu})/u.test(block.prose.slice(phrase.length));
      const isLabel =
        block.kind === "heading" ||
        block.text === "" ||
        leads ||
        phrase.endsWith(":") ||
        `\n${block.text}`.includes(`\n${phrase}:`) ||
        titles.get(block) === keyOf(term);
      const isShouted =
        !/\p{Ll}/u.test(term) && /\b(?:NOT?|AND|OR|SHALL|AS|IS|IN|OF|WHEREAS|BETWEEN|THEREFORE)\b/.test(term);
      const words = term.split(" ");
      const isCapitalised =
        /^\p{Lu}/u.test(term) && words.every((word) => !/^\p{Ll}/u.test(word) || SMALL_WORD.test(word));
      const isName = NAME.test(term) || linked.has(phrase);
      return isCapitalised && words.length <= LONGEST_TERM && !isLabel && !isShouted && !isName ? { term, block } : [];
    }),
  );
}

const isNamedIn = (prose: string, term: string) =>
  [...prose.matchAll(NAMING)].some(({ 0: lead, index }) => prose.startsWith(term, index + lead.length));

function definedInPassing({ blocks }: Markdown): string[] {
  return blocks.flatMap(({ prose, bold }) =>
    (prose.match(IN_PASSING) ?? []).flatMap((aside) => [
      ...[...aside.matchAll(QUOTED)].map(([, term = ""]) => term),
      ...bold.filter((term) => aside === `(the ${term}` || isNamedIn(prose, term)),
    ]),
  );
}

const definitionsIn = ({ sections }: Markdown, headings: string[]) =>
  sections.filter(({ title }) => headings.some((heading) => title.toLowerCase().includes(heading.toLowerCase())));

/**
 * Many contracts set a term in bold only where they introduce it: in quotation marks, in a sentence that says what it
 * is, or, where there is no list of definitions, at one of its several uses.
 */
function introducedInBold(contract: Markdown, headings: string[]): string[] {
  const lists = definitionsIn(contract, headings);
  const listed = new Set(lists.flatMap(({ blocks }) => blocks));
  const whole = contract.blocks.map(({ prose }) => prose).join("\n");
  return [...groupBy(usesIn(contract), ({ term }) => keyOf(term)).values()].flatMap(([{ term, block }, again]) => {
    if (listed.has(block) || hollowness(block.prose)) return [];
    const [before = "", after = ""] = block.prose.split(term);
    const isOnce = !again && lists.length === 0 && whole.indexOf(term) !== whole.lastIndexOf(term);
    return /["“‘]$/.test(before) || DEFINING.test(after) || isOnce ? term : [];
  });
}

const quotedEntries = ({ blocks }: Markdown): Entry[] =>
  blocks.flatMap((block, index) =>
    block.sentences.flatMap((sentence) =>
      [...sentence.matchAll(MEANS)].map(([, term = "", meaning = ""]) => ({
        term,
        meaning: /^ ?[:–—-]$/.test(meaning) ? (blocks[index + 1]?.prose ?? "") : meaning,
        block,
      })),
    ),
  );

function entriesOf(contract: Markdown, headings: string[]): Entry[] {
  const listed = definitionsIn(contract, headings).flatMap(({ blocks, subsections }) => [
    ...subsections
      .filter(({ heading }) => heading.kind === "heading")
      .map(({ title, text, heading, blocks }) => ({ term: title, meaning: text, block: blocks[0] ?? heading })),
    ...blocks.flatMap((block, index) => {
      const [, names, rest = ""] = ENTRY.exec(block.kind === "row" ? block.source : block.prose) ?? [];
      if (!names || block.kind === "heading") return [];
      // "means:" leads into a list.
      const next = blocks[index + 1];
      const goesOn = /(?:^|:)$/.test(rest) && next && (next.depth > block.depth || /^\(\w+\)/.test(next.prose));
      const meaning = `${rest.replace(VERB, "")} ${goesOn ? next.prose : ""}`.trim();
      const quoted = [...names.matchAll(QUOTED)].map(([, term = ""]) => term);
      return (quoted.length > 0 ? quoted : [names]).map((term) => ({ term, meaning, block }));
    }),
  ]);
  return [...listed, ...quotedEntries(contract)];
}
