import { parseXml, XmlElement, XmlError, XmlText } from "@rgrove/parse-xml";
import { type ContentNode, valuePart } from "../keep/content.ts";
import { keepRecords } from "../keep/records.ts";
import { limitDepth } from "../limits.ts";
import { type FileOrigin, Unreadable } from "../place.ts";
import { groupBy } from "../values/words.ts";
import { attributeParts, Element } from "./element.ts";

/** A parsed XML or HTML file. */
export interface Markup {
  root: Element;
  /** @internal */
  guard(now: this): void;
}

/** Reads XML. Entities that a DTD defines are refused, so nothing is fetched or expanded. */
export function readXml(text: string, origin: FileOrigin): Markup {
  // Elements come in the order of the file, so one pass over the text counts the lines for all of them.
  let [offset, line] = [0, 1];
  function elementOf(node: XmlElement, parent: string, depth: number): Element {
    for (; offset < node.start; offset++) if (text[offset] === "\n") line++;
    limitDepth(depth, origin, line);
    const name = node.name.replace(/^.*:/, "");
    const start = { name, line, label: parent ? `${parent}/${name}` : name };
    const content = node.children.flatMap((child): string | Element | [] => {
      if (child instanceof XmlElement) return elementOf(child, name, depth + 1);
      return child instanceof XmlText ? child.text : [];
    });
    return new Element(origin, { ...start, attributes: Object.entries(node.attributes), content });
  }

  const root = elementOf(parseOrThrow(text, origin), "", 0);
  return { root, guard: (now) => keepRecords(partOf(root), partOf(now.root)) };
}

function parseOrThrow(text: string, origin: FileOrigin): XmlElement {
  try {
    const { root } = parseXml(text, { includeOffsets: true });
    if (root) return root;
    throw new Unreadable(origin, "The file has no XML element. Put its content back.");
  } catch (error) {
    if (!(error instanceof XmlError)) throw error;
    const [why] = error.message.split("\n");
    throw new Unreadable(origin, `This is not well-formed XML: ${why}. Correct the syntax.`, error.line);
  }
}

/** Children are listed by name, so a field of a new name may be added, but not one more record of a kind. */
function partOf(element: Element): ContentNode {
  const lists = [...groupBy(element.children, ({ name }) => name)].map(([name, children]): [string, ContentNode] => [
    name,
    { place: element, items: children.map(partOf) },
  ]);
  const text: [string, ContentNode] = ["#text", valuePart(element.value)];
  return { place: element, fields: new Map([text, ...attributeParts(element), ...lists]) };
}
