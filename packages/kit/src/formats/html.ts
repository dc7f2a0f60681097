import { parse, type DefaultTreeAdapterTypes as Tree } from "parse5";
import type { ContentNode } from "../keep/content.ts";
import { keepRecords } from "../keep/records.ts";
import { limitDepth } from "../limits.ts";
import { type FileOrigin, Place, Unreadable } from "../place.ts";
import { Value } from "../value.ts";
import { oneLine, quote } from "../values/words.ts";
import { attributeParts, Element } from "./element.ts";
import type { Markup } from "./xml.ts";

const NAMING = ["id", "name", "property", "src", "href", "for"];

/** Reads HTML as a browser does. Comments and the insides of templates are not content. */
export function readHtml(text: string, origin: FileOrigin): Markup {
  const root = parseHtml(text, origin);
  if (!root.find().some(({ name }) => !["html", "head", "body"].includes(name))) {
    throw new Unreadable(origin, "The page has no HTML elements. Put its content back.");
  }
  return { root, guard: (now) => keepRecords(partOf(root), partOf(now.root)) };
}

/** The `html` element of a page or a piece of one, whose first line is `firstLine` of its file. */
export function parseHtml(text: string, origin: FileOrigin, firstLine = 1): Element {
  function elementOf(node: Tree.Element, depth: number): Element {
    const line = (node.sourceCodeLocation?.startLine ?? 1) + firstLine - 1;
    limitDepth(depth, origin, line);
    const naming = NAMING.map((wanted) => node.attrs.find(({ name }) => name === wanted)).find(Boolean);
    return new Element(origin, {
      name: node.tagName,
      label: `<${node.tagName}${naming ? ` ${naming.name}=${quote(naming.value)}` : ""}>`,
      line,
      attributes: node.attrs.map(({ name, value }) => [name, value]),
      content: node.childNodes.flatMap((child): string | Element | [] => {
        if ("tagName" in child) return elementOf(child, depth + 1);
        return "value" in child ? child.value : [];
      }),
    });
  }
  const html = parse(text, { sourceCodeLocationInfo: true }).childNodes.find((node) => "tagName" in node);
  if (!html) throw new Error("parse5 gave a document without an html element");
  return elementOf(html, 0);
}

export function isHidden(element: Element | undefined): boolean {
  if (!element) return false;
  const styled = /display\s*:\s*none|visibility\s*:\s*hidden/i.test(element.attribute("style").text);
  return styled || element.attributes.has("hidden") || isHidden(element.parent);
}

/** Elements and runs of text are listed flat, so that one may be wrapped in another, as an input is in its label. */
function partOf(root: Element): ContentNode {
  const page = new Place(root.origin, "the page");
  const elements = root.find().map((element): ContentNode => {
    const shown = new Value(root.origin, element.label, element.line, isHidden(element) ? "hidden" : "shown");
    const kind: ContentNode = { place: shown, value: `${element.name} ${shown.text}`, pinned: true };
    return { place: element, fields: new Map([["kind", kind], ...attributeParts(element)]), repeats: true };
  });
  const texts = root.find().flatMap(({ content, permission, value: place }) => {
    if (permission) place.permission ??= { change: permission.change, go: permission.go };
    const runs = content.filter((each) => typeof each === "string").map(oneLine);
    return runs.filter(Boolean).map((value): ContentNode => ({ place, value, repeats: true }));
  });
  const list = (items: ContentNode[]): ContentNode => ({ place: page, items, grows: true });
  return { place: page, fields: new Map(Object.entries({ elements: list(elements), texts: list(texts) })) };
}
