import { groupBy, wordsOf } from "@bounded-loops/kit";
import { splitTable, Unreadable } from "@bounded-loops/kit/internal";
import type { Document } from "./documents.ts";
import { ParseError } from "./values.ts";

const fieldOf = (heading: string) => wordsOf(heading).join("_");

/** A table as a list of records whose values are text. Its header is the line with the most of the `expected` fields. */
export function parseTable(name: string, text: string, expected: string[]): Document {
  const { texts: headings, rows, all } = split(name, text, expected);
  const fields = headings.map(fieldOf);
  const records = rows.map(({ line, texts }) => {
    const filled = texts.flatMap((cell, column) => (cell ? { field: fields[column], text: cell } : []));
    if (filled.some(({ field }) => !field)) {
      throw new ParseError(
        `${name} has a cell under no heading. Name its column, or quote the text it belongs to`,
        line,
      );
    }
    // A heading that is given several times, as for further images, makes a list.
    const entries = [...groupBy(filled, ({ field }) => field)].map(([field, some]) => [
      field,
      some.length > 1 ? some.map((cell) => cell.text) : some[0].text,
    ]);
    return Object.fromEntries(entries);
  });
  return { value: records, rows: all, lineOf: ([index]) => rows[Number(index)]?.line };
}

function split(name: string, text: string, expected: string[]) {
  try {
    const columns = Object.fromEntries(expected.map((field) => [field, []]));
    return splitTable(text, { path: name, truth: false, report() {} }, columns, true);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    if (!error.line) throw new ParseError(`${name} has no header row with columns such as ${expected.join(", ")}`);
    throw new ParseError(`${name} is not a valid table. ${error.message.replace(/\.$/, "")}`, error.line);
  }
}
