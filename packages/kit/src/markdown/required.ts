// Whether a document has a section. What the section says is for a person to judge.
import { hollowness, isUnfinished } from "../values/substance.ts";
import { quote, wordsOf } from "../values/words.ts";
import type { Block } from "./blocks.ts";
import type { Markdown } from "./document.ts";
import type { Section } from "./sections.ts";

/** What a template has in place of a section's text: `{Describe the problem}`. */
const INSTRUCTION = /^(?:\{\p{L}[^{}]*\}|\[\p{L}[^[\]]*\])$/u;

const PLAIN_TITLE = /^(\p{Lu}[^\s.:]*(?: [^\s.:]+){0,6})(?<![,;!]):?(?:\n(\p{Lu}.*))?$/su;

export interface RequiredSection {
  /** The title to suggest when it is missing. Other titles may follow, each after a `|`. */
  name: string;
  /** The other titles that it goes by. */
  title?: RegExp;
  /** How running text names the topic, in documents whose clauses need no heading. */
  mention?: RegExp;
  /** How many different words it needs, beside those of its title. The default is 1. */
  words?: number;
  /** What its text must hold, worded to follow "does not say", with a pattern for it. */
  says?: Record<string, RegExp>;
}

export function requireSection(document: Markdown, wanted: RequiredSection): Section | undefined {
  const names = wanted.name.split("|").map((name) => name.trim());
  const spaced = (text: string) => ` ${wordsOf(text).join(" ")} `;
  const isTitle = (title: string) =>
    wanted.title
      ? wanted.title.test(title) || wanted.title.test(title.replace(/ \([^()]*\)$/, ""))
      : names.some((name) => spaced(title).includes(spaced(name)));
  // The document's own title has everything beneath it, which would meet any demand.
  const [first] = document.sections;
  const own = first?.subsections.length && first.blocks.at(-1) === document.blocks.at(-1) ? first : undefined;
  const candidates = document.sections.filter((section) => section !== own && isTitle(section.title));
  const sound = candidates.find((section) => !lackOf(section, wanted));
  if (sound) return sound;

  // A numbered line with nothing under it may be a step or an entry in a table of contents.
  // A line in bold or in capitals before the first sentence may be a part of the document's title.
  const start = document.blocks.findIndex(({ prose }) => prose.endsWith("."));
  const isCover = (line: Block) => line.kind === "paragraph" && document.blocks.indexOf(line) < start;
  const section = candidates.find(
    ({ heading, text, blocks }) =>
      text !== "" || !(heading.numbered || (blocks.length === 0 && isCover(heading) && !/^\W*\d/.test(heading.text))),
  );
  if (section) {
    section.fail(
      `weak-section:${names[0]}`,
      `The section "${section.title}" ${lackOf(section, wanted)}. Write it out.`,
    );
    for (const block of section.blocks) block.mayChange();
    if (section.prose[0]) section.heading.mayChange();
    return undefined;
  }
  const mentions = [
    ...labelledLines(document.blocks, isTitle),
    ...plainTitles(document.blocks, isTitle),
    ...(wanted.mention ? mentionsOf(document.blocks, wanted.mention) : []),
  ];
  if (mentions.some(({ lack }) => !lack)) return undefined;
  const [hollow] = mentions;
  if (hollow) hollow.block.fail(`weak-section:${names[0]}`, `"${names[0]}" ${hollow.lack}. Write it out.`);
  else document.fail(`no-section:${names[0]}`, `There is no "${names[0]}" section. Add one with its real content.`);
  if (hollow?.block.kind === "row") hollow.block.mayReplace(...hollow.block.source.split(" | ").slice(1));
  return undefined;
}

function lackOf(section: Section, { words = 1, says = {} }: RequiredSection): string | undefined {
  const { title, blocks } = section;
  // A line in bold or in capitals with nothing under it is the text, not a subheading.
  const text = section.text || blocks.flatMap(({ kind, text }) => (kind === "paragraph" ? text : [])).join(" ");
  const isShown = (block: Block) =>
    block.kind === "code" ? wordsOf(block.text).length > 2 || !hollowness(block.text) : block.text === "";
  if (text === "" && !blocks.some(isShown)) return "has no text under its heading (comments do not count)";
  const gap = blocks.flatMap(({ sentences, prose }) => (isUnfinished(prose) ? sentences : [])).find(isUnfinished);
  if (gap || INSTRUCTION.test(text)) return `has a placeholder (${quote(gap ?? text)})`;
  // A marker in a code span, as in a note about `TODO` comments, is no gap.
  const isQuoted = blocks.some(({ text, prose }) => isUnfinished(text) && !hollowness(prose));
  const isTerse = words === 1 && /^(?:none\W*)?$/i.test(text);
  const hollow = isQuoted || isTerse ? undefined : hollowness(text, { words, unlike: title });
  const unsaid = Object.keys(says).filter((topic) => !says[topic]?.test(text));
  return hollow ?? (unsaid.length > 0 ? `does not say ${unsaid.join(", or ")}` : undefined);
}

interface Mention {
  block: Block;
  lack: string | undefined;
}

/** Lines such as `Governing law: England`. */
function labelledLines(blocks: Block[], isTitle: (title: string) => boolean): Mention[] {
  return blocks
    .filter(({ kind }) => kind === "paragraph" || kind === "item")
    .flatMap((block) =>
      [...block.text.matchAll(/^(\p{Lu}\S*(?: \S+){0,2}): (.+)/gmu)].flatMap(([, label = "", said = ""]) =>
        isTitle(label) ? { block, lack: hollowness(said, { unlike: label }) } : [],
      ),
    );
}

/** Text pasted from a page has titles with no markup: a short line, with sentences or a list after it. */
function plainTitles(blocks: Block[], isTitle: (title: string) => boolean): Mention[] {
  return blocks.flatMap((block, index) => {
    const [, title, rest = ""] = (block.kind === "paragraph" && PLAIN_TITLE.exec(block.text)) || [];
    if (!title || index === 0 || block.bold.length > 0 || !/\p{Ll}/u.test(title) || !isTitle(title)) return [];
    const next = blocks[index + 1];
    const said = rest || (next && next.kind !== "heading" ? next.text : "");
    const isBody = /[.:]\s*$|\. /.test(said) || (!rest && next?.kind === "item");
    return isBody ? { block, lack: hollowness(said, { unlike: title }) } : [];
  });
}

function mentionsOf(blocks: Block[], mention: RegExp): Mention[] {
  return blocks.flatMap((block, index) => {
    const [label] = (block.kind !== "heading" && mention.exec(block.prose)) || [];
    if (!label) return [];
    const sentence = block.sentences.find((each) => each.includes(label)) ?? block.prose;
    const list = sentence.endsWith(":") ? (blocks[index + 1]?.prose ?? "") : "";
    const cells = block.kind === "row" && block.source.split(" | ");
    const said = cells && mention.test(cells[0] ?? "") ? cells.slice(1).join(" ") : `${sentence} ${list}`;
    return { block, lack: hollowness(said, { unlike: label.length < 30 ? label : "" }) };
  });
}
