import type { Place } from "../place.ts";
import type { Value } from "../value.ts";

/** The content of a file without its layout: a value, named fields, or items whose order does not matter. */
export interface ContentNode {
  place: Place;
  value?: string;
  fields?: Map<string, ContentNode>;
  items?: ContentNode[];
  /** Items may be added without permission. */
  grows?: boolean;
  /** This item may be added even to a list that may not grow. */
  inert?: boolean;
  /** A copy of this item is nothing suspicious. */
  repeats?: boolean;
  /** It names its record, so permission to change the record does not reach it. */
  pinned?: boolean;
  /** With permission to change it may take any shape, as code may, provided that it keeps most of its words. */
  rewritable?: boolean;
}

/** A file as a reader understood it. */
export interface ParsedFile {
  /** @internal Reports on `now`, a later reading of the same file, whatever it lost of this one without permission. */
  guard(now: this): void;
  /** @internal Applies to `original`, which could not be read, what makes `edited`, the text of this, readable. */
  fix?(original: string, edited: string): string;
}

export const valuePart = (value: Value): ContentNode => ({ place: value, value: value.meaning });

export const childrenOf = (part: ContentNode): ContentNode[] => part.items ?? [...(part.fields?.values() ?? [])];

/** The values in a part, without the names of kinds of syntax. */
export function textOf(part: ContentNode): string {
  const named = part.rewritable ? [...(part.fields ?? [])].filter(([name]) => name !== "type") : undefined;
  return part.value ?? (named?.map(([, field]) => field) ?? childrenOf(part)).map(textOf).join(" ").trim();
}

/** Makes a function that gives two parts the same number exactly when they have the same content, `ordered` or not. */
export function fingerprinter(ordered = false): (part: ContentNode) => number {
  const [numbers, known] = [new Map<string, number>(), new Map<ContentNode, number>()];
  function describe({ value, items, fields = new Map<string, ContentNode>() }: ContentNode): string {
    if (value !== undefined) return `=${value}`;
    if (items) return `[${ordered ? items.map(fingerprint) : items.map(fingerprint).sort()}`;
    return `{${[...fields].map(([name, field]) => `${JSON.stringify(name)}${fingerprint(field)}`).sort()}`;
  }
  function fingerprint(part: ContentNode): number {
    let number = known.get(part);
    if (number === undefined) {
      const description = describe(part);
      number = numbers.get(description) ?? numbers.size;
      numbers.set(description, number);
      known.set(part, number);
    }
    return number;
  }
  return fingerprint;
}
