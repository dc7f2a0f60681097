import type { FileOrigin } from "../place.ts";
import { groupBy } from "../values/words.ts";
import { isData, split, widthOf } from "./csv-rows.ts";
import { type Columns, matchHeader } from "./table.ts";

/** How a table that can be read is laid out. */
export interface TableLayout {
  origin: FileOrigin;
  separator: string;
  columns: Columns;
}

/**
 * Gives `original`, which could not be read, the header of `edited` and its punctuation of the broken rows.
 * Sound rows are left alone, because there a moved separator would move an amount to another column.
 */
export function fixTable(original: string, edited: string, { origin, separator, columns }: TableLayout): string {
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
  if ([...positions].some(([name, position]) => !twice.includes(name) && found.get(name) !== position)) return original;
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
