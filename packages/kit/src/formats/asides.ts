// The rows of a table that are not data: titles, comments and totals.
import { type ContentNode, valuePart } from "../keep/content.ts";
import { type FileOrigin, Place } from "../place.ts";
import { equalTo } from "../repair/evidence.ts";
import { Value } from "../value.ts";
import { type Decimal, decimal, sum } from "../values/decimal.ts";
import { quote } from "../values/words.ts";
import { totalsIn, wordingOf } from "./csv-rows.ts";
import type { Cells, Grid } from "./table.ts";

/** Their words have to stay. A total may change, and is supported if it adds up its column in the `edited` table. */
export function asideParts(
  origin: FileOrigin,
  asides: Cells[],
  edited: { grid: Grid; asides: Cells[] },
): ContentNode[] {
  return asides.map((row) => {
    const place = new Place(origin, `the row ${quote(row.texts.filter(Boolean).join(" "))}`, row.line);
    const totals = totalsIn(row).map(([column, text]): [string, ContentNode] => {
      const total = new Value(origin, `the total in row ${row.line}`, row.line, text).mayGo();
      total.supportedBy((change) => equalTo(...sumsAbove(change.now?.line ?? 0, column, edited))(change));
      return [`${column}`, valuePart(total)];
    });
    const wording = { place, value: wordingOf(row) };
    return totals.length > 0
      ? { place, fields: new Map([["wording", wording], ...totals]), repeats: true }
      : { ...wording, repeats: true };
  });
}

/** The sum of all rows above a line, and of those since the total before it. */
function sumsAbove(line: number, column: number, { grid, asides }: { grid: Grid; asides: Cells[] }): Decimal[] {
  const previous = asides.findLast((row) => row.line < line && totalsIn(row).length > 0)?.line ?? 0;
  return [0, previous].map((start) =>
    sum(grid.cells.flatMap(([at = 0, cells]) => (at > start && at < line ? numberIn(cells[column]) : []))),
  );
}

function numberIn(cell: Value | undefined): Decimal[] {
  const digits = cell?.meaning.replace(cell.currency ?? "", "") ?? "";
  return /^-?\d+(?:\.\d+)?$/.test(digits) ? [decimal(digits)] : [];
}
