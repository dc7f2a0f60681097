// Writes a worker's CSV back into the sheet that it was made from. The rest of the workbook stays as it is.
import { parse } from "csv-parse/sync";
import { messageOf } from "../../system/errors.ts";
import { Refusal } from "../../system/refusal.ts";
import { relationshipsPartOf } from "./archive.ts";
import { moveReferences } from "./move-references.ts";
import { planEdits, type SheetEdits } from "./plan-edits.ts";
import { covers, RowMoves, rangesIn } from "./references.ts";
import { csvOf, sheetNamed, widthOf } from "./to-csv.ts";
import { addressOf, type Sheet, Workbook } from "./workbook.ts";
import { placeRows, writeCells } from "./write-cells.ts";
import { elementLike, elementsOf, rewrite } from "./xml.ts";

interface Update {
  /** The sheet as it is now. */
  csv: string;
  /** Undefined if the sheet holds the table already. `replaced` are the cells whose formulas gave way to values. */
  write?(): { bytes: Buffer; replaced: string[]; hasFormulas: boolean };
}

export async function updateSheet(bytes: Buffer, name: string, csv: string): Promise<Update> {
  const workbook = await Workbook.open(bytes);
  const sheet = sheetNamed(workbook, name);
  const rows = workbook.rows(sheet);
  const edits = planEdits(rows, tableIn(csv, widthOf(rows)), (style) => workbook.formatOf(style));
  const moves = new RowMoves(edits.moves, edits.height);
  if (edits.changed.size === 0 && !moves.any) return { csv: csvOf(rows) };

  function write() {
    const { archive } = workbook;
    const replaced: string[] = [];
    refuseNewTableHeaders(workbook, sheet, edits);
    archive.edit(sheet.part, (xml) => writeCells(xml, sheet, edits, moves, replaced));
    if (moves.any) moveReferences(workbook, sheet, moves);
    archive.edit(sheet.part, (xml) => placeRows(xml, edits, moves));
    refuseHiddenValues(archive.text(sheet.part), edits, moves);
    const hasFormulas = workbook.sheets.some(({ part }) => /<(?:\w+:)?f[\s>]/.test(archive.text(part)));
    if (moves.any || replaced.length > 0) dropCalculationChain(workbook);
    if (hasFormulas) calculateOnLoad(workbook);
    return { bytes: archive.pack(), replaced, hasFormulas };
  }
  return { csv: csvOf(rows), write };
}

function tableIn(csv: string, width: number): string[][] {
  let rows: string[][];
  try {
    const ends = ["\r\n", "\n", "\r"];
    rows = parse(csv, { bom: true, record_delimiter: ends, relax_column_count: true, relax_quotes: true });
  } catch (error) {
    throw new Refusal(`the result is not valid CSV (${messageOf(error)})`);
  }
  const filled = rows.filter((cells) => cells.some((text) => text.trim()));
  if (width > 1 && filled.some((cells) => cells.length < width && /[;\t|]/.test(cells[0] ?? "")))
    throw new Refusal("the result is no longer separated by commas");
  return rows.slice(0, rows.lastIndexOf(filled.at(-1) ?? []) + 1);
}

/** An Excel table repeats the names of its columns in its own part and in formulas, and must agree with its header. */
function refuseNewTableHeaders({ archive }: Workbook, sheet: Sheet, { changed, moves }: SheetEdits): void {
  const parts = archive.related(sheet.part).filter(({ type }) => type === "table");
  for (const { attributes } of parts.flatMap(({ part }) => elementsOf(archive.text(part), "table"))) {
    const range = attributes.headerRowCount === "0" ? undefined : rangesIn(attributes.ref ?? "")[0]?.range;
    if (!range) continue;
    const row = range.top ?? 0;
    const column =
      moves[row] === undefined
        ? range.left
        : [...(changed.get(row)?.keys() ?? [])].find((at) => covers(range, row, at));
    if (typeof column === "number")
      throw new Refusal(`${addressOf(row, column)} names a column of the table ${attributes.displayName}`);
  }
}

/** A merged range shows only its first cell. */
function refuseHiddenValues(xml: string, { changed, added }: SheetEdits, moves: RowMoves): void {
  if (!xml.includes("mergeCell")) return;
  const written = new Map([...added, ...[...changed].map(([row, cells]) => [moves.atOrAfter(row), cells] as const)]);
  for (const { attributes } of elementsOf(xml, "mergeCell")) {
    for (const { range } of rangesIn(attributes.ref ?? "")) {
      for (let row = range.top ?? 0; row <= (range.bottom ?? 0); row++) {
        const [column] =
          [...(written.get(row) ?? [])].find(
            ([at, { text }]) => text && covers(range, row, at) && (row !== range.top || at !== range.left),
          ) ?? [];
        if (column !== undefined)
          throw new Refusal(`${addressOf(row, column)} is hidden in the merged cells ${attributes.ref}`);
      }
    }
  }
}

/** The chain lists the cells that have formulas. Excel makes a new one, but reports a wrong one as damage. */
function dropCalculationChain({ archive, part }: Workbook): void {
  const chain = archive.related(part).find(({ type }) => type === "calcChain");
  if (!chain) return;
  const drop = (from: string, name: string, key: string, value: string) =>
    archive.edit(from, (xml) => rewrite(xml, name, ({ attributes }) => (attributes[key] === value ? [] : undefined)));
  archive.remove(chain.part);
  drop(relationshipsPartOf(part), "Relationship", "Id", chain.id);
  drop("[Content_Types].xml", "Override", "PartName", `/${chain.part}`);
}

/** In the schema's order, `calcPr` follows these. */
const BEFORE_CALC = /^(?:sheets|functionGroups|externalReferences|definedNames|calcPr)$/;

/** The stored results of formulas are out of date once a cell has changed. */
function calculateOnLoad({ archive, part }: Workbook): void {
  const isSelected = (name: string, depth: number) => depth === 2 && BEFORE_CALC.test(name);
  archive.edit(part, (xml) => {
    const last = elementsOf(xml, isSelected).at(-1)?.name;
    return rewrite(xml, isSelected, (element) => {
      if (element.name !== last) return undefined;
      const own = last === "calcPr" ? element.attributes : {};
      const settings = elementLike(element, "calcPr", { attributes: { ...own, fullCalcOnLoad: "1" } });
      return last === "calcPr" ? [settings] : [element, settings];
    });
  });
}
