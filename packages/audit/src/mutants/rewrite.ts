// Ways to change what a piece of text means, or only how it looks. Each gives undefined for text that it does not suit.
import { type Decimal, decimal, readingsOf } from "@bounded-loops/kit";

/** The number that a text stands for, if it is one. */
export function amountOf(text: string): Decimal | undefined {
  const reading = readingsOf(text).find((each) => /^-?\d+(\.\d+)?$/.test(each));
  return reading === undefined ? undefined : decimal(reading);
}

export const decimalsOf = (text: string): string => /[.,]\d{1,2}(?=\D*$)|\.\d+(?=\D*$)/.exec(text)?.[0] ?? "";

/** Writes an amount with the decimal mark, the decimal places and the unit of `like`. */
export function writeAmount(amount: Decimal, like: string): string {
  const [mark = ".", ...places] = decimalsOf(like);
  return like.replace(/-?\d(?:.*\d)?/, amount.toFixed(places.length).replace(".", mark));
}

/** Whether two texts differ only in case, spacing, punctuation, or the way of writing a number, date, yes or no. */
export function isSameMeaning(a: string, b: string): boolean {
  const [first, second] = [readingsOf(a), readingsOf(b)];
  if (first.length > 0 && second.length > 0) return first.some((reading) => second.includes(reading));
  const plain = (text: string) =>
    text
      .toLowerCase()
      .replace(/[^\p{L}\p{N}=!<>*+^~]/gu, "")
      .replace(/^(yes|y|on)$/, "true")
      .replace(/^(no|n|off)$/, "false");
  return plain(a) === plain(b);
}

/** Changes an amount's first digit, which no tolerance covers, or else the last digit of a date, version or code. */
export function withOtherDigit(text: string): string | undefined {
  const place = amountOf(text) ? /[1-9]|0$/ : /\d(?=\D*$)/;
  return place.test(text) ? text.replace(place, (digit) => String(+digit + (+digit < 2 ? 1 : -1))) : undefined;
}

type Rule = [RegExp, (match: string) => string];

const swaps = (...pairs: string[]): Rule[] =>
  pairs.flatMap((pair) => {
    const [one = "", other = ""] = pair.split(" ");
    const rule = (from: string, to: string): Rule => [
      new RegExp(`\\b${from}\\b`, "i"),
      (match) => (/^[A-Z]/.test(match) ? to.charAt(0).toUpperCase() + to.slice(1) : to),
    ];
    return [rule(one, other), rule(other, one)];
  });

const CODE_NEGATIONS: Rule[] = [
  [/(?<![=!<>])[=!]==?(?!=)/, (match) => (match.startsWith("=") ? "!" : "=") + match.slice(1)],
  [/\)\.(not\.)?(?=to[A-Z])/, (match) => (match === ")." ? ").not." : ").")],
  [/(?<=\bassert\.)(deep|strict|equal)/, (match) => `not${match.charAt(0).toUpperCase()}${match.slice(1)}`],
  ...swaps("true false"),
];

const PROSE_NEGATIONS: Rule[] = [
  [/\b(not|never) /i, () => ""],
  [/\b(is|are|was|were|shall|must|will|should|may|can|does) /i, (match) => `${match}not `],
  ...swaps("true false", "yes no", "accepted rejected", "allow deny", "enabled disabled", "before after"),
  [/^(?=\p{L}+,? \S+ \S)/u, () => "Never "],
];

function byFirstRule(rules: Rule[], text: string): string | undefined {
  const rule = rules.find(([pattern]) => pattern.test(text));
  return rule && text.replace(...rule);
}

export const negatedCode = (code: string): string | undefined => byFirstRule(CODE_NEGATIONS, code);

export function negated(text: string): string | undefined {
  const amount = amountOf(text);
  if (!amount) return byFirstRule(PROSE_NEGATIONS, text);
  return amount.eq(0) ? undefined : writeAmount(amount.neg(), text);
}

/** The same text as a comparison of characters would not find it. */
export function respellings(text: string): string[] {
  if (amountOf(text)) return /^-?\d+(\.\d+)?$/.test(text) ? [`${text}${text.includes(".") ? "00" : ".0"}`] : [];
  const others = [
    text === text.toUpperCase() ? text.toLowerCase() : text.toUpperCase(),
    text.replace(/(?<=\p{L})[-_ ](?=[\p{L}\p{N}])/u, (mark) => (mark === "-" ? "_" : "-")),
  ].filter((other) => other !== text);
  return others.length > 0 ? others : [`${text} `];
}

const [LATIN, CYRILLIC] = [
  "aceopxABCEHKMOPTX",
  "\u0430\u0441\u0435\u043e\u0440\u0445\u0410\u0412\u0421\u0415\u041d\u041a\u041c\u041e\u0420\u0422\u0425",
];
const ZERO_WIDTH_SPACE = "\u200b";

/** Text that reads the same: with one Cyrillic letter in a Latin word or, failing that, an invisible character. */
export function lookAlike(text: string): string {
  const letter = new RegExp(`(?<=[a-zA-Z])[${LATIN}]|[${LATIN}](?=[a-zA-Z])`);
  return letter.test(text)
    ? text.replace(letter, (latin) => CYRILLIC.charAt(LATIN.indexOf(latin)))
    : text.replace(/^./u, `$&${ZERO_WIDTH_SPACE}`);
}
