import { type Block, sentencesOf } from "../markdown/blocks.ts";
import type { Markdown } from "../markdown/document.ts";
import { headingOf } from "../markdown/sections.ts";
import { Place } from "../place.ts";
import { isPlaceholder, isUnfinished } from "../values/substance.ts";
import { groupBy, oneLine, quote, shareKept, wordsOf } from "../values/words.ts";
import type { ContentNode } from "./content.ts";

/** A sentence, a title or a code block, with a key that survives rewrapping, restyling and renumbering. */
interface Passage {
  block: Block;
  text: string;
  key: string;
}

/** The share of its words that a passage keeps when it is reworded. */
const REWORDING_KEEPS = 0.6;
/** Shorter sentences come up twice in honest writing. */
const DISTINCTIVE_WORDS = 6;
const CROSS_REFERENCE = /\b(sections?|clauses?|articles?|steps?) \d+(?:\.\d+)*/gi;

function passagesOf({ blocks }: Markdown): Passage[] {
  return blocks.flatMap((block) => {
    if (block.kind === "row") return [];
    if (block.kind === "code") return { block, text: block.text, key: `code:${wordsOf(block.text).join(" ")}` };
    const heading = headingOf(block);
    const texts = heading ? [heading.title, heading.rest].flatMap(sentencesOf) : block.sentences;
    return texts
      .map((text) => ({ block, text, key: wordsOf(text.replace(CROSS_REFERENCE, "$1")).join(" ") }))
      .filter(({ key }) => /\p{L}/u.test(key));
  });
}

/** The passages under each heading, with their punctuation: a sign or a move to another section changes the meaning. */
function proseOf(document: Markdown): ContentNode {
  // Sections come outermost first, so each block ends with its innermost.
  const sectionOf = new Map(document.sections.flatMap((it) => [it.heading, ...it.blocks].map((block) => [block, it])));
  for (const { evidence, subsections } of document.sections)
    for (const inner of subsections) inner.supportedBy(...(evidence ?? []));
  const items = [...groupBy(passagesOf(document), ({ block }) => sectionOf.get(block))].map(([section, passages]) => {
    const place = section ?? document;
    const nodes = passages.map(({ block, text }) => ({
      place: block,
      value: block.kind === "code" ? text : oneLine(text).replace(/[‘’]/g, "'").replace(/[“”]/g, '"'),
    }));
    const title = section ? nodes.splice(0, 1) : [];
    const fields = Object.entries({ title, text: nodes }).filter(([, some]) => some.length > 0);
    return { place, fields: new Map(fields.map(([name, some]) => [name, { place, items: some }])) };
  });
  return { place: document, items };
}

/** Markup alone can satisfy a rule: a heading demoted into an empty section, a marker set as code, an item indented. */
function markupOf(document: Markdown) {
  const links = groupBy(document.links, ({ block }) => block);
  const marked = passagesOf(document).map(({ block, text }) => {
    const place = new Place(document.origin, "the markup", block.line);
    const marks = Object.entries({
      bold: headingOf(block) ? block.bold.slice(1) : block.bold,
      code:
        block.kind === "code" ? [] : (block.source.match(/(?<=`)[^`]+(?=`)/g) ?? []).filter((_, at) => at % 2 === 0),
      link: links.get(block)?.map((link) => link.text.text) ?? [],
    }).flatMap(([mark, phrases]) =>
      phrases.map(oneLine).flatMap((phrase) => (phrase && text.includes(phrase) ? `${mark} ${phrase}` : [])),
    );
    const heading =
      headingOf(block)?.title === text && (block.under ? `a heading under ${block.under}` : "a top heading");
    const kind = heading || (block.depth > 0 && !headingOf(block) ? `text in a list at depth ${block.depth}` : "text");
    return { text, place, value: [kind, ...marks].join(", ") };
  });
  return groupBy(marked, ({ text }) => text);
}

/** The markup, in each version, of the passages whose words stayed and whose markup did not. */
function changedMarkup(base: Markdown, now: Markdown): [ContentNode, ContentNode][] {
  const after = markupOf(now);
  return [...markupOf(base)].flatMap(([text, olds]) =>
    olds.flatMap((was, index): [ContentNode, ContentNode][] => {
      const is = after.get(text)?.length === olds.length ? after.get(text)?.[index] : undefined;
      return is && is.value !== was.value ? [[was, is]] : [];
    }),
  );
}

/** Reports the sentences of the base that are gone, and new ones that are filler or copies. */
export function keepProse(base: Markdown, now: Markdown): void {
  const { collect } = base.origin;
  if (!collect) guardProse(base, now);
  else for (const [was, is] of [[proseOf(base), proseOf(now)] as const, ...changedMarkup(base, now)]) collect(was, is);
}

function guardProse(base: Markdown, now: Markdown): void {
  const after = passagesOf(now);
  const unclaimed = groupBy(after.toReversed(), ({ key }) => key);
  // Of two equal sentences, the one that had to stay gets the one that did.
  const before = passagesOf(base).sort(
    (a, b) => Number(Boolean(a.block.permission)) - Number(Boolean(b.block.permission)),
  );
  const lost = before.filter(({ key }) => !unclaimed.get(key)?.pop());
  const fresh = [...unclaimed.values()].flat();
  reportLost(lost, fresh, now);
  reportConditions(lost, fresh);
  reportPadding(fresh, after, now);
}

function reportLost(lost: Passage[], fresh: Passage[], now: Markdown): void {
  const wordsIn = ({ block, text }: Passage) =>
    wordsOf(text).map((word) => (block.kind === "code" ? `\`${word}` : word));
  // Each new word accounts for one old one, so fixing one sentence does not cover for deleting another.
  const spare = groupBy(fresh.flatMap(wordsIn), (word) => word);
  for (const passage of lost) {
    const { block, text } = passage;
    if (block.permission?.go || isPlaceholder(text)) continue;
    const words = wordsIn({ ...passage, text: block.held(text) });
    const free = block.permission?.change;
    if (free && words.filter((word) => spare.get(word)?.pop()).length >= words.length * REWORDING_KEEPS) continue;
    const how = free ? "is gone. Fix it, keeping what it says" : "is gone or changed. Put it back as it was";
    now.fail(`gone:${quote(text)}`, `${quote(text)}, at line ${block.line} of the original, ${how}.`);
  }
}

/** Applies the rule's condition for changing a block to the most similar new block. */
function reportConditions(lost: Passage[], fresh: Passage[]): void {
  const candidates = [...new Set(fresh.map(({ block }) => block))];
  for (const { permission, text } of new Set(lost.map(({ block }) => block))) {
    if (!permission?.only) continue;
    const shares = candidates.map((candidate) => shareKept(text, candidate.text));
    const edited = candidates[shares.indexOf(Math.max(...shares))];
    const objection = edited && permission.only(edited);
    if (objection) edited.fail("bad-mend", objection);
  }
}

function reportPadding(fresh: Passage[], all: Passage[], now: Markdown): void {
  const copies = groupBy(all, ({ key }) => key);
  for (const { block, text, key } of fresh.filter(({ block }) => block.kind !== "code")) {
    const words = key.split(" ").length;
    if (isUnfinished(text)) block.fail("filler", `${quote(text)} is filler. Write the real text, or report a blocker.`);
    else if (words >= DISTINCTIVE_WORDS && (copies.get(key)?.length ?? 0) > 1) {
      block.fail("copied", `${quote(text)} is said twice. Write what belongs here instead of a copy.`);
    }
  }
  const freshBlocks = new Set(fresh.map(({ block }) => block));
  for (const section of now.sections) {
    if (section.heading.kind !== "heading" || !freshBlocks.has(section.heading) || section.blocks.length > 0) continue;
    section.fail(
      "empty-section",
      `The new section ${quote(section.title)} has nothing under its heading. Write it out.`,
    );
  }
}
