import { type ContentNode, valuePart } from "../keep/content.ts";
import { type FileOrigin, Place } from "../place.ts";
import { Value } from "../value.ts";
import { oneLine } from "../values/words.ts";

export interface ElementContent {
  name: string;
  label: string;
  line: number | undefined;
  attributes: [string, string][];
  /** Its own text and its children, in order. */
  content: (string | Element)[];
}

/** An element of an XML or HTML file. Names leave out any namespace prefix, and are in lower case in HTML. */
export class Element extends Place {
  readonly name: string;
  readonly children: Element[];
  readonly attributes: ReadonlyMap<string, Value>;
  /** The text directly inside it. */
  readonly value: Value;
  /** @internal */
  readonly content: (string | Element)[];
  #parent: Element | undefined;

  /** @internal */
  constructor(origin: FileOrigin, { name, label, line, attributes, content }: ElementContent) {
    super(origin, label, line);
    this.name = name;
    this.content = content;
    this.children = content.filter((each) => each instanceof Element);
    for (const child of this.children) child.#parent = this;
    this.attributes = new Map(
      attributes.map(([key, text]) => [key, new Value(origin, `${key} of ${label}`, line, text)]),
    );
    this.value = new Value(origin, label, line, oneLine(content.filter((each) => typeof each === "string").join("")));
  }

  get parent(): Element | undefined {
    return this.#parent;
  }

  /** All the text inside it, at any depth. */
  get text(): string {
    const raw = (each: string | Element): string => (typeof each === "string" ? each : each.content.map(raw).join(""));
    return oneLine(raw(this));
  }

  /** The attribute, or else a blank value. */
  attribute(name: string): Value {
    return (
      this.attributes.get(name) ??
      new Value(this.origin, `${name} of ${this.label}`, this.line, "").absentIn(this, name)
    );
  }

  /** The text of the first child with this name, or else a blank value. */
  field(name: string): Value {
    const child = this.children.find((each) => each.name === name);
    return child?.value ?? new Value(this.origin, `${this.label}/${name}`, this.line, "").absentIn(this, name);
  }

  /** The elements with one of these names, or with any name, among itself and all that are inside it. */
  find(...names: string[]): Element[] {
    const inside = this.children.flatMap((child) => child.find(...names));
    return names.length === 0 || names.includes(this.name) ? [this, ...inside] : inside;
  }
}

export const attributeParts = (element: Element): [string, ContentNode][] =>
  [...element.attributes].map(([name, value]) => [`@${name}`, valuePart(value)]);
