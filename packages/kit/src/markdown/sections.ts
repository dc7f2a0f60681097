import { Place } from "../place.ts";
import { oneLine, quote, wordsOf } from "../values/words.ts";
import type { Block } from "./blocks.ts";

const NUMBER =
  /^(?:(?:section|article|clause|§) ?(\d+(?:\.\d+)*|[IVX]+)\b[.):]?|(\d+(?:\.\d+)+)\.?|(\d{1,3}|[IVX]+|[A-Z])[.)])\s+(?:[-–—]\s+)?/i;
const TITLE_WORDS = 10;
/** A longer first line, in a paragraph that is all in capitals, starts a sentence and is no title. */
const WRAPPED_LINE = 50;

export interface Heading {
  title: string;
  /** 1 to 6 for Markdown's own headings. The ways that people imitate them rank below those. */
  level: number;
  /** The text that follows the title in the same paragraph. */
  rest: string;
}

/** Reads a block as a heading: a real one, a bold or capitalised line, a numbered title, or a bold lead-in. */
export function headingOf({ kind, text, depth, bold, numbered }: Block): Heading | undefined {
  const number = NUMBER.exec(text);
  const body = text.slice(number?.[0].length ?? 0);
  const titled = (title: string, level: number) => ({
    title: oneLine(title).replace(/[.:]$/, ""),
    level,
    rest: body.slice(title.length).replace(/^[\s.:–—-]+/, ""),
  });
  if (kind === "heading") return titled(body, depth);
  if (kind !== "paragraph" && !numbered) return undefined;

  const below = (number?.slice(1).join("").split(".").length ?? 1) - 1 + Math.max(0, depth - 1);
  const short = (title: string) => /\p{L}/u.test(title) && wordsOf(title).length <= TITLE_WORDS;
  const [firstLine = ""] = body.split("\n");
  const lead = bold[0]?.replace(NUMBER, "") ?? "";
  const isWrapped = firstLine.length > WRAPPED_LINE && firstLine !== body && !/\p{Ll}/u.test(body);
  const capitals = /\p{Lu}{3}/u.test(firstLine) && !/\p{Ll}|[.,;]$/u.test(firstLine) && !isWrapped;
  // A bold line that ends in a full stop is a lead-in with nothing after it.
  const isLabel = !number && !numbered && body.trim() === `${lead}:`;
  const boldLine = (lead === firstLine.trim() || isLabel) && !lead.endsWith(".");
  if ((boldLine || capitals) && short(firstLine)) return titled(firstLine, 10 + below);
  const setOff = /[.:]$/.test(lead) || /^\s?[.:–—]/.test(body.slice(lead.length));
  if (body.startsWith(lead) && short(lead) && setOff) return titled(lead, 30 + below);
  if (!number && !numbered) return undefined;
  const [plain = ""] = /^[^.:\n]*(?=[.:]\s+\S|:?$|:?\n\s*["“(]?[\p{Lu}\d])/u.exec(body) ?? [];
  return short(plain) ? titled(plain, 20 + below) : undefined;
}

/** A heading and what is under it, up to the next heading of its rank. */
export class Section extends Place {
  /** Without its number. */
  readonly title: string;
  readonly heading: Block;
  /** The blocks after the heading, those of its subsections included. */
  readonly blocks: Block[] = [];
  readonly subsections: Section[] = [];
  /** @internal */
  readonly level: number;
  /** @internal */
  readonly prose: string[];

  /** @internal */
  constructor(block: Block, { title, level, rest }: Heading) {
    super(block.origin, `the section ${quote(title)}`, block.line);
    this.title = title;
    this.heading = block;
    this.level = level;
    this.prose = [rest];
  }

  /** Its prose, on one line. Headings, code blocks, comments and struck-out text are not prose. */
  get text(): string {
    return oneLine(this.prose.join(" "));
  }
}

export function sectionsOf(blocks: Block[]): Section[] {
  const sections: Section[] = [];
  let open: Section[] = [];
  for (const block of blocks) {
    const heading = headingOf(block);
    if (heading) open = open.filter(({ level }) => level < heading.level);
    block.under = open.at(-1)?.title;
    // A short numbered line may as well be a step as a title, so it counts as prose of the sections around it.
    const prose = block.kind === "code" ? "" : heading && heading.level < 20 ? heading.rest : block.text;
    for (const section of open) {
      section.blocks.push(block);
      section.prose.push(prose);
    }
    if (!heading) continue;
    const section = new Section(block, heading);
    open.at(-1)?.subsections.push(section);
    open.push(section);
    sections.push(section);
  }
  return sections;
}
