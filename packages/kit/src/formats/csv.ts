import { keepRecords } from "../keep/records.ts";
import { type FileOrigin, Place, Unreadable } from "../place.ts";
import type { Value } from "../value.ts";
import { PLAIN } from "../values/notation.ts";
import { groupBy, looseName, quote } from "../values/words.ts";
import { asideParts } from "./asides.ts";
import { isData, split, unitIn, widthOf, withoutFooter } from "./csv-rows.ts";
import { byContents, type Contents, findHeader, openings } from "./find-header.ts";
import { newFormulas } from "./formula.ts";
import { bare, type Columns, matchHeader, titleAt } from "./header.ts";
import { type Cells, Grid, type Row } from "./table.ts";

export class Table<Wanted extends Columns> extends Place {
  /** The rows with data: blank rows, rows of totals and `# ` comments are left out. Never empty. */
  readonly rows: Row<Wanted>[];
  readonly #grid: Grid;
  readonly #layout: TableLayout;
  readonly #positions: Map<string, number>;
  /** The titles, comments and totals. */
  readonly #asides: Cells[];
  /** Every row, the header too. */
  readonly #all: Cells[];

  /** @internal */
  constructor(layout: TableLayout & { columns: Wanted }, line: number, grid: Grid, asides: Cells[], all: Cells[]) {
    super(layout.origin, "the table", line);
    this.#grid = grid;
    this.#layout = layout;
    this.#positions = matchHeader(grid.header, layout.columns).positions;
    this.#asides = asides;
    this.#all = all;
    this.rows = grid.rows(layout.columns);
  }

  /** The header of each of a row's cells. */
  get header(): string[] {
    return this.#grid.header.map((_, index) => titleAt(this.#grid.header, index));
  }

  /** Whether the file has one of the optional columns. */
  has(column: keyof Row<Wanted> & string): boolean {
    return this.#positions.has(column);
  }

  /** A column's header as the file writes it, which may name a unit. */
  headerOf(column: keyof Row<Wanted> & string): string | undefined {
    return this.#headers().get(column);
  }

  /** All the cells of a row, in columns that the rule did not ask for too. */
  cellsOf({ row }: Row<Wanted>): Value[] {
    return this.#grid.cellsOf(row);
  }

  /** @internal */
  guard(now: this): void {
    const [before, after] = this.#grid.differingParts(now.#grid);
    keepRecords({ place: this, items: before }, { place: now, items: after });
    const asidesOf = (table: this) => ({
      place: table,
      items: asideParts(table.origin, table.#asides, { grid: now.#grid, asides: now.#asides }),
      grows: true,
    });
    keepRecords(asidesOf(this), asidesOf(now));
    for (const { line, message } of newFormulas(this.#all, now.#all))
      new Place(now.origin, `row ${line}`, line).fail("formula", message);
    // A column under a better name, or one that was optional, would change the verdict with no cell touched.
    const [was, is] = [this.#headers(), now.#headers()];
    for (const [name, header] of is) {
      const old = was.get(name);
      const asked = old === undefined && this.rows.some((row) => (row as Record<string, Place>)[name]?.permission);
      if (asked || looseName(old ?? "") === looseName(header)) continue;
      now.fail(`added:${name}`, `The column ${quote(header)} is new, and changes what is checked. Take it out.`);
    }
  }

  /** @internal */
  fix(original: string, edited: string): string {
    return fixTable(original, edited, this.#layout);
  }

  /** The header that each of the rule's columns has in this file. */
  #headers(): Map<string, string> {
    const { header } = this;
    return new Map([...this.#positions].map(([name, at]) => [name, header[at] ?? ""]));
  }
}

/** Splits a file into rows, and finds its header among them. With `anyOf`, one of the columns is enough. */
export function splitTable<Wanted extends Columns>(
  file: string,
  origin: FileOrigin,
  wanted: Wanted,
  anyOf = false,
  contents: Contents = {},
) {
  // A spreadsheet obeys this line and does not show it, so it is not a row.
  const [hint = "", declared] = /^"?sep=(.)"?[,;\t]*\n/i.exec(file) ?? [];
  const text = file.slice(hint.length);
  const readings = openings(text, declared, origin);
  const columns = byContents(text, readings, origin, wanted, contents);
  const { separator, line, texts, positions } = findHeader(readings, origin, columns, anyOf);
  const all = split(text, separator, origin);
  // Reports repeat the header on each page, and so do exports that were joined.
  const isHeader = (row: Cells) => texts.length > 1 && texts.every((title, at) => !title || row.texts[at] === title);
  const rows = withoutFooter(
    all.slice(line).filter((row) => isData(row) && !isHeader(row)),
    texts,
  );
  return { separator, line, texts, positions, columns, all, rows };
}

export function readTable<Wanted extends Columns>(
  file: string,
  origin: FileOrigin,
  wanted: Wanted,
  contents?: Contents,
): Table<Wanted> {
  const { separator, line, texts, positions, columns, all, rows } = splitTable(file, origin, wanted, false, contents);
  const [first, second] = rows;
  if (!first) throw new Unreadable(origin, "The table has a header but no rows. Add its data.", line);
  // Skipping the row could misread every amount, as under "in thousands".
  const units = unitIn(first, second);
  if (units) {
    const example = quote(`${texts[units.column]} (${units.unit.replace(/[()[\]]/g, "")})`);
    const message = `This row gives units, not data. Put them in the header, as in ${example}, and delete the row.`;
    throw new Unreadable(origin, message, first.line);
  }

  const width = texts.findLastIndex(Boolean) + 1;
  const most = widthOf(texts, rows);
  const spilled = rows.find((row) => row.texts.length > most || row.texts.slice(texts.length).some(Boolean));
  if (spilled) {
    const fix = `Put quotes around any value that contains ${quote(separator)}, take out a stray one, or name the extra column.`;
    throw new Unreadable(origin, `This row has more cells than the header's ${width}. ${fix}`, spilled.line);
  }
  const key = positions.get(bare(Object.keys(columns)[0] ?? "")) ?? 0;
  // Semicolons and tabs are what spreadsheets use where the comma is the decimal mark.
  const grid = new Grid(origin, texts, rows, key, { ...PLAIN, pointByDefault: separator === "," });
  const records = new Set(rows);
  const asides = all.filter((row) => row.texts.some(Boolean) && row.line !== line && !records.has(row));
  return new Table({ origin, separator, columns }, line || first.line, grid, asides, all);
}

/** How a table that can be read is laid out. */
interface TableLayout {
  origin: FileOrigin;
  separator: string;
  columns: Columns;
}

/**
 * Gives `original`, which could not be read, the header of `edited` and its punctuation of the broken rows.
 * Sound rows are left alone, because there a moved separator would move an amount to another column.
 */
function fixTable(original: string, edited: string, { origin, separator, columns }: TableLayout): string {
  const cellsOf = (line: string) => split(line, separator, origin, 1)[0]?.texts ?? [];
  const [lines, editedLines] = [original.split("\n"), edited.split("\n")];

  const header = editedLines.find((line) => matchHeader(cellsOf(line), columns).missing.length === 0);
  if (header === undefined) return original;
  const above = editedLines.slice(0, editedLines.indexOf(header)).filter((line) => line.trim()).length;
  const at = lines.flatMap((line, index) => (line.trim() ? index : []))[above] ?? 0;
  const [was, is] = [cellsOf(lines[at] ?? ""), cellsOf(header)];
  const { positions, twice } = matchHeader(was, columns);
  // Renaming a column that the rule had found would take it out of the check.
  const found = matchHeader(is, columns).positions;
  if (
    [...positions].some(([name, position]) => !twice.some((each) => each.name === name) && found.get(name) !== position)
  )
    return original;
  const headerless = positions.size === 0 && was.some((cell) => /\d/.test(cell));

  const rows = lines.slice(headerless ? at : at + 1).map((text, line) => ({ text, line, texts: cellsOf(text) }));
  const width = widthOf(is, rows.filter(isData));
  const bare = (line: string) => line.replaceAll(separator, "").replace(/[\s";]/g, "");
  const unchanged = new Set(lines);
  const fixes = groupBy(editedLines.filter((line) => !unchanged.has(line)).reverse(), bare);
  const fixed = rows.map(({ text, texts }) => {
    const broken = texts.length > width || texts.slice(is.length).some(Boolean) || text.split('"').length % 2 === 0;
    return ((broken || texts.length === 0) && fixes.get(bare(text))?.pop()) || text;
  });
  return [...lines.slice(0, at), header, ...fixed].join("\n");
}
