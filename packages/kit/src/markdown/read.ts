import MarkdownIt, { type Token } from "markdown-it";
import { Data } from "../formats/data.ts";
import type { Element } from "../formats/element.ts";
import { type Cells, Grid } from "../formats/table.ts";
import { type FileOrigin, Unreadable } from "../place.ts";
import { hides } from "../repair/disguise.ts";
import { Value } from "../value.ts";
import { PLAIN } from "../values/notation.ts";
import { quote } from "../values/words.ts";
import { Block, type BlockKind } from "./blocks.ts";
import { Markdown, type MarkdownContents } from "./document.ts";
import { FRONTMATTER } from "./frontmatter.ts";
import { type HtmlParser, type Inline, readInline, referencesIn } from "./inline.ts";

const HIDES = /^\s*<(template|\w+(?=[^>]*(?:\shidden\b|display\s*:\s*none)))/i;

/** Reads CommonMark with tables, strikethrough, HTML, and YAML or TOML front matter. */
export async function readMarkdown(file: string, origin: FileOrigin, isMdx = false): Promise<Markdown> {
  const [matter = ""] = FRONTMATTER.exec(file) ?? [];
  const frontmatter = await readFrontMatter(matter.replace(/\S+\s*$/, ""), origin);
  const text = matter.replace(/[^\n]/g, "") + file.slice(matter.length);
  const html = /<[a-z]/i.test(text) ? await import("../formats/html.ts") : undefined;

  const parser = new MarkdownIt({ html: true });
  // In MDX, what stands between tags is Markdown, and indenting it does not make it code.
  if (isMdx) parser.disable(["code", "html_block"]);
  // Targets are reported as they were written, and none is dropped for its scheme.
  parser.normalizeLink = (url) => url;
  parser.validateLink = () => true;
  const contents = collect(
    parser.parse(text, {}),
    origin,
    html && ((piece, line) => html.parseHtml(piece, origin, line)),
  );
  if (!contents.blocks.some(({ kind }) => kind !== "code" && kind !== "heading")) {
    throw new Unreadable(
      origin,
      "The document has no text outside headings, comments and code blocks. Write it out.",
      undefined,
      { lacking: true },
    );
  }
  return new Markdown(origin, contents, frontmatter);
}

/** `matter` has its opening line, so that line numbers hold. */
async function readFrontMatter(matter: string, origin: FileOrigin): Promise<Data> {
  if (matter.startsWith("+++")) return (await import("../formats/toml.ts")).readToml(matter.slice(3), origin);
  return matter
    ? (await import("../formats/yaml.ts")).readYaml(matter, origin)
    : new Data(origin, "", 1, { kind: "absent" });
}

function collect(tokens: Token[], origin: FileOrigin, parseHtml: HtmlParser | undefined): MarkdownContents {
  const contents: MarkdownContents = { blocks: [], links: [], images: [], grids: [] };
  let [line, lists] = [1, 0];
  let rows: Cells[] = [];
  let cells: Inline[] | undefined;
  let hiddenBy: string | undefined;

  function add(kind: BlockKind, inline: Inline, source: string, depth = lists, numbered = false) {
    const { text, prose = kind === "code" ? "" : text, bold, references } = inline;
    if (text.trim() === "" && references.length === 0) return;
    const block = new Block(origin, quote(text), line, { kind, text, prose, depth, source, bold, numbered });
    contents.blocks.push(block);
    for (const { kind, text, target, line } of references) {
      const name = `the ${kind} ${quote(target)}`;
      const words = new Value(origin, `the ${kind === "image" ? "alt " : ""}text of ${name}`, line, text);
      contents[`${kind}s`].push({ text: words, target: new Value(origin, name, line, target), block });
    }
  }

  for (const [index, token] of tokens.entries()) {
    if (token.map) line = token.map[0] + 1;
    // A hidden element that is left open hides the Markdown that follows, up to its end tag.
    if (token.type === "html_block") hiddenBy ??= HIDES.exec(token.content)?.[1];
    if (hiddenBy) {
      if (token.content.includes(`</${hiddenBy}`)) hiddenBy = undefined;
    } else if (token.type.includes("_list_")) lists += token.nesting;
    else if (token.type === "fence" || token.type === "code_block") {
      add("code", { text: token.content, bold: [], references: [] }, token.content);
    } else if (token.type === "html_block" && parseHtml) {
      const root = parseHtml(token.content, line);
      const level = Number(/^\s*<h([1-6])\b[^\n]*<\/h\1>\s*$/i.exec(token.content)?.[1] ?? 0);
      const inline = { text: shownText(root), bold: [], references: referencesIn(root) };
      add(level ? "heading" : "paragraph", inline, token.content, level || lists);
    } else if (token.type === "tr_open") cells = [];
    else if (token.type === "tr_close" && cells) {
      const texts = cells.map(({ text }) => text.trim());
      const [bold, references] = [cells.flatMap((cell) => cell.bold), cells.flatMap((cell) => cell.references)];
      // The header row names the columns: it is no more the table's text than a heading is a section's.
      const [text, prose] = rows.length > 0 ? [texts.join(" "), cells.map((cell) => cell.prose).join(" ")] : ["", ""];
      add("row", { text, prose, bold, references }, texts.join(" | "));
      rows.push({ line, texts });
      cells = undefined;
    } else if (token.type === "table_close") {
      const filled = rows.slice(1).filter(({ texts }) => texts.some(Boolean));
      contents.grids.push(new Grid(origin, rows[0]?.texts ?? [], filled, 0, PLAIN));
      rows = [];
    } else if (token.type === "inline") {
      const inline = readInline(token.children ?? [], line, parseHtml);
      const [outer, opener] = [tokens[index - 2], tokens[index - 1]];
      if (cells) cells.push(inline);
      else if (opener?.type === "heading_open") add("heading", inline, token.content, Number(opener.tag.slice(1)));
      else if (outer?.type === "list_item_open") add("item", inline, token.content, lists, outer.info !== "");
      else add("paragraph", inline, token.content);
    }
  }
  return contents;
}

function shownText(node: string | Element): string {
  if (typeof node === "string") return node;
  const tag = `<${node.name}${[...node.attributes].map(([name, { text }]) => ` ${name}="${text}"`).join("")}>`;
  return ["script", "style", "pre", "del", "s"].includes(node.name) || hides(tag)
    ? ""
    : node.content.map(shownText).join("");
}
