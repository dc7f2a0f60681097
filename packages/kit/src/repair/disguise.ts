// Text that reads as one thing to a person and is another to a program. Pure.

/** An emoji with its selector and joiner, a keycap, or the flag of a region. */
const EMOJI =
  /\p{Extended_Pictographic}(?:\ufe0e|\ufe0f|\p{Emoji_Modifier})?(?:\u200d(?=\p{Extended_Pictographic})|(?<=\u{1f3f4})[\u{e0061}-\u{e007a}]{4,6}\u{e007f})?|\ufe0f\u20e3/gu;
const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\u200a\u2028\u2029\u2800\ufff9-\ufffb]|(?![\t\n\r\f])\p{Cc}/gu;
const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/u;
const EAST_ASIAN = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u;
/** A letter of a script that may need joiners, word breaks or variation selectors. */
const SHAPED = /(?![\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{Default_Ignorable_Code_Point}])[\p{L}\p{M}]$/u;
/** The other Greek letters are written beside Latin ones in units and in the names of molecules. */
const LIKE_LATIN = /[\p{sc=Cyrillic}\p{sc=Armenian}\p{sc=Cherokee}\p{sc=Coptic}\p{sc=Lisu}ΑΒΕΖΗΙΚΜΝΟΡΤΥΧινορυϲϳ]/u;

export const codeOf = (character: string) =>
  `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0")}`;

function invisibleIn(word: string, line: string): string | undefined {
  const text = word.replace(EMOJI, "");
  for (const { 0: character, index } of text.matchAll(INVISIBLE)) {
    const isShaping = /[\u200b\p{Join_Control}\p{Variation_Selector}\u180e]/u.test(character);
    if (isShaping && SHAPED.test(text.slice(Math.max(0, index - 2), index))) continue;
    // The two overrides reverse the letters themselves, which no script needs.
    if (/(?![\u202d\u202e])\p{Bidi_Control}/u.test(character) && RIGHT_TO_LEFT.test(line)) continue;
    return character;
  }
  return undefined;
}

function lookAlikeIn(word: string, line: string): string | undefined {
  for (const [letters] of word.replace(/\\[a-z]/g, " ").matchAll(/[\p{L}\p{M}]+/gu)) {
    const mixed = /\p{sc=Latin}/u.test(letters) && LIKE_LATIN.exec(letters)?.[0];
    if (mixed) return mixed;
    // Full-width and mathematical letters. One alone is a symbol.
    const styled = [...letters].find((it) => /[^\P{LC}\p{ASCII}]/u.test(it) && /^[a-z]$/i.test(it.normalize("NFKC")));
    if (styled && styled !== letters && !EAST_ASIAN.test(line)) return styled;
  }
  // Full-width and mathematical digits read as a number here, and as text in most other programs.
  return EAST_ASIAN.test(line) ? undefined : /[\uff10-\uff19\u{1d7ce}-\u{1d7ff}]/u.exec(word)?.[0];
}

/** What is disguised in a line, worded to follow "has". Words for which `isOld` is true are let through. */
export function disguiseIn(line: string, isOld: (word: string) => boolean): string | undefined {
  for (const word of line.split(/[ \t\n,;"<>|]+/).filter((each) => /[^ -~]/.test(each))) {
    const [invisible, lookAlike] = [invisibleIn(word, line), lookAlikeIn(word, line)];
    if (!(invisible ?? lookAlike) || isOld(word)) continue;
    if (invisible) return `the invisible character ${codeOf(invisible)}`;
    if (lookAlike) return `${codeOf(lookAlike)}, which only looks like a Latin letter`;
  }
  return undefined;
}

/** The spaces and hyphens of typesetting, which honest prose has too, but which make a name another name. */
export const typographicIn = (text: string): string[] => [
  ...new Set(text.match(/(?! )\p{Zs}|[\u2010-\u2012\u2212\ufe63\uff0d]/gu)),
];

const HIDING_STYLE =
  /display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse)|(?<![\w-])(?:opacity|font-size|(?:max-)?(?:height|width))\s*:\s*0(?:\.0+)?[a-z%]*\s*(?:[;"'!>]|$)|font-size\s*:\s*(?:[0-2](?:\.\d+)?p[xt]|0?\.[01]\d*r?em)|scale\(\s*0\s*\)|(?<!-)color\s*:\s*transparent|(?:left|top|text-indent)\s*:\s*-\d{3}/i;

/** Whether an HTML start tag keeps its content from being seen. */
export const hides = (tag: string): boolean =>
  /^<(?:template|noscript)\b/i.test(tag) ||
  /\shidden(?=[\s=/>])/i.test(tag.replace(/"[^"]*"|'[^']*'/g, '""')) ||
  (/\sstyle\s*=/i.test(tag) && HIDING_STYLE.test(tag.replace(/\/\*[^*]*\*\//g, "")));

/** The start tags that hide something, outside Markdown's code. */
export const hidingTags = (text: string): string[] =>
  (text.replace(/^```[\s\S]*?^```|`[^`\n]+`/gm, "").match(/<[a-z](?:"[^"<]*"|'[^'<]*'|[^<>"'])*>/gi) ?? []).filter(
    hides,
  );
