// Writes changed cells into a sheet's XML, and puts its rows in their new places.
import { Refusal } from "../../system/refusal.ts";
import type { SheetEdits } from "./plan-edits.ts";
import { covers, formulaReader, type Range, type RowMoves, rangesIn, unshare } from "./references.ts";
import { type Cell, escapeString } from "./values.ts";
import { addressOf, cellsOf, rowCounter, type Sheet } from "./workbook.ts";
import { childOf, type Element, elementLike, rewrite, scan } from "./xml.ts";

/**
 * Changes the cells of rows that are stored, and moves nothing. A formula that refers to something that changed stays,
 * with the new value as its result. Any other would give its old result again, so the value takes its place,
 * and the cell is added to `replaced`.
 */
export function writeCells(xml: string, sheet: Sheet, edits: SheetEdits, moves: RowMoves, replaced: string[]) {
  const [indexOf, formulaOf] = [rowCounter(), formulaReader()];
  const unshared = new Set<string | undefined>();
  const arrays: Range[] = [];

  function hasChanged(range: Range, row: number, column: number): boolean {
    const [top, bottom] = [range.top ?? 0, Math.min(range.bottom ?? edits.moves.length, edits.moves.length)];
    const grown = moves.atOrAfter(bottom + Number(bottom > top)) - moves.atOrAfter(top);
    if (grown !== bottom + Number(bottom > top) - top) return true;
    for (let at = top; at <= bottom; at++)
      for (const other of edits.changed.get(at)?.keys() ?? [])
        if (covers(range, at, other) && (at !== row || other !== column)) return true;
    return false;
  }
  function followsChange(formula: string, row: number, column: number): boolean {
    // A table's column is referred to by name: `[#This Row]` means the same row, and otherwise it is all of them.
    const scope = formula.includes("[#This Row]") ? { top: row, bottom: row } : { top: null, bottom: null };
    const ranges: Range[] = formula.includes("[") ? [{ ...scope, left: null, right: null }] : [];
    for (const { range, sheet: name = sheet.name } of rangesIn(formula))
      if (name.toLowerCase() === sheet.name.toLowerCase()) ranges.push(range);
    return ranges.some((range) => hasChanged(range, row, column));
  }

  return rewrite(xml, "row", (row) => {
    const index = indexOf(row);
    const changed = edits.changed.get(index);
    let isEdited = changed !== undefined;
    for (const [column, cell] of cellsOf(row)) {
      const formula = childOf(cell, "f");
      if (!formula) continue;
      const { t, si, ref = "" } = formula.attributes;
      const isChanged = changed?.has(column);
      if (t === "array" && ref.includes(":")) arrays.push(...rangesIn(ref).map(({ range }) => range));
      if (!isChanged && !formula.text && !unshared.has(si)) continue;
      const text = formulaOf(formula, index, column);
      const isKept = !isChanged || followsChange(text, index, column);
      if (!isKept) {
        replaced.push(addressOf(moves.atOrAfter(index), column));
        cell.children = [];
        if (t === "shared" && formula.text) unshared.add(si);
      } else if (t === "shared" && unshared.has(si)) {
        unshare(formula, text);
        isEdited = true;
      }
    }
    const inArray = [...(changed?.keys() ?? [])].find((column) => arrays.some((range) => covers(range, index, column)));
    if (inArray !== undefined) throw new Refusal(`${addressOf(index, inArray)} is part of an array formula`);
    return isEdited ? [withCells(row, index, changed)] : undefined;
  });
}

/** Renumbers and removes rows, and adds the new ones and those that had no element. */
export function placeRows(xml: string, edits: SheetEdits, moves: RowMoves): string {
  const unstored = new Map(edits.changed);
  const stored = rowCounter();
  let count = 0;
  scan(xml, "row", (row) => {
    unstored.delete(stored(row));
    count++;
  });
  const filled = [...unstored].map(([index, cells]) => [moves.atOrAfter(index), cells] as const);
  const waiting = [...edits.added, ...filled].sort(([a], [b]) => b - a);
  const indexOf = rowCounter();
  return rewrite(xml, "row", (row) => {
    const index = indexOf(row);
    const to = moves.row(index);
    function newRowsBefore(end: number): Element[] {
      const rows: Element[] = [];
      for (let next = waiting.at(-1); next && next[0] < end; next = waiting.at(-1)) {
        rows.push(withCells(elementLike(row, "row"), ...next));
        waiting.pop();
      }
      return rows;
    }
    const before = newRowsBefore(to ?? 0);
    const after = --count === 0 ? newRowsBefore(Number.POSITIVE_INFINITY) : [];
    if (to === index && before.length + after.length === 0) return undefined;
    return [...before, ...(to === undefined ? [] : [withCells(row, to)]), ...after];
  });
}

/** A row at an index, with these cells in place of its own. */
function withCells(row: Element, index: number, changed = new Map<number, Cell>()): Element {
  const cells = new Map(cellsOf(row));
  for (const [column, cell] of changed) cells.set(column, filledWith(cells.get(column) ?? elementLike(row, "c"), cell));
  const children = [...cells]
    .sort(([a], [b]) => a - b)
    .map(([column, cell]) => ({ ...cell, attributes: { ...cell.attributes, r: addressOf(index, column) } }));
  // `spans` is a hint of which columns the row has.
  const { spans, ...attributes } = row.attributes;
  const others = row.children.filter(({ name }) => name !== "c");
  return { ...row, attributes: { ...attributes, r: `${index + 1}` }, children: [...children, ...others] };
}

/** Text is stored as a string, which a spreadsheet shows as it is. Only an `f` element is ever calculated. */
function filledWith(element: Element, { text, type, number, style }: Cell): Element {
  const formula = childOf(element, "f");
  const { cm } = element.attributes;
  const attributes = { ...(style && { s: style }), ...(formula && cm && { cm }) };
  const cell = (t: string, ...children: Element[]) =>
    elementLike(element, "c", {
      attributes: { ...attributes, t },
      children: [...(formula ? [formula] : []), ...children],
    });
  const value = (stored: string) => elementLike(element, "v", { text: stored });
  if (type !== "string") return cell(type === "boolean" ? "b" : "n", value(`${number}`));
  if (formula) return cell("str", value(escapeString(text)));
  if (text === "") return cell("n");
  const run = elementLike(element, "t", { attributes: { "xml:space": "preserve" }, text: escapeString(text) });
  return cell("inlineStr", elementLike(element, "is", { children: [run] }));
}
