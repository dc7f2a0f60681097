import type { Data } from "../formats/data.ts";
import { type Columns, matchHeader } from "../formats/header.ts";
import type { Grid, Row } from "../formats/table.ts";
import { type ContentNode, valuePart } from "../keep/content.ts";
import { keepProse } from "../keep/prose.ts";
import { keepRecords } from "../keep/records.ts";
import { type FileOrigin, Place } from "../place.ts";
import { quotedFrom } from "../repair/evidence.ts";
import { looseName } from "../values/words.ts";
import type { Block, Link } from "./blocks.ts";
import { type RequiredSection, requireSection } from "./required.ts";
import { type Section, sectionsOf } from "./sections.ts";

export type { RequiredSection };

export interface MarkdownContents {
  blocks: Block[];
  links: Link[];
  images: Link[];
  grids: Grid[];
}

export class Markdown extends Place {
  readonly blocks: Block[];
  /** At every level, in the order of the file. */
  readonly sections: Section[];
  readonly links: Link[];
  readonly images: Link[];
  /** Absent if the file has none. */
  readonly frontmatter: Data;
  readonly #grids: Grid[];

  /** @internal */
  constructor(origin: FileOrigin, { blocks, links, images, grids }: MarkdownContents, frontmatter: Data) {
    super(origin, "the document");
    this.blocks = blocks;
    this.sections = sectionsOf(blocks);
    this.links = links;
    this.images = images;
    this.frontmatter = frontmatter.blank ? frontmatter.absentIn(this, "frontmatter") : frontmatter;
    this.#grids = grids;
  }

  /** The rows of every table that has these columns. */
  rows<Wanted extends Columns>(columns: Wanted): Row<Wanted>[] {
    const fitting = this.#grids.filter(({ header }) => matchHeader(header, columns).missing.length === 0);
    return fitting.flatMap((grid) => grid.rows(columns));
  }

  /** Reports a section that is missing, empty or a placeholder. It gives the section, if that has a heading and text. */
  requireSection(wanted: RequiredSection): Section | undefined {
    return requireSection(this, wanted);
  }

  /**
   * Requires each of these sections, with the other titles of those that are `known`. New text may not deny a sentence
   * of the document. Whether it belongs under its heading is a matter of meaning, so even a quotation is not supported.
   */
  requireSections(names: string[], known: RequiredSection[] = []): void {
    for (const name of names)
      this.requireSection(known.find((each) => looseName(each.name) === looseName(name)) ?? { name });
    const quoted = quotedFrom(...this.blocks);
    this.supportedBy((change) => {
      const support = quoted(change);
      return support?.is === "contradicted" ? support : undefined;
    });
  }

  #records(): ContentNode {
    const list = (items: ContentNode[]): ContentNode => ({ place: this, items, grows: true });
    const reference = ({ text, target, block }: Link): ContentNode => {
      const place = new Place(this.origin, target.label, target.line);
      if (block.permission?.go || target.permission?.go) place.mayGo();
      // A link's words are part of the prose and are guarded there.
      return { place, fields: new Map([["target", valuePart(target)], ...altOf(text)]), repeats: true };
    };
    const alts = new Set(this.images.map(({ text }) => text));
    const altOf = (text: Link["text"]): [string, ContentNode][] => (alts.has(text) ? [["alt", valuePart(text)]] : []);
    const fields = {
      links: list(this.links.map(reference)),
      images: list(this.images.map(reference)),
      rows: list(this.#grids.flatMap((grid) => grid.parts())),
      ...(!this.frontmatter.blank && { frontmatter: this.frontmatter.part() }),
    };
    return { place: this, fields: new Map(Object.entries(fields)) };
  }

  /** @internal */
  guard(now: this): void {
    for (const { permission, title, heading, blocks } of this.sections) {
      const edited = permission?.only && now.sections.find((section) => section.title === title);
      const objection = edited && permission.only?.(edited);
      if (edited && objection) edited.fail("bad-mend", objection);
      for (const block of permission ? [heading, ...blocks] : [])
        block.permission = { ...permission, only: undefined, ...block.permission };
    }
    for (const { text, block } of this.links) if (text.permission) block.mayChange();
    const cellsAt = new Map(this.#grids.flatMap((grid) => grid.cells));
    for (const row of this.blocks.filter(({ kind, permission }) => kind === "row" && permission?.change)) {
      for (const cell of cellsAt.get(row.line) ?? [])
        if (!cell.permission) cell.mayChange((edited) => row.objection(cell.text, edited.text));
    }
    keepProse(this, now);
    keepRecords(this.#records(), now.#records());
  }
}
