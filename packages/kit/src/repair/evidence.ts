// The common kinds of evidence for `supportedBy`.
import { sentencesOf } from "../markdown/blocks.ts";
import { Value } from "../value.ts";
import { datesIn } from "../values/date.ts";
import type { Decimal } from "../values/decimal.ts";
import { readingsOf } from "../values/notation.ts";
import { oneLine, quote, wordsOf } from "../values/words.ts";
import { type Change, contradicted, type Evidence, supported } from "./change.ts";

/** Undefined is a value that could not be read, and matches nothing. */
type Known = string | number | boolean | Decimal | Value | undefined;
type Source = string | { text: string } | undefined;

const textOf = (known: Known | Source): string =>
  typeof known === "object" ? ("text" in known ? known.text : known.toFixed()) : String(known ?? "");

/** A value as its own file reads it: a cell knows whether its column writes 1.250 for 1250. */
const valueAt = (place: Change["now"], text: string): Value =>
  place instanceof Value && place.text === text ? place : Value.of(text);

function isValue({ after, now }: Change, known: Known): boolean {
  if (after === undefined || known === undefined) return false;
  const value = valueAt(now, after);
  if (known instanceof Value) return value.meaning === known.meaning;
  // A bare number leaves the currency as it was, which `equalTo` compares.
  return typeof known === "object" || typeof known === "number"
    ? value.meaning === textOf(known) + (value.currency ?? "")
    : value.meaning === Value.of(String(known)).meaning;
}

function changesCurrency({ before = "", after = "" }: Change): boolean {
  const [was, is] = [before, after].map((text) => (readingsOf(text).length > 0 ? Value.of(text).currency : undefined));
  return Boolean(was && is && was !== is);
}

/** Supports a change to one of these values, in any spelling of a number or a date. */
export const equalTo =
  (...values: Known[]): Evidence =>
  (change) =>
    !change.reordered && !changesCurrency(change) && values.some((each) => isValue(change, each))
      ? supported
      : undefined;

/** Supports a change to this value, and contradicts any other. `source` names what gives it, such as "the order". */
export const mustBe =
  (value: Known, source: string): Evidence =>
  (change) =>
    value === undefined || change.reordered
      ? undefined
      : (equalTo(value)(change) ?? contradicted(`By ${source} it is ${quote(textOf(value))}. Use that.`));

const BOOLEANS = [/^(?:true|yes|y|on)$/i, /^(?:false|no|n|off)$/i];

/** Supports the same value in another spelling: case, spaces, hyphens, `yes` for `true`, or the form of a number or date. */
export const respelling: Evidence = (change) => {
  const { before, after, was, now, reordered } = change;
  if (!before || !after || reordered || changesCurrency(change)) return undefined;
  const [old, edited] = [valueAt(was, before), valueAt(now, after)];
  const amount = ({ meaning, currency = "" }: Value) => meaning.replace(currency, "");
  // A hyphen that starts a word may be a sign.
  const letters = (text: string) => text.toLowerCase().replace(/(?<=[\p{L}\p{N}])[-_](?=[\p{L}\p{N}])|\s/gu, "");
  const isSame =
    readingsOf(before).length > 0 && readingsOf(after).length > 0
      ? amount(old) === amount(edited)
      : letters(before) === letters(after) || BOOLEANS.some((words) => words.test(before) && words.test(after));
  return isSame ? supported : undefined;
};

/** Supports taking the value out, as for an exact duplicate. */
export const removal: Evidence = ({ after }) => (after ? undefined : supported);

const DENIAL = /\b(?:not|no|never|none|neither|nor|without|cannot)\b|n['’]t\b/gi;
const denialsIn = (text: string) => text.match(DENIAL)?.length ?? 0;
const affirmed = (text: string) =>
  wordsOf(
    text
      .replace(/\bcan(?:not|['’]t)/gi, "can")
      .replace(/\bwon['’]t/gi, "will")
      .replace(DENIAL, " "),
  )
    .filter((word) => !/^(?:do|does|did)$/.test(word))
    .map((word) => word.replace(/s$/, ""))
    .join(" ");
const wording = (text: string) =>
  oneLine(text)
    .toLowerCase()
    .replace(/[.;:]$/, "");

/**
 * Supports text that is one of these texts, or whole sentences of them. It contradicts such a sentence with a denial
 * added or dropped. Part of a sentence is not supported, since the rest may qualify it.
 */
export function quotedFrom(...sources: Source[]): Evidence {
  let known: { whole: Set<string>; byClaim: Map<string, string> } | undefined;
  return ({ after, reordered }) => {
    if (!after || reordered) return undefined;
    if (!known) {
      const passages = sources.map(textOf).flatMap((text) => [text, ...sentencesOf(text)]);
      known = { whole: new Set(passages.map(wording)), byClaim: new Map(passages.map((it) => [affirmed(it), it])) };
    }
    const { whole, byClaim } = known;
    if (whole.has(wording(after))) return supported;
    const sentences = sentencesOf(after);
    const unquoted = sentences.filter((sentence) => !whole.has(wording(sentence)));
    for (const sentence of unquoted) {
      const original = affirmed(sentence) && byClaim.get(affirmed(sentence));
      if (original && denialsIn(original) !== denialsIn(sentence))
        return contradicted(`The original says ${quote(original)}. Keep its meaning.`);
    }
    return sentences.length > 0 && unquoted.length === 0 ? supported : undefined;
  };
}

/** Supports a name, code, number or date that one of these texts states, in a sentence with no denial. */
export const statedIn =
  (...sources: Source[]): Evidence =>
  (change) => {
    if (!change.after || change.reordered) return undefined;
    const tokensOf = (text: string) =>
      text.split(/\s+/).map((token) => token.replace(/^[(["'“‘`]+|[)\]"'”’`.,;:!?]+$/g, ""));
    const phrase = ` ${tokensOf(change.after).join(" ").toLowerCase()} `;
    const states = (sentence: string) =>
      ` ${tokensOf(sentence).join(" ").toLowerCase()} `.includes(phrase) ||
      [...tokensOf(sentence), ...datesIn(sentence)].some((each) => /\d/.test(each) && isValue(change, each));
    const sentences = sources.map(textOf).flatMap(sentencesOf);
    return phrase.trim() && sentences.some((each) => denialsIn(each) === 0 && states(each)) ? supported : undefined;
  };
