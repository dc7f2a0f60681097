import type { FileOrigin } from "../place.ts";
import { supported } from "../repair/change.ts";
import { Value } from "../value.ts";
import { oneLine, quote, shareKept } from "../values/words.ts";

export type BlockKind = "heading" | "paragraph" | "item" | "row" | "code";

export interface BlockContent {
  kind: BlockKind;
  text: string;
  prose: string;
  /** The level of a heading, or how deep in lists the block is. */
  depth: number;
  source: string;
  bold: string[];
  numbered: boolean;
}

/** After a full stop, its closing quotes and any citation marks, and before a capital or a digit. */
const BETWEEN_SENTENCES =
  /(?<=[.!?]["'”’)]{0,2}(?: ?\[[^\]]{1,40}\]){0,5}) (?=["'“‘(]?[\p{Lu}\p{Lo}\d])|(?<=[。！？])/u;
const ABBREVIATION = /(?:^|[ (.])(?:\p{Lu}|e\.g|i\.e|cf|vs?|al|Mrs?|Ms|Dr|Prof|St|No|Art|Sec|Fig|pp?|approx)\.$/u;

export function sentencesOf(text: string): string[] {
  const sentences: string[] = [];
  let goesOn = false;
  for (const piece of oneLine(text).split(BETWEEN_SENTENCES)) {
    sentences.push(goesOn ? `${sentences.pop()} ${piece}` : piece);
    goesOn = ABBREVIATION.test(piece);
  }
  return sentences.filter((sentence) => /[\p{L}\p{N}]/u.test(sentence));
}

/** A heading, a paragraph, the first paragraph of a list item, a table row or a code block. `text` has no markup. */
export class Block extends Value {
  readonly kind: BlockKind;
  /** Its text on one line, without code. */
  readonly prose: string;
  /** The level of a heading; otherwise how many lists it is inside. */
  readonly depth: number;
  /** The Markdown as written, without a heading's or an item's marker. */
  readonly source: string;
  /** The phrases that are set in bold. */
  readonly bold: string[];
  /** True for an item of a numbered list. */
  readonly numbered: boolean;
  /** @internal The title of the section that it is in. */
  under: string | undefined;
  #replaceable: Set<string> | undefined;

  /** @internal */
  constructor(origin: FileOrigin, label: string, line: number, content: BlockContent) {
    super(origin, label, line, content.text);
    this.kind = content.kind;
    this.prose = oneLine(content.prose);
    this.depth = content.depth;
    this.source = content.source;
    this.bold = content.bold;
    this.numbered = content.numbered;
  }

  get sentences(): string[] {
    return this.kind === "code" ? [] : sentencesOf(this.text);
  }

  /** Lets the worker add words and replace these phrases. Every other word has to stay. */
  mayReplace(...phrases: string[]): this {
    this.#replaceable ??= new Set();
    for (const phrase of phrases.filter(Boolean)) this.#replaceable.add(oneLine(phrase));
    return this.mayChange((now) => this.objection(this.text, now.text));
  }

  /** Supports a repair that leaves this block with exactly this text, however it is wrapped. */
  supportedAs(text: string): this {
    return this.supportedBy(({ now, reordered }) =>
      now instanceof Block && !reordered && oneLine(now.text) === oneLine(text) ? supported : undefined,
    );
  }

  /** @internal A piece of its text without the phrases that may be replaced. */
  held(piece: string): string {
    const longestFirst = [...(this.#replaceable ?? [])].sort((a, b) => b.length - a.length);
    return longestFirst.reduce((rest, phrase) => rest.replaceAll(phrase, " "), oneLine(piece));
  }

  /** @internal */
  objection(piece: string, now: string): string | undefined {
    if (shareKept(this.held(piece), now) === 1) return undefined;
    return `${quote(piece)} has lost words that were not at fault. Put them back, and fix only what was reported.`;
  }
}

/** A link or an image, in Markdown or in HTML. */
export interface Link {
  /** The words of a link, or the alt text of an image. */
  text: Value;
  target: Value;
  /** The paragraph, item or row that it is in. */
  block: Block;
}
