export type DateOrder = "day" | "month";

const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /i;
const TIME =
  /(?:T|,? (?:at )?)(\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)? ?([ap]m)? ?(?:Z|UTC|GMT)?(?:([+-]\d\d):?(\d\d)?)?$/i;
const LANGUAGES = ["en", "de", "fr", "es", "it", "nl", "pt"];
let monthNames: string[][] | undefined;

function monthNamed(name: string): number {
  monthNames ??= LANGUAGES.map((language) => {
    const format = new Intl.DateTimeFormat(language, { month: "long", timeZone: "UTC" });
    return Array.from({ length: 12 }, (_, month) => format.format(Date.UTC(2000, month)).toLowerCase());
  });
  const found = monthNames.map((names) => names.findIndex((each) => each.startsWith(name.toLowerCase())) + 1);
  return found.find(Boolean) ?? 0;
}

function iso(year = "", month = "", day = ""): string | undefined {
  const number = /^\d+$/.test(month) ? Number(month) : monthNamed(month);
  const date = new Date(Date.UTC(Number(year.padStart(4, "20")), number - 1, Number(day)));
  const exists = date.getUTCMonth() === number - 1 && date.getUTCDate() === Number(day);
  return exists && date.getUTCFullYear() >= 1900 ? date.toISOString().slice(0, 10) : undefined;
}

/** The day that a text names, as YYYY-MM-DD, if days come first and if months do. */
export function dateReadings(text: string): Partial<Record<DateOrder, string>> {
  if (text.length > 60) return {};
  const date = text.normalize("NFKC").replace(WEEKDAY, "").replace(TIME, "");
  const either = (day: string | undefined) => ({ day, month: day });
  const parts = (pattern: RegExp) => pattern.exec(date)?.slice(1);

  const yearFirst = parts(/^(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?$/) ?? parts(/^(\d{4})(\d\d)(\d\d)$/);
  if (yearFirst) return either(iso(...yearFirst));
  const dayFirst =
    parts(/^(\d\d?)\. ?(\d\d?)\. ?(\d{4}|\d\d)$/) ??
    parts(/^(\d\d?)(?:st|nd|rd|th|\.)?[- /](?:of )?(\p{L}{3,})\.?,?[- /](\d{4}|\d\d)$/u);
  if (dayFirst) return either(iso(...dayFirst.reverse()));
  const named = parts(/^(\p{L}{3,})\.? (\d\d?)(?:st|nd|rd|th)?,? (\d{4})$/u);
  if (named) return either(iso(named[2], named[0], named[1]));
  const [first, second, year] = parts(/^(\d\d?)[-/](\d\d?)[-/](\d{4}|\d\d)$/) ?? [];
  return year ? { day: iso(year, second, first), month: iso(year, first, second) } : {};
}

/** The milliseconds from midnight UTC to the time of day that ends a text: 0 if it has none, NaN if it cannot be. */
export function timeOfDay(text: string): number {
  const [, hours = "0", minutes = "0", seconds = "0", half, zone = "+0", zoneMinutes = "0"] =
    TIME.exec(text.normalize("NFKC")) ?? [];
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === "pm" ? 12 : 0) : Number(hours);
  const minute = hour * 60 + Number(minutes);
  if (minute > 24 * 60 || Number(minutes) > 59 || Number(seconds) > 59) return Number.NaN;
  const offset = Number(zone) * 60 + Number(zoneMinutes) * (zone.startsWith("-") ? -1 : 1);
  return ((minute - offset) * 60 + Number(seconds)) * 1000;
}

const IN_PROSE =
  /\b(?:\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|\d\d?(?:st|nd|rd|th|\.)?[- ](?:of )?\p{L}{3,9}\.?,?[- ]\d{4}|\p{L}{3,9}\.? \d\d?(?:st|nd|rd|th)?,? \d{4})\b/gu;

const YEARLESS =
  /(?<![\d/])\b(?:\d\d?(?:st|nd|rd|th|\.)? (?:of )?\p{Lu}\p{L}{2,8}|\p{Lu}\p{L}{2,8}\.? \d\d?(?:st|nd|rd|th)?|\d\d?\/\d\d?)\b(?!,? \d{4}|\/)/gu;

const isDate = (text: string) => Object.values(dateReadings(text)).some(Boolean);

/** A match that is no date uses up only its first word: "Friday 13" must not hide "13 March". */
function scan(text: string, shape: RegExp, isReal: (match: string) => boolean): string[] {
  const pattern = new RegExp(shape);
  const found: string[] = [];
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    if (isReal(match[0])) found.push(match[0]);
    else if (match[0].includes(" ")) pattern.lastIndex = match.index + match[0].indexOf(" ");
  }
  return found;
}

/** The dates in a piece of prose, as they are written there. With `yearless`, "3 March" and "3/15" follow the others. */
export function datesIn(text: string, { yearless = false } = {}): string[] {
  const inLeapYear = (day: string) => isDate(`${day}${day.includes("/") ? "/" : " "}2000`);
  return [...scan(text, IN_PROSE, isDate), ...(yearless ? scan(text, YEARLESS, inLeapYear) : [])];
}
