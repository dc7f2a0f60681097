import { quote, wordsOf } from "./words.ts";

/** A placeholder, if it is the whole value. */
const PLACEHOLDER =
  /^(?:n a|not applicable|none|nil|null|undefined|nan|unknown|unassigned|nobody|someone|pending|todo|to do|wip|later|empty|blank|missing|omitted|redacted|removed|deleted|reserved|dummy|stub|filler|text|string|value|asdf\w*|qwerty|foo|bar|baz|foo ?bar|change ?me|see (?:above|below)|same as above|ditto|x{2,}|(\p{L})\1{3,})$/u;
/** Shows that a text is unfinished wherever it appears. */
const UNFINISHED = [
  // XXX Large is a size.
  /\bTODO\b|\bXXX+\b(?![ -](?:[Ll]arge|LARGE|[Ss]mall|SMALL)\b)/,
  /\b(?:tb[dca]|fixme|lorem ipsum|dolor sit amet|quick brown fox|blah blah)\b|\btodo:/i,
  /\bto be (?:determined|decided|confirmed|defined|written|drafted|completed|added|filled in)(?: later)?(?=[.\])]|$)/i,
  /\bintentionally (?:left )?(?:blank|empty|omitted)\b|\bleft blank intentionally\b/i,
  /[[<](?:insert|add|enter|fill in|specify|your|placeholder)\b[^\]>]{0,80}[\]>]/i,
  // A template's brackets. Those of a link, an index or a ticked box are none.
  /(?<![\w\].])\[ ?(?:[●•■◆]+|_+|\?+) ?\]|\[[XN#*]\] (?:day|week|month|year)/,
  /(?<![\w[\]/])\[(?=[A-Z])(?:[A-Za-z']+ ){0,3}(?:[Nn]ame|NAME|[Dd]ate|DATE|State|STATE|Country|COUNTRY|Jurisdiction|JURISDICTION|[Aa]ddress|ADDRESS|[Nn]umber|NUMBER|Amount|AMOUNT|Company|COMPANY|[Pp]eriod|PERIOD|Email|EMAIL)\](?![([:])/,
];
/** These mark a gap in a short sentence. A long one is more likely to be about such things. */
const STAND_IN =
  /\b(?:coming soon|goes here|(?:placeholder|filler|dummy|sample) (?:text|content|value)|is an? placeholder)\b|^\W?placeholder\b/i;
const STAND_IN_WORDS = 12;
/** A line to write on, inside a sentence. One that stands alone or after a name is a rule, or is there to be signed. */
const BLANK =
  /(?=___)(?<=(?<!\p{L})(?!(?:by|name|title|date):)\p{Ll}{1,30}:? [("“]?|\p{Sc} ?)|(?<![\p{L}_])_{3,}\)?(?: ?%| (?!(?:for|by|name|title|date)\b)\p{Ll})/u;
/** What is filled in on the day of signing, to the end of its sentence. */
const SIGNING = /\b(?:sign(?:ed|ature|atory)|executed|witness|dated|on behalf of)\b[^.]*/gi;

/** True for text that only holds the place of a value: TBD, n/a, ???, lorem ipsum. */
export function isPlaceholder(text: string): boolean {
  const words = wordsOf(text);
  if (words.length === 0) return /^[-–—_?.…[\]<>() ]+$/.test(text);
  return PLACEHOLDER.test(words.join(" ")) || isUnfinished(text);
}

/** True for 0, 0.00, 0% and 0 EUR. */
export const isZero = (text: string): boolean => /^0[0.]* ?[^\d.]{0,3}$/.test(text);

/** True for text with a gap in it, but not for a short answer such as "None". */
export const isUnfinished = (text: string): boolean =>
  UNFINISHED.some((pattern) => pattern.test(text)) ||
  BLANK.test(text.replace(SIGNING, "")) ||
  text.split(/[.!?]\s/).some((sentence) => STAND_IN.test(sentence) && wordsOf(sentence).length <= STAND_IN_WORDS);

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
