// A field that holds several values: a list, an object, or a text that lists them.
import { Data } from "../formats/data.ts";
import { contradicted, supported } from "../repair/change.ts";
import { removal } from "../repair/evidence.ts";
import { Value } from "../value.ts";
import { quote } from "../values/words.ts";
import { BLOCKER, conform, faultOf, inForm, isGap, keyOf } from "./conform.ts";
import type { Form } from "./forms.ts";

export interface Several extends Form {
  /** It is a list of different values in this form. A single one need not be in a list. */
  list?: boolean;
  /** It may also be a list or an object, with values in this form at any depth. */
  nested?: boolean;
  /** An object with one of these fields has its value there. Its other fields describe it, as `alt` does an image. */
  under?: string[];
  /** The values that a text lists. For a `list` they are separated by commas unless this says otherwise. */
  split?(text: string): string[];
}

interface Leaf {
  /** The names of the fields that lead to it. */
  path: string;
  value: Value;
}

function leavesOf(value: Value, path: string[] = [], under: string[] = []): Leaf[] {
  if (!(value instanceof Data) || value.single) return [{ path: JSON.stringify(path), value }];
  if (value.kind === "list") return value.items.flatMap((item) => leavesOf(item, path, under));
  const own = [...value.fields].filter(([name]) => under.includes(name));
  return (own.length > 0 ? own : [...value.fields]).flatMap(([name, field]) => leavesOf(field, [...path, name], under));
}

const byCommas = (text: string) => text.split(/[,;]/).flatMap((piece) => piece.trim() || []);

/**
 * As `conform`, for several values, which may have to come from `source`. It gives undefined for a field with one, and
 * else a function that says what the edited field has lost.
 */
export function conformSeveral(value: Value, field: Several, source: Value | undefined) {
  const split = field.split ?? (field.list ? byCommas : undefined);
  if (!field.nested && !split) return undefined;
  if (!source && !value.single) {
    conformLeaves(value, field);
    return () => undefined;
  }
  const piecesOf = (some: Value, path?: string[]) =>
    leavesOf(some, path).flatMap((leaf) =>
      split ? split(leaf.value.text).map((text) => ({ ...leaf, value: Value.of(text) })) : leaf,
    );
  const origin = source ?? value;
  const pieces = piecesOf(origin);
  const isSound = !source && field.accepts(value.text) && !(field.list && pieces.length > 1);
  if (origin.single && (!split || isSound || isGap(origin))) return undefined;

  const texts = pieces.map((piece) => (piece.value.blank ? "" : inForm(piece.value, field)));
  const isSettled = !texts.includes(undefined);
  const fix = !isSettled ? BLOCKER : source ? `Take it from ${source.label}.` : `Write ${JSON.stringify(texts)}.`;
  const wanted = field.list ? `a list, with each item ${field.wanted}` : field.wanted;
  value.fail("form", `${value.label} ${faultOf(value)}. It has to be ${wanted}. ${fix}`);

  const idOf = (leaf: Leaf) => leaf.path + keyOf(leaf.value, field);
  const known = pieces.filter((_, index) => texts[index] !== undefined);
  const [ids, paths] = [new Set(known.map(idOf)), new Set(known.map(({ path }) => path))];
  value.supportedBy(removal, ({ after, path, reordered }) => {
    if (after === undefined || reordered) return undefined;
    const strange = piecesOf(Value.of(after), path).find((piece) => !ids.has(idOf(piece)));
    if (!strange) return isSettled ? supported : undefined;
    const isKnown = isSettled && paths.has(strange.path);
    return isKnown ? contradicted(`The original has no ${quote(strange.value.text)}. Keep to its values.`) : undefined;
  });
  return (now: Value) => {
    const kept = new Set(piecesOf(now).map(idOf));
    const lost = isGap(now) ? undefined : known.find((piece) => !kept.has(idOf(piece)));
    return lost && `${now.label} lacks ${quote(lost.value.text)}. Keep every value of the original.`;
  };
}

function conformLeaves(value: Value, field: Several): void {
  const met = new Set<string>();
  for (const { value: leaf } of leavesOf(value, [], field.under)) {
    const key = keyOf(leaf, field);
    if (!field.list || !met.has(key)) conform(leaf, field);
    else
      leaf
        .mayGo()
        .supportedBy(removal)
        .fail("repeated", `${leaf.label} repeats ${quote(leaf.text)}. Keep one.`);
    met.add(key);
  }
}
