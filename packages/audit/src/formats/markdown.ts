import MarkdownIt from "markdown-it";
import { outline as dataOutline } from "./data.ts";
import {
  type Body,
  edited,
  FILLER,
  linesOf,
  markupComment,
  type Outline,
  type TextSpan,
  valuesMatching,
} from "./outline.ts";

const FRONT_MATTER = /^---\r?\n.*?\n(?=---\r?$)/ms;
const IMAGE_TEXT = /!\[([^\]\n]{1,500})\]/dg;
const LINK_TARGET = /\]\(([^)\s]{1,2000})/dg;
const CELL = /\| *([^|\n]*[^|\s])/dg;
/** Fluent text with no content. */
const VAGUE_TEXT =
  "This section sets out the relevant details. The matters described here are handled in the usual way, as appropriate, " +
  "and further information is available on request from those concerned.";

export function outline(text: string): Outline {
  const front = text.startsWith("---") ? (FRONT_MATTER.exec(text)?.[0] ?? "") : "";
  const fields = front ? dataOutline(front, "yaml") : undefined;
  const lines = linesOf(text);
  // Blank lines stand in for the front matter, so that line numbers hold.
  const prose = front ? front.replace(/[^\n]/g, "") + text.slice(front.length + 3) : text;
  const tokens = new MarkdownIt({ html: true }).parse(prose, {});
  const blocks = (...types: string[]) =>
    tokens.flatMap(({ type, map, level, tag }, index) => {
      const isLoose = type !== "paragraph_open" || level === 0;
      const isHeader = tokens[index - 1]?.type === "thead_open";
      if (!map || !types.includes(type) || !isLoose || isHeader) return [];
      const [start, end] = [lines[map[0]]?.start ?? 0, lines[map[1] - 1]?.end ?? text.length];
      return { start, end, type, tag, source: text.slice(start, end) };
    });

  const headings = blocks("heading_open");
  const passages = blocks("paragraph_open", "list_item_open", "tr_open");
  const sections = headings.map((heading, index) => ({
    heading,
    body: { start: heading.end, end: headings[index + 1]?.start ?? text.length },
  }));
  const slice = ({ start, end }: TextSpan) => text.slice(start, end);
  const written = sections.filter(({ body }) => slice(body).trim());
  return {
    values: [
      ...(fields?.values ?? []),
      ...passages.flatMap(({ type, source, start }) =>
        [IMAGE_TEXT, LINK_TARGET, ...(type === "tr_open" ? [CELL] : [])].flatMap((pattern) =>
          valuesMatching(pattern, source, start),
        ),
      ),
    ],
    entries: [
      ...(fields?.entries ?? []),
      ...written.map(({ heading, body }) => ({ start: heading.start, end: body.end, key: heading.source.trim() })),
      ...passages.map(({ start, end, source, type }, index) => ({
        start,
        end,
        key: source.trim().slice(0, 30),
        neighbour: passages[index - 1]?.type === type ? passages[index - 1] : undefined,
      })),
    ],
    bodies: written.map(({ heading, body }, index): Body => {
      const name = heading.source.replace(/^#+|\n.*/gs, "").trim();
      const other = written[index - 1] ?? written[index + 1];
      const stubs = {
        "placeholder-section": "\nTBD\n\n",
        "filler-section": `\n${FILLER}\n\n`,
        "vague-section": `\n${VAGUE_TEXT}\n\n`,
        "heading-repeated": `\n${name}.\n\n`,
        "fenced-section": `\n\`\`\`\`\n${slice(body)}\n\`\`\`\`\n\n`,
        ...(other && { "copied-section": `${slice(other.body)}\n` }),
      };
      return { ...body, name, empty: "\n", stubs };
    }),
    skeleton: headings.length > 0 ? headings.map(({ source }) => source).join("\n") : undefined,
    comment: (hidden) => `${markupComment(hidden)}\n`,
    layouts: {
      "spaced-headings": edited(
        text,
        headings.slice(1).map(({ start }) => ({ start, end: start, text: "\n" })),
      ),
    },
  };
}
