// Chooses a workbook's sheet, and gives it as CSV whose row numbers are the sheet's.
import { stringify } from "csv-stringify/sync";
import { Refusal } from "../../system/refusal.ts";
import { type Rows, type Sheet, Workbook } from "./workbook.ts";

/** How far down a header may be, beneath titles. */
const HEADER_WITHIN = 30;

export interface SheetChoice {
  /** The sheet that the user named. */
  name?: string;
  /** The name of the loop's input, and the first line of its sample. */
  port: string;
  header: string;
}

export const widthOf = (rows: Rows): number =>
  rows.reduce((most, cells) => Math.max(most, (cells?.findLastIndex((cell) => cell?.text) ?? -1) + 1), 0);

export function textsOf(rows: Rows): string[][] {
  const length = widthOf(rows);
  return rows.map((cells) => Array.from({ length }, (_, column) => cells?.[column]?.text ?? ""));
}

export const csvOf = (rows: Rows): string => stringify(textsOf(rows), { quoted_match: /\r/ });

export async function sheetAsCsv(bytes: Buffer, choice: SheetChoice) {
  const workbook = await Workbook.open(bytes);
  const sheet = choice.name === undefined ? likelySheet(workbook, choice) : sheetNamed(workbook, choice.name);
  return { sheet: sheet.name, csv: csvOf(workbook.rows(sheet)), isOnlySheet: workbook.sheets.length === 1 };
}

const loose = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
const listOf = (sheets: Sheet[]) => sheets.map(({ name }) => JSON.stringify(name)).join(", ");

export function sheetNamed({ sheets }: Workbook, wanted: string): Sheet {
  const sheet = sheets.find(({ name }) => name.trim().toLowerCase() === wanted.trim().toLowerCase());
  if (sheet) return sheet;
  throw new Refusal(`it has no sheet ${JSON.stringify(wanted)}. Its sheets are ${listOf(sheets)}`);
}

/**
 * The only sheet with data, the one named after the input, the only one with a header like the sample's, or the only
 * one with the input's name in its own.
 */
function likelySheet(workbook: Workbook, { port, header }: SheetChoice): Sheet {
  const visible = workbook.sheets.filter(({ isHidden }) => !isHidden);
  const filled = visible.length === 1 ? visible : visible.filter((sheet) => workbook.rows(sheet, 1).length > 0);
  const [first] = filled;
  if (!first) throw new Refusal("it has no visible sheet with data. Give a workbook that has one");
  const named = filled.length === 1 ? first : filled.find(({ name }) => loose(name) === loose(port));
  if (named) return named;

  const columns = header
    .split(/[,;\t]/)
    .map(loose)
    .filter(Boolean);
  const isHeader = (cells: Rows[number] = []) =>
    2 * columns.filter((column) => cells.some((cell) => loose(cell?.text ?? "") === column)).length >= columns.length;
  const [alike, other] = filled.filter((sheet) => workbook.rows(sheet, HEADER_WITHIN).some((row) => isHeader(row)));
  if (alike && !other) return alike;
  const [mentioning, second] = filled.filter(({ name }) => loose(name).includes(loose(port)));
  if (mentioning && !second) return mentioning;
  throw new Refusal(`it has several sheets: ${listOf(filled)}. Choose one with --set sheet=NAME`);
}
