// A cell's value as the text that a loop sees, and back. Neither depends on the language of whoever saved the file.
import { format as formatted, getFormatDateInfo, getFormatInfo, parseDate, parseNumber, parseTime } from "numfmt";

/** The days from the start of the 1900 date system to that of the 1904 system. */
const DAYS_TO_1904 = 1462;
/** A spreadsheet keeps this many digits of a number. */
const DIGITS = 15;

export interface NumberFormat {
  kind: "number" | "percent" | "date" | "time" | "text";
  /** For a code such as 00123, the digits that its format fills with zeros. */
  width: number;
  /** What to add to a serial number to count it from 1900. */
  offset: number;
}

export interface Cell {
  text: string;
  type: "number" | "string" | "boolean";
  /** The number as it is stored, for a cell that is to be written. */
  number?: number;
  style: string | undefined;
}

export function numberFormatOf(code: string, is1904: boolean): NumberFormat {
  const { isDate, isPercent, isText } = getFormatInfo(code);
  const { year, month, day } = getFormatDateInfo(code);
  const kind = isDate ? (year || month || day ? "date" : "time") : isPercent ? "percent" : isText ? "text" : "number";
  return { kind, width: /^0+$/.test(code) ? code.length : 0, offset: is1904 ? DAYS_TO_1904 : 0 };
}

const rounded = (number: number) => Number(number.toPrecision(DIGITS));
const plain = (number: number) => String(Number.isSafeInteger(number) ? number : rounded(number));

/** A number has all its digits, however few its format shows. */
export function showNumber(number: number, { kind, width, offset }: NumberFormat): string {
  if (kind === "percent") return `${plain(number * 100)}%`;
  if (kind === "time" && number >= 0) return formatted("[hh]:mm:ss", number).replace(/:00$/, "");
  if (kind === "date" && number >= 0)
    return formatted("yyyy-mm-dd hh:mm:ss", number + offset).replace(/ 00:00:00$|:00$/, "");
  return Number.isInteger(number) && number >= 0 ? plain(number).padStart(width, "0") : plain(number);
}

/** What to store for a text in a cell that was, or that is modelled on, `like`. Anything in doubt stays text. */
export function cellFor(text: string, like: Cell | undefined, format: NumberFormat): Cell {
  const { style } = like ?? {};
  // Codes and dates that a column keeps as text stay text.
  const staysText = format.kind === "text" || (like?.type === "string" && /^\d[\d\s./:-]*$/.test(like.text));
  if (like?.type === "boolean" && /^(?:true|false)$/i.test(text))
    return { text: text.toUpperCase(), type: "boolean", number: Number(/^t/i.test(text)), style };
  const number = staysText ? undefined : numberIn(text.trim(), format);
  return number === undefined
    ? { text, type: "string", style }
    : { text: showNumber(number, format), type: "number", number, style };
}

function numberIn(text: string, format: NumberFormat): number | undefined {
  if (format.kind === "time") return parseTime(text)?.value;
  if (format.kind === "date") {
    // 01/02/2026 has two readings, and a date with no year has none.
    const isClear = /^\d{4}-\d\d-\d\d/.test(text) || (/[a-z]{3}/i.test(text) && /\d{4}/.test(text));
    const serial = isClear ? parseDate(text.replace(/(?<=\d)T(?=\d)/, " "))?.value : undefined;
    return serial !== undefined && serial >= format.offset ? serial - format.offset : undefined;
  }
  if (/^0\d/.test(text)) return showNumber(Number(text), format) === text ? Number(text) : undefined;
  const isClear = /^[-(]?\p{Sc}?(?:\d+(?:\.\d+)?|\d{1,3}(?:,\d{3})+\.\d+)\)?%?$/u.test(text);
  const fits = text.replace(/\D/g, "").replace(/^0+/, "").length <= DIGITS;
  // In a cell with no percent format, 15% would be shown and read as 0.15.
  const number = isClear && fits && (format.kind === "percent" || !text.endsWith("%")) && parseNumber(text)?.value;
  return typeof number === "number" ? rounded(number) : undefined;
}

/** Characters that XML cannot hold are stored as `_x000D_`, and the `_` of such a sequence as `_x005F_`. */
export const unescapeString = (text: string): string =>
  text.replace(/_x([\da-f]{4})_/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));

export const escapeString = (text: string): string =>
  text.replace(
    /_(?=x[\da-f]{4}_)|[^\t\n\u0020-\ufffd]/gi,
    (character) => `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}_`,
  );
