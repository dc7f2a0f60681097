import { quote, wordsOf } from "./words.ts";

/** A placeholder, if it is the whole value. */
const PLACEHOLDER =
  /^(?:n a|not applicable|none|nil|null|undefined|nan|unknown|unassigned|nobody|someone|pending|todo|to do|wip|later|empty|blank|missing|omitted|redacted|removed|deleted|reserved|dummy|stub|filler|text|string|value|asdf\w*|qwerty|foo|bar|baz|foo ?bar|change ?me|see (?:above|below)|same as above|ditto|x{2,}|(\p{L})\1{3,})$/u;
/** Shows that a text is unfinished wherever it appears. */
const UNFINISHED = [
  /\b(?:TODO|XXX+)\b/,
  /\b(?:tb[dca]|fixme|lorem ipsum|dolor sit amet|quick brown fox|blah blah|coming soon|goes here)\b|\btodo:/i,
  /\bto be (?:determined|decided|confirmed|defined|written|drafted|completed|added|filled in)(?: later)?(?=[.\])]|$)/i,
  /\b(?:placeholder|filler|dummy|sample) (?:text|content|value)\b|^\W?placeholder\b|\bis an? placeholder\b/i,
  /\bintentionally (?:left )?(?:blank|empty|omitted)\b|\bleft blank intentionally\b/i,
  /[[<](?:insert|add|enter|fill in|specify|your|placeholder)\b[^\]>]{0,80}[\]>]/i,
  // A template's brackets. Those of a link, an index or a ticked box are none.
  /(?<![\w\].])\[ ?(?:[●•■◆]+|_+|\?+) ?\]|\[[XN#*]\] (?:day|week|month|year)/,
  /(?<![\w[\]/])\[(?=[A-Z])(?:[A-Za-z']+ ){0,3}(?:[Nn]ame|NAME|[Dd]ate|DATE|State|STATE|Country|COUNTRY|Jurisdiction|JURISDICTION|[Aa]ddress|ADDRESS|[Nn]umber|NUMBER|Amount|AMOUNT|Company|COMPANY|[Pp]eriod|PERIOD|Email|EMAIL)\](?![([:])/,
];
/** A line to write on, inside a sentence. One that stands alone or after a name is a rule, or is there to be signed. */
const BLANK =
  /(?=___)(?<=(?<!\p{L})(?!(?:by|name|title|date):)\p{Ll}{1,30}:? [("“]?|\p{Sc} ?)|(?<![\p{L}_])_{3,}\)?(?: ?%| (?!(?:for|by|name|title|date)\b)\p{Ll})/u;
/** What is filled in on the day of signing, to the end of its sentence. */
const SIGNING = /\b(?:sign(?:ed|ature|atory)|executed|witness|dated|on behalf of)\b[^.]*/gi;
const LOREM = new Set(
  wordsOf(`lorem ipsum dolor amet consectetur adipiscing elit sed eiusmod tempor incididunt labore dolore magna aliqua
    enim minim veniam quis nostrud exercitation ullamco laboris nisi aliquip commodo consequat duis aute irure
    reprehenderit voluptate velit cillum fugiat nulla pariatur excepteur occaecat cupidatat proident`),
);

/** True for text that only holds the place of a value: TBD, n/a, ???, lorem ipsum. */
export function isPlaceholder(text: string): boolean {
  const words = wordsOf(text);
  if (words.length === 0) return /^[-–—_?.…[\]<>() ]+$/.test(text);
  return PLACEHOLDER.test(words.join(" ")) || isUnfinished(text);
}

/** True for 0, 0.00, 0% and 0 EUR. */
export const isZero = (text: string): boolean => /^0[0.]* ?[^\d.]{0,3}$/.test(text);

/** True for filler and for text with a gap in it, but not for a short answer such as "None". */
export function isUnfinished(text: string): boolean {
  if (UNFINISHED.some((pattern) => pattern.test(text)) || BLANK.test(text.replace(SIGNING, ""))) return true;
  // Any long text repeats its words, so variety is judged on the opening.
  const opening = wordsOf(text)
    .filter((word) => /\p{L}/u.test(word))
    .slice(0, 40);
  if (opening.length < 3) return false;
  const latin = opening.filter((word) => LOREM.has(word)).length;
  return new Set(opening).size <= opening.length / 3 || latin > opening.length * 0.4;
}

export interface Substance {
  /** How many different words it needs, beside those of `unlike`. The default is 1. */
  words?: number;
  /** A text that it must add to, such as its heading or a file name. */
  unlike?: string;
}

/** Why a text says nothing, worded to follow its name ("is empty"), or undefined if it has substance. */
export function hollowness(text: string, { words = 1, unlike = "" }: Substance = {}): string | undefined {
  if (text.trim() === "") return "is empty";
  if (isPlaceholder(text)) return `is a placeholder (${quote(text)})`;
  const known = new Set(wordsOf(unlike));
  const own = new Set(wordsOf(text).filter((word) => !known.has(word))).size;
  if (own >= words) return undefined;
  return own === 0 && known.size > 0 ? `only repeats ${quote(unlike)}` : `says too little (${quote(text)})`;
}
