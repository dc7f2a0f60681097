import type { Token } from "markdown-it";
import type { Element } from "../formats/element.ts";
import { hides } from "../repair/disguise.ts";

export interface Reference {
  kind: "link" | "image";
  text: string;
  target: string;
  line: number;
}

/** What a reader sees of a run of Markdown. */
export interface Inline {
  text: string;
  /** The text without its code spans, where it has any. */
  prose?: string;
  bold: string[];
  references: Reference[];
}

/** Parses a piece of HTML that starts at a line. */
export type HtmlParser = (html: string, line: number) => Element;

export function referencesIn(root: Element): Reference[] {
  return root.find("a", "img").flatMap((element): Reference[] => {
    const line = element.line ?? 1;
    const attribute = (name: string) => element.attribute(name).text;
    if (element.name === "img") return [{ kind: "image", text: attribute("alt"), target: attribute("src"), line }];
    return element.attributes.has("href")
      ? [{ kind: "link", text: element.text, target: attribute("href"), line }]
      : [];
  });
}

const VOID = /^(?:img|br|hr|input|wbr|source)$/;

export function readInline(tokens: Token[], firstLine: number, parseHtml: HtmlParser | undefined): Inline {
  const inline: Inline = { text: "", bold: [], references: [] };
  let [line, struck, boldFrom] = [firstLine, 0, 0];
  let link = { target: "", line, from: 0 };
  const spans: [number, number][] = [];
  /** The element that hides what follows, and how many of its name are open. */
  let hidden: { name: string; open: number } | undefined;
  for (const token of tokens) {
    const [, closes, name] =
      (token.type === "html_inline" && /^<(\/?)([\w-]+)/.exec(token.content.toLowerCase())) || [];
    if (name && !closes && !VOID.test(name) && hides(token.content)) hidden ??= { name, open: 0 };
    if (hidden && hidden.name === name) hidden.open += closes ? -1 : 1;
    if (hidden?.open === 0) hidden = undefined;
    const attribute = (name: string) => String(token.attrGet(name) ?? "");
    if (token.type === "softbreak" || token.type === "hardbreak") {
      inline.text += "\n";
      line++;
    } else if (token.type === "s_open" || token.type === "s_close") struck += token.nesting;
    // Text that is struck out has been withdrawn.
    else if (struck > 0 || hidden) continue;
    else if (token.type === "text" || token.type === "code_inline") {
      if (token.type === "code_inline") spans.push([inline.text.length, inline.text.length + token.content.length]);
      inline.text += token.content;
    } else if (token.type === "strong_open") boldFrom = inline.text.length;
    else if (token.type === "strong_close") inline.bold.push(inline.text.slice(boldFrom).replaceAll("\n", " ").trim());
    else if (token.type === "link_open") link = { target: attribute("href"), line, from: inline.text.length };
    else if (token.type === "link_close") {
      inline.references.push({
        kind: "link",
        text: inline.text.slice(link.from),
        target: link.target,
        line: link.line,
      });
    } else if (token.type === "image") {
      const { text } = readInline(token.children ?? [], line, undefined);
      inline.references.push({ kind: "image", text, target: attribute("src"), line });
    } else if (token.type === "html_inline") {
      if (/^<br\b/i.test(token.content)) inline.text += " ";
      else if (parseHtml) inline.references.push(...referencesIn(parseHtml(token.content, line)));
      line += token.content.split("\n").length - 1;
    }
  }
  const between = [...spans, []].map(([start], index) => inline.text.slice(spans[index - 1]?.[1] ?? 0, start));
  return { ...inline, prose: between.join(" ") };
}
