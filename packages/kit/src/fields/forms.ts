// The forms that fields of many formats take. Each can also tell what a value in another spelling says.
import type { Value } from "../value.ts";
import { isCurrency, isGtin } from "../values/codes.ts";
import { type Decimal, decimal } from "../values/decimal.ts";
import { misspelt } from "../values/spelling.ts";
import { hollowness } from "../values/substance.ts";
import { looseName, wordsOf } from "../values/words.ts";

/** How a value has to be written. */
export interface Form {
  /** Follows "It has to be". */
  wanted: string;
  accepts(text: string): boolean;
  /** What a value says, written in this form. Undefined if that is not certain. */
  read?(value: Value): string | undefined;
  /** The same for two accepted texts that say the same. */
  key?(text: string): string;
  /** It is a code, so another spelling of the same number is another value. */
  verbatim?: boolean;
  /** Its type in JSON and YAML, where that matters. */
  kind?: "string" | "number" | "boolean";
}

/** The number in a value, beside any currency. Undefined if it has none or could be two, and nothing is reported. */
export function amountOf({ meaning, currency = "" }: Value): Decimal | undefined {
  const digits = meaning.replace(currency, "");
  return /^-?\d+(?:\.\d+)?$/.test(digits) ? decimal(digits) : undefined;
}

const SIGNS: Record<string, string> = { "€": "EUR", EURO: "EUR", EUROS: "EUR", "£": "GBP", US$: "USD", "₹": "INR" };
const SHARED_SIGNS: Record<string, RegExp> = { $: /^(?:USD|CAD|AUD|NZD|SGD|HKD|MXN)$/, "¥": /^(?:JPY|CNY)$/ };

/** The ISO 4217 code for a sign or a code. A sign that several currencies share stands for `usual`, if that has it. */
export function currencyCode(written: string, usual = ""): string | undefined {
  const text = written.toUpperCase();
  return isCurrency(text) ? text : SHARED_SIGNS[text]?.test(usual) ? usual : SIGNS[text];
}

/** A long text may speak of a TODO list, or of what is coming soon. */
const isFiller = (text: string) =>
  /^\W*(?:todo(?![ -]\p{L})|tbd|fixme)\b|lorem ipsum/iu.test(text) ||
  (wordsOf(text).length < 12 && hollowness(text.replace(/(?<=\p{L} )TODO(?= \p{L})/u, "task")) !== undefined);

export const text = ({ min = 1, max = Number.POSITIVE_INFINITY } = {}): Form => ({
  wanted: `real text${min > 1 ? `, at least ${min} characters` : ""}${Number.isFinite(max) ? `, at most ${max} characters` : ""}`,
  accepts: (text) => [...text].length >= min && [...text].length <= max && !isFiller(text),
});

/** `synonyms` has, for a choice, the other words for it. */
export function oneOf(choices: string[], synonyms: Record<string, string[]> = {}): Form {
  const spellings = choices.flatMap((choice) => (synonyms[choice] ?? []).map((word) => [word, choice] as const));
  const meant = new Map(
    [...spellings, ...choices.map((choice) => [choice, choice] as const)].map(([word, it]) => [looseName(word), it]),
  );
  return {
    wanted: `one of ${choices.join(", ")}`,
    accepts: (text) => choices.includes(text),
    read: ({ text }) => meant.get(looseName(text)) ?? misspelt(text, choices),
  };
}

const unaccented = (text: string) =>
  text
    .normalize("NFD")
    .replace(/(?<=[a-z])\p{M}+/giu, "")
    .normalize();
const kebab = (text: string) =>
  wordsOf(unaccented(text.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ").replace(/['’]/g, ""))).join("-");

export const slug = (max = 200): Form => ({
  wanted: `at most ${max} lower-case letters and digits, joined by single hyphens`,
  accepts: (text) => text.length <= max && /^[a-z\d]+(?:-[a-z\d]+)*$/.test(text) && !isFiller(text),
  read: ({ text }) => kebab(text),
  key: (text) => looseName(unaccented(text)),
});

export const integer = (min: number, max = Number.POSITIVE_INFINITY): Form => ({
  wanted: `a whole number from ${min} ${Number.isFinite(max) ? `to ${max}` : "up"}`,
  accepts: (text) => /^-?\d+$/.test(text) && Number(text) >= min && Number(text) <= max,
  read: (value) => amountOf(value)?.toFixed(),
  kind: "number",
});

export const boolean: Form = {
  ...oneOf(["true", "false"], { true: ["yes", "y", "on", "1"], false: ["no", "n", "off", "0"] }),
  accepts: (text) => /^(?:true|false)$/i.test(text),
  kind: "boolean",
};

const ISO_DATE =
  /^(\d{4}-\d\d-\d\d)(?:[T ]+(?:[01]?\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:\.\d+)?)? ?(?:Z|[+-]\d\d?:?(?:\d\d)?)?)?$/;

export const date: Form = {
  wanted: "a date as YYYY-MM-DD, with or without a time",
  accepts(text) {
    const day = ISO_DATE.exec(text)?.[1] ?? "";
    return new Date(day).toJSON()?.startsWith(day) ?? false;
  },
  read: ({ meaning }) => /^(\d{4}-\d\d-\d\d) 0$/.exec(meaning)?.[1],
};

/** A path alone is on the origin that the file's other addresses, `others`, all have. */
export function url(others: string[] = []): Form {
  const accepts = (text: string) => /^https?:\/\/[^\s/]+\.[^\s/]+(?:\/\S*)?$/i.test(text);
  const [origin, another] = new Set(others.filter(accepts).map((each) => each.split("/", 3).join("/")));
  return {
    wanted: "a full address that starts with https:// or http://",
    accepts,
    read({ text }) {
      const address = text.replaceAll(" ", "%20");
      if (/^https?:\/\//i.test(address)) return address;
      if (/^\/(?!\/)/.test(address)) return origin && !another ? origin + address : undefined;
      const [, rest] = /^(?:h?t+ps?(?::\/?|\/\/)|\/\/)?([\w-]+(?:\.[\w-]+)+\/.*)$/i.exec(address) ?? [];
      return rest && `https://${rest}`;
    },
  };
}

export const currency: Form = {
  wanted: "a current ISO 4217 code, such as EUR",
  accepts: isCurrency,
  read: ({ text }) => currencyCode(text),
};

export const gtin: Form = {
  wanted: "a GTIN of 8, 12, 13 or 14 digits that passes its check. Never recompute the check digit",
  accepts: isGtin,
  // A spreadsheet drops the zero that a UPC starts with.
  read: ({ text }) => text.replace(/[\s'-]/g, "").replace(/^\d{11}$/, "0$&"),
  key: (text) => text.replace(/^0+/, ""),
};
