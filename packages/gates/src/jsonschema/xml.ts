import { SaxesParser } from "saxes";
import type { Document } from "./documents.ts";
import { ParseError } from "./values.ts";

interface Element {
  line: number;
  text: string;
  /** Attributes and child elements, by their names without a prefix. */
  fields: Map<string, Element[]>;
}

/** XML as fields: a repeated element is a list, and the text of an element that has fields is under `$text`. */
export function parseXml(name: string, text: string, maxDepth: number): Document {
  const parser = new SaxesParser({ xmlns: true });
  const top: Element = { line: 1, text: "", fields: new Map() };
  const open = [top];
  function add(field: string, value = ""): Element {
    const element = { line: parser.line, text: value, fields: new Map() };
    const { fields } = open.at(-1) ?? top;
    if (!fields.get(field)?.push(element)) fields.set(field, [element]);
    return element;
  }
  parser.on("opentag", ({ local, uri, attributes }) => {
    if (open.push(add(local)) > maxDepth) parser.fail(`it is nested more than ${maxDepth} levels deep`);
    if (open.length === 2 && uri) add("xmlns", uri);
    for (const each of Object.values(attributes)) if (!/^xmlns(?::|$)/.test(each.name)) add(each.local, each.value);
  });
  parser.on("closetag", () => open.pop());
  const append = (piece: string) => {
    (open.at(-1) ?? top).text += piece;
  };
  parser.on("text", append);
  parser.on("cdata", append);
  try {
    parser.write(text).close();
  } catch (error) {
    const why = (error as Error).message.replace(/^\d+:\d+: |\.$/g, "");
    throw new ParseError(`${name} is not valid XML: ${why}`, parser.line);
  }
  return { value: contentOf(top), lineOf: (keys) => lineOf(top, keys) };
}

function contentOf({ text, fields }: Element): unknown {
  if (fields.size === 0) return text.trim();
  const inner = [...fields].map(([name, some]) => [
    name,
    some.length > 1 ? some.map(contentOf) : some.map(contentOf)[0],
  ]);
  return Object.fromEntries(text.trim() === "" ? inner : [...inner, ["$text", text.trim()]]);
}

function lineOf({ line, fields }: Element, [key = "", ...rest]: readonly string[]): number {
  const some = fields.get(key) ?? [];
  const inner = some[some.length > 1 ? Number(rest.shift() ?? 0) : 0];
  return inner ? lineOf(inner, rest) : line;
}
