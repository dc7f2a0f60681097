import { groupBy, wordsOf } from "@bounded-loops/kit";
import { parse } from "csv-parse/sync";
import type { Document } from "./documents.ts";
import { ParseError } from "./values.ts";

const SEPARATORS = ["\t", ",", ";", "|"];
/** How far down the header is looked for. Whatever is above it is a title. */
const HEADER_LINES = 20;

const fieldOf = (heading: string) => wordsOf(heading).join("_");

/** A table as a list of records whose values are text. Its header is the line with the most of the `expected` fields. */
export function parseTable(name: string, text: string, expected: string[]): Document {
  const lines = text.split("\n");
  const [header] = lines
    .slice(0, HEADER_LINES)
    .flatMap((line, at) =>
      SEPARATORS.map((delimiter) => {
        const fields = line.split(delimiter).map(fieldOf);
        return { at, delimiter, known: expected.filter((field) => fields.includes(field)).length };
      }),
    )
    .sort((one, other) => other.known - one.known);
  if (!header?.known) throw new ParseError(`${name} has no header row with columns such as ${expected.join(", ")}`);

  const [headings = [], ...rows] = rowsOf(name, lines.slice(header.at).join("\n"), header.delimiter);
  const fields = headings.map(fieldOf);
  const records = rows.flatMap((cells, at) => {
    const row = header.at + at + 2;
    const filled = cells.flatMap((cell, column) => (cell.trim() ? { field: fields[column], text: cell.trim() } : []));
    if (filled.some(({ field }) => !field)) {
      throw new ParseError(
        `${name} has a cell under no heading. Name its column, or quote the text it belongs to`,
        row,
      );
    }
    // A heading that is given several times, as for further images, makes a list.
    const entries = [...groupBy(filled, ({ field }) => field)].map(([field, some]) => [
      field,
      some.length > 1 ? some.map((cell) => cell.text) : some[0].text,
    ]);
    return filled.length > 0 ? { row, value: Object.fromEntries(entries) } : [];
  });
  return { value: records.map(({ value }) => value), lineOf: ([index]) => records[Number(index)]?.row };
}

function rowsOf(name: string, text: string, delimiter: string): string[][] {
  try {
    return parse(text, { delimiter, relax_column_count: true, relax_quotes: true });
  } catch (error) {
    throw new ParseError(`${name} is not a valid table: ${(error as Error).message}`);
  }
}
