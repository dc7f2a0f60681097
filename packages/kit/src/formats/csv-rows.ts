import { CsvError, parse } from "csv-parse/sync";
import { type FileOrigin, Unreadable } from "../place.ts";
import { currencyIn, decimalReadings } from "../values/decimal.ts";
import { wordsOf } from "../values/words.ts";
import type { Cells } from "./table.ts";

const TOTAL = /^(?:(?:grand |sub-?)?totals?|sum|summe|gesamt|totaal|totale):?$/i;

export function split(text: string, delimiter: string, origin: FileOrigin, to?: number): Cells[] {
  const options = { delimiter, record_delimiter: "\n", relax_column_count: true, relax_quotes: true, trim: true };
  try {
    const records: string[][] = parse(text, { ...options, ...(to && { to }) });
    return records.map((texts, index) => ({ line: index + 1, texts: texts.map((cell) => cell.trim()) }));
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const sound = Number(error.records);
    // While looking for the header, a separator that is not the file's own may well trip over its quotes.
    if (to) return sound > 0 ? split(text, delimiter, origin, sound) : [];
    const fix = 'Close each quoted cell, and double any " inside one.';
    throw new Unreadable(origin, `The quotes in this row do not pair up. ${fix}`, sound + 1);
  }
}

const isNumber = (text: string): boolean => Object.values(decimalReadings(text)).some(Boolean);

export function isData({ texts }: Cells): boolean {
  if (texts[0]?.startsWith("# ")) return false;
  const filled = texts.filter(Boolean);
  if (!filled.some((text) => TOTAL.test(text))) return filled.length > 0;
  // A record may mention a total. A row of totals starts with that word and has only numbers after it.
  const words = filled.filter((text) => !isNumber(text));
  return words.length > 1 || !TOTAL.test(filled[0] ?? "");
}

/** Leaves out the notes under a report, such as when it was printed: single cells of words, after a blank row. */
export function withoutFooter(rows: Cells[], header: string[]): Cells[] {
  const isNote = ({ texts }: Cells) => texts.filter(Boolean).length === 1 && /\p{L} |:/u.test(texts[0] ?? "");
  const end = rows.findLastIndex((row) => !isNote(row)) + 1;
  const [last, note] = [rows[end - 1], rows[end]];
  return header.length > 2 && last && note && note.line > last.line + 1 ? rows.slice(0, end) : rows;
}

const UNIT = /^(?:in )?(?:\p{Sc}|%|[kmc]?[gml]|lbs?|h|hours|min|minutes|days|pcs|pieces|units|each|ea|thousands)$/iu;

/** The first unit of a row that has no digit, and only units above the numbers of the `next` row. */
export function unitIn({ texts }: Cells, next: Cells | undefined): { column: number; unit: string } | undefined {
  if (texts.some((text) => /\d/.test(text))) return undefined;
  const cells = texts.flatMap((unit, column) => (unit && isNumber(next?.texts[column] ?? "") ? { column, unit } : []));
  const isUnit = (text: string) => UNIT.test(text) || currencyIn(text) === text.replace(/^in /, "");
  return cells.every(({ unit }) => isUnit(unit.replace(/^[([]|[)\]]$/g, ""))) ? cells[0] : undefined;
}

/** How many cells a row may have. Some exports end every row with a separator, but one row that is longer has shifted. */
export function widthOf(header: string[], rows: Cells[]): number {
  const widths = rows.map(({ texts }) => texts.length).sort((a, b) => a - b);
  return Math.max(header.length, widths[Math.floor((widths.length - 1) / 2)] ?? 0);
}

/** What has to stay of a title, a comment or a row of totals: its words, except for the numbers of a total. */
export function wordingOf({ texts }: Cells): string {
  const filled = texts.filter(Boolean);
  const isTotal = TOTAL.test(filled[0] ?? "");
  return filled.flatMap((text) => (isTotal && isNumber(text) ? "#" : wordsOf(text))).join(" ");
}

/** The numbers of a row of totals, each with its column. */
export const totalsIn = ({ texts }: Cells): [number, string][] =>
  TOTAL.test(texts.find(Boolean) ?? "") ? [...texts.entries()].filter(([, text]) => isNumber(text)) : [];
