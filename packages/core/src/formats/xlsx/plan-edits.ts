// Works out which cells and rows of a sheet have to change for it to hold a worker's table.
import { diffArrays } from "diff";
import { textsOf } from "./to-csv.ts";
import { type Cell, cellFor, type NumberFormat } from "./values.ts";
import type { Rows } from "./workbook.ts";

/** Past this many differing rows the search would be slow, and rows are paired by less. */
const MAX_DIFFERENCES = 2000;

export interface SheetEdits {
  /** For each row of the sheet, its new index, or undefined if it is removed. */
  moves: (number | undefined)[];
  /** How many rows the sheet is to have. */
  height: number;
  /** The new cells by old row, then by column. */
  changed: Map<number, Map<number, Cell>>;
  /** The cells of each new row, by its index. */
  added: Map<number, Map<number, Cell>>;
}

export function planEdits(rows: Rows, wanted: string[][], formatOf: (style?: string) => NumberFormat): SheetEdits {
  const old = textsOf(rows);
  const moves = pairRows(old, wanted);
  const sources = new Map(moves.flatMap((to, from) => (to === undefined ? [] : [[to, from]])));
  const edits: SheetEdits = { moves, height: wanted.length, changed: new Map(), added: new Map() };
  let above = -1;
  for (const [index, texts] of wanted.entries()) {
    const from = sources.get(index);
    above = from ?? above;
    const cells = new Map<number, Cell>();
    for (let column = 0; column < Math.max(texts.length, old[0]?.length ?? 0); column++) {
      const [text, was] = [texts[column] ?? "", from === undefined ? undefined : rows[from]?.[column]];
      if (was ? isSame(was.text, text) : from !== undefined && text === "") continue;
      const model = was?.text ? was : modelFor(text, rows, above, column);
      const style = was?.style ?? model?.style;
      const cell = cellFor(text, { text: "", type: "string", ...model, style }, formatOf(style));
      if (cell.text !== was?.text) cells.set(column, cell);
    }
    if (from === undefined) edits.added.set(index, cells);
    else if (cells.size > 0) edits.changed.set(from, cells);
  }
  return edits;
}

/** An editor may change the line ends inside a cell, and the space around it. */
const tidy = (text: string) => text.replace(/\r\n?/g, "\n").trim();
const isSame = (one: string, other: string) => one === other || tidy(one) === tidy(other);

/** The nearby cell of the column whose type and style a new value takes. A header or a total is a poor model. */
function modelFor(text: string, rows: Rows, above: number, column: number): Cell | undefined {
  const near = [0, 1, -1, 2, -2, 3, -3].flatMap((offset) => rows[above + offset]?.[column] ?? []);
  const hasDigit = (some: string) => /\d/.test(some);
  const inData = rows[above]?.some((cell) => hasDigit(cell?.text ?? "")) ? near : near.slice(1);
  return inData.find((cell) => cell.text && hasDigit(cell.text) === hasDigit(text)) ?? inData[0];
}

/** Rows that are the same pair first, then those that start alike, and what is left between them in order. */
function pairRows(old: string[][], wanted: string[][]): (number | undefined)[] {
  const moves: (number | undefined)[] = old.map(() => undefined);
  const keyOf = (cells: string[], most: number) => cells.slice(0, most).map(tidy).join("\t").trimEnd();

  function pair(from: number, count: number, to: number, wantedCount: number, [most, ...fewer]: number[]): void {
    if (most === undefined) {
      for (let at = 0; at < Math.min(count, wantedCount); at++) moves[from + at] = to + at;
      return;
    }
    const keys = (rows: string[][], start: number, length: number) =>
      rows.slice(start, start + length).map((cells) => keyOf(cells, most));
    const runs = diffArrays(keys(old, from, count), keys(wanted, to, wantedCount), { maxEditLength: MAX_DIFFERENCES });
    let [removed, added] = runs ? [0, 0] : [count, wantedCount];
    for (const run of runs ?? []) {
      if (run.removed) removed += run.count;
      else if (run.added) added += run.count;
      else {
        pair(from, removed, to, added, removed === added ? [] : fewer);
        pair(from + removed, run.count, to + added, run.count, []);
        [from, to, removed, added] = [from + removed + run.count, to + added + run.count, 0, 0];
      }
    }
    pair(from, removed, to, added, removed === added ? [] : fewer);
  }

  const all = Number.POSITIVE_INFINITY;
  pair(0, old.length, 0, wanted.length, [all, 2, 1]);
  // A table that was sorted is written over its old rows, so that its formulas stay.
  const removed = new Set(old.flatMap((cells, at) => (moves[at] === undefined ? keyOf(cells, all) : [])));
  const isSorted = old.length === wanted.length && wanted.some((cells) => removed.has(keyOf(cells, all)));
  return isSorted ? old.map((_, at) => at) : moves;
}
