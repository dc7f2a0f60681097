// Reads and edits chosen elements of a part as it streams by, since a sheet is too large to hold as one tree.
import { SaxesParser } from "saxes";
import { Refusal } from "../../system/refusal.ts";

/** A row of 16,384 cells, each with a formula and a value, has a quarter as many. */
const MAX_ELEMENTS = 200_000;
const MAX_DEPTH = 100;

export interface Element {
  /** The namespace prefix with its colon, or "". */
  prefix: string;
  name: string;
  attributes: Record<string, string>;
  children: Element[];
  text: string;
}

type Selector = string | ((name: string, depth: number) => boolean);

/** Visits each outermost element that is selected, with where it starts and ends. Returning false ends the scan. */
export function scan(
  xml: string,
  selector: Selector,
  visit: (element: Element, start: number, end: number) => unknown,
): void {
  const isSelected = typeof selector === "string" ? (name: string) => name === selector : selector;
  const parser = new SaxesParser();
  const open: Element[] = [];
  let [depth, start, size, isEnded] = [0, 0, 0, false];
  parser.on("error", ({ message }) => {
    throw new Refusal(`its XML is damaged (${message.replace(/\.$/, "")}). Open it in a spreadsheet and save it again`);
  });
  parser.on("opentag", ({ name: tag, attributes }) => {
    const name = tag.slice(tag.indexOf(":") + 1);
    if (++depth > MAX_DEPTH) parser.fail(`it nests more than ${MAX_DEPTH} levels deep`);
    if (open.length === 0) {
      if (!isSelected(name, depth)) return;
      [start, size] = [xml.lastIndexOf("<", parser.position - 1), 0];
    }
    if (++size > MAX_ELEMENTS) parser.fail(`one element holds more than ${MAX_ELEMENTS} others`);
    const element = { prefix: tag.slice(0, -name.length), name, attributes, children: [], text: "" };
    open.at(-1)?.children.push(element);
    open.push(element);
  });
  parser.on("closetag", () => {
    depth--;
    const element = open.pop();
    if (element && open.length === 0 && !isEnded) isEnded = visit(element, start, parser.position) === false;
  });
  const append = (text: string) => {
    const element = open.at(-1);
    if (element) element.text += text;
  };
  parser.on("text", append);
  parser.on("cdata", append);
  for (let at = 0; at < xml.length && !isEnded; at += 2 ** 16) parser.write(xml.slice(at, at + 2 ** 16));
  if (!isEnded) parser.close();
}

export function elementsOf(xml: string, selector: Selector): Element[] {
  const found: Element[] = [];
  scan(xml, selector, (element) => found.push(element));
  return found;
}

/** Puts what `edit` returns in place of each selected element. Undefined leaves the element as it was written. */
export function rewrite(xml: string, selector: Selector, edit: (element: Element) => Element[] | undefined): string {
  const pieces: string[] = [];
  let copied = 0;
  scan(xml, selector, (element, start, end) => {
    const edited = edit(element);
    if (!edited) return;
    pieces.push(xml.slice(copied, start), edited.map(serialize).join(""));
    copied = end;
  });
  return pieces.join("") + xml.slice(copied);
}

export const childOf = (element: Element | undefined, name: string): Element | undefined =>
  element?.children.find((child) => child.name === name);

/** A new element in the namespace of `peer`. */
export const elementLike = (peer: Element, name: string, parts: Partial<Element> = {}): Element => ({
  prefix: peer.prefix,
  name,
  attributes: {},
  children: [],
  text: "",
  ...parts,
});

const escaped = (text: string, marks: RegExp) => text.replace(marks, (mark) => `&#${mark.charCodeAt(0)};`);

function serialize({ prefix, name, attributes, children, text }: Element): string {
  const pairs = Object.entries(attributes).map(([key, value]) => ` ${key}="${escaped(value, /[&<"\t\n\r]/g)}"`);
  const content = children.length > 0 ? children.map(serialize).join("") : escaped(text, /[&<>\r]/g);
  return `<${prefix}${name}${pairs.join("")}${content ? `>${content}</${prefix}${name}>` : "/>"}`;
}
