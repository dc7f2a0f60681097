import type { Data } from "../formats/data.ts";
import { type Columns, type Grid, matchHeader, type Row } from "../formats/table.ts";
import { type ContentNode, valuePart } from "../keep/content.ts";
import { keepProse } from "../keep/prose.ts";
import { keepRecords } from "../keep/records.ts";
import { type FileOrigin, Place } from "../place.ts";
import { hollowness } from "../values/substance.ts";
import { wordsOf } from "../values/words.ts";
import type { Block, Link } from "./blocks.ts";
import { type Section, sectionsOf } from "./sections.ts";

export interface MarkdownContents {
  blocks: Block[];
  links: Link[];
  images: Link[];
  grids: Grid[];
}

export interface RequiredSection {
  /** The title to suggest when it is missing. */
  name: string;
  /** The titles that it goes by. */
  title: RegExp;
  /** How many different words it needs, beside those of its title. The default is 8. */
  words?: number;
  /** What its text must cover, worded to follow "does not say", with a pattern that shows it does. */
  says?: Record<string, RegExp>;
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

  /** The section, if it is there and has substance. Otherwise this reports what it lacks. */
  requireSection(wanted: RequiredSection): Section | undefined {
    // The document's own title has everything beneath it, which would meet any demand.
    const [first] = this.sections;
    const title = first?.subsections.length && first.blocks.at(-1) === this.blocks.at(-1) ? first : undefined;
    const candidates = this.sections.filter((section) => section !== title && wanted.title.test(section.title));
    const sound = candidates.find((section) => !this.#lack(section, wanted));
    if (sound) return sound;

    const [section] = candidates;
    const topics = Object.keys(wanted.says ?? {}).join(" and ");
    const fix = topics ? `that says ${topics}` : "with its real content";
    if (!section) this.fail(`no-section:${wanted.name}`, `There is no "${wanted.name}" section. Add one ${fix}.`);
    else {
      section.fail(
        `weak-section:${wanted.name}`,
        `The section "${section.title}" ${this.#lack(section, wanted)}. Write it out.`,
      );
      for (const block of section.blocks) block.mayChange();
      if (section.prose[0]) section.heading.mayChange();
    }
    return undefined;
  }

  #lack(section: Section, { words = 8, says = {} }: RequiredSection): string | undefined {
    const { text, title } = section;
    if (text === "") return "has no text under its heading (comments and code blocks do not count)";
    const hollow = hollowness(text, { words, unlike: title });
    if (hollow) return hollow;
    const key = wordsOf(text).join(" ");
    const apart = (other: Section) =>
      other !== section && !other.blocks.includes(section.heading) && !section.blocks.includes(other.heading);
    const twin = this.sections.find((other) => wordsOf(other.text).join(" ") === key && apart(other));
    if (twin) return `has the same text as ${twin.label}`;
    const unsaid = Object.keys(says).filter((topic) => !says[topic]?.test(text));
    return unsaid.length > 0 ? `does not say ${unsaid.join(", or ")}` : undefined;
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
