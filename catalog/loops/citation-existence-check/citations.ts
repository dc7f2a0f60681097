import { wordsOf } from "@bounded-loops/kit";

const SERIES = String.raw`\d(?:d|st|nd|rd|th)`;
const REPORTER = `[A-Z][A-Za-z.'’]{0,11}(?: ?(?:${SERIES}|& ?[A-Z][A-Za-z.]{0,8})| [A-Z][A-Za-z.'’]{0,11}){0,5}`;
const CITATION = new RegExp(
  String.raw`(?<![\w.,§$-])(\[\d{4}\](?: \d)?|\d{1,4}) (${REPORTER})(?: \(\d{1,2} [A-Z][a-z]+\.?\))?,? (at \*?)?(\d{1,8})\b`,
  "g",
);
const YEAR_AFTER = /^(?:, ?(?:at )?[\d*n. –-]{1,20}){0,4} ?\([^()]{0,60}?(\d{4})\)/;
/** What has the shape of a reporter, but holds no cases. */
const NO_CASES =
  /^(?:usc[as]?|cfr|fedreg|fr|stat|ilcs|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec|no|art|exh?[a-z]?|tr|dkt|doc|ecf|[ap]m|delc|amjur(?:2d)?|cjs)$|(?:lrev|lj|lq|stat|statann|code)$/;
const COMPANY = new Set(wordsOf("the of and in re ex rel inc corp co ltd llc llp plc et al see also"));

export interface Citation {
  written: string;
  /** Where it starts in the text. */
  at: number;
  /** The volume and the reporter, whatever their spacing and full stops. */
  book: string;
  /** Absent in a short form, which gives only the page referred to. */
  page: string | undefined;
  year: string | undefined;
  /** The words before it, back to the citation before. */
  lead: string;
}

export function citationsIn(text: string): Citation[] {
  const citations: Citation[] = [];
  let end = 0;
  for (const { 0: written, 1: volume = "", 2: reporter = "", 3: short, 4: page, index } of text.matchAll(CITATION)) {
    const name = wordsOf(reporter).join("");
    const lead = text.slice(Math.max(end, index - 160), index);
    // "3 March 2026" and "2 Schedule 4" have the shape, but no abbreviation.
    const abbreviated = /^\S*\.|\d|^[A-Z]{2}/.test(reporter) || volume.startsWith("[");
    const mayBeProse =
      !/[.\d]/.test(reporter) && !/\d{4}/.test(volume) && !/\bv\.? /.test(lead) && name !== "us" && index > 0;
    if (NO_CASES.test(name) || !abbreviated || mayBeProse || /^[A-Z][a-z]{6,}\.$/.test(reporter)) continue;
    end = index + written.length;
    const year = YEAR_AFTER.exec(text.slice(end, end + 160))?.[1];
    citations.push({
      written,
      at: index,
      book: `${wordsOf(volume).join(" ")} ${name}`,
      page: short ? undefined : page,
      year,
      lead,
    });
  }
  return citations;
}

/** The words on each side of the last "v." of a text, or undefined if a sentence has ended since. */
export function partiesIn(text: string): [string[], string[]] | undefined {
  const sides = text.split(/ vs?\.? /i);
  const [first, second] = [sides.at(-2), sides.at(-1)];
  if (first === undefined || second === undefined || /(?: \p{Ll}{4,}.*){3}/u.test(second)) return undefined;
  const named = (side: string) =>
    wordsOf(side.replace(/\b(\p{L})\.(?=\p{L}\.)/gu, "$1")).filter((word) => !COMPANY.has(word));
  return [named(first.replace(/.*(?:^| )\p{Ll}{4,}[.;:,]? /u, "")), named(second)];
}

/** Briefs abbreviate, so "Bd." is "Board" and "NLRB" the initials of a party. */
export function isSameParty(written: string[], listed: string[]): boolean {
  const initials = listed.map((word) => word[0]).join("");
  const shortens = (short: string, long: string) =>
    short.length > 1 && new RegExp(`^${[...short].join(".*")}`).test(long);
  return written.some(
    (word) => word === initials || listed.some((full) => shortens(word, full) || word.startsWith(full)),
  );
}
