// Finds a table's header among its first rows or, where it names too little, its columns by what they hold.
import { type FileOrigin, Unreadable } from "../place.ts";
import { looseName, quote } from "../values/words.ts";
import { isData, split } from "./csv-rows.ts";
import { bare, type Columns, isOwn, matchHeader, titleAt } from "./header.ts";
import type { Cells } from "./table.ts";

/** For a column, a test of one cell. Where no header names it, it is the only column in which most cells pass. */
export type Contents = Record<string, (text: string) => boolean>;

const SEPARATORS = [",", ";", "\t", "|"];
/** How far down the header may be, beneath titles and export details. */
const HEADER_WITHIN = 30;

/** The first rows of a file as each separator splits them, with the one that gives the most cells first. */
export function openings(text: string, declared: string | undefined, origin: FileOrigin) {
  const cellCount = (rows: Cells[]) => rows.filter(isData)[0]?.texts.length ?? 0;
  return (declared ? [declared] : SEPARATORS)
    .map((separator) => ({ separator, rows: split(text, separator, origin, HEADER_WITHIN) }))
    .sort((a, b) => cellCount(b.rows) - cellCount(a.rows));
}
type Openings = ReturnType<typeof openings>;

/** The rows that could be the header, best first. Row 0 is that of a table with none: `column 1`, `column 2`. */
function candidatesIn(readings: Openings, columns: Columns) {
  const written = readings.flatMap(({ separator, rows }) =>
    rows.filter(isData).map((row) => ({ separator, ...row, ...matchHeader(row.texts, columns) })),
  );
  const numbered = readings.map(({ separator, rows }) => {
    const texts = (rows.find(isData)?.texts ?? []).map((_, index) => titleAt([], index));
    return { separator, line: 0, texts, ...matchHeader(texts, columns) };
  });
  // A blank cell of a record is no untitled column.
  const titled = written.filter((row, at) => at === 0 || [...row.positions.values()].some((index) => row.texts[index]));
  return [...titled, ...numbered].sort(
    (a, b) => a.missing.length - b.missing.length || b.positions.size - a.positions.size,
  );
}

/** Gives each column that only its `contents` show the header that it has there. */
export function byContents<Wanted extends Columns>(
  text: string,
  readings: Openings,
  origin: FileOrigin,
  columns: Wanted,
  contents: Contents,
): Wanted {
  if (Object.keys(contents).length === 0) return columns;
  const [best] = candidatesIn(readings, columns);
  const unnamed = Object.entries(columns).filter(
    ([name, synonyms]) => contents[bare(name)] && !isOwn(synonyms) && !best?.positions.has(bare(name)),
  );
  if (!best || unnamed.length === 0) return columns;
  const rows = split(text, best.separator, origin).slice(best.line).filter(isData);
  const found = unnamed.flatMap(([name]) => {
    const fits = contents[bare(name)] ?? (() => false);
    const fitting = best.texts.flatMap((_, index) => {
      const cells = rows.map(({ texts }) => texts[index] ?? "").filter(Boolean);
      return cells.filter(fits).length * 2 > cells.length ? { index, cells: cells.join("\n") } : [];
    });
    const [first] = fitting;
    if (!first || fitting.some(({ cells }) => cells !== first.cells)) return [];
    const isHeader = best.positions.size > 0 || !best.texts.some((cell) => fits(cell) || /^[\d.,]+$/.test(cell));
    return [[name, [`=${titleAt(isHeader ? best.texts : [], first.index)}`]]];
  });
  return { ...columns, ...Object.fromEntries(found) };
}

/** With `anyOf`, one of the columns is enough. */
export function findHeader(readings: Openings, origin: FileOrigin, columns: Columns, anyOf: boolean) {
  const [best] = candidatesIn(readings, columns);
  if (anyOf && best?.positions.size) return best;
  const list = anyOf || best?.positions.size ? undefined : headerOfList(readings[0]?.rows ?? [], columns);
  if (list) return list;
  if (!best || best.positions.size === 0 || best.missing.length > 0) {
    const line = best?.positions.size ? best.line : undefined;
    throw new Unreadable(origin, lacking(best?.missing ?? [], columns, best?.texts ?? []), line || undefined);
  }
  const [twice] = best.twice;
  if (!twice) return best;
  const { name, indexes } = twice;
  const which = indexes.map((at) => `${quote(titleAt(best.texts, at))} (column ${at + 1})`).join(", ");
  const differ = new Set(indexes.map((at) => looseName(titleAt(best.texts, at)))).size > 1;
  const fix = `Rename all but one${differ ? `, or its owner can add --set columns=${name}=HEADER` : ""}.`;
  throw new Unreadable(origin, `More than one column could be ${name}: ${which}. ${fix}`, best.line);
}

function lacking(missing: string[], columns: Columns, header: string[]): string {
  const names = missing.length > 0 ? missing : Object.keys(columns).slice(0, 3);
  const described = names.map((name) =>
    columns[name]?.length ? `${bare(name)} (or ${columns[name].slice(0, 3).join(", ")})` : bare(name),
  );
  const setting = `--set columns=${names.map((name) => `${bare(name)}=HEADER`).join(",")}`;
  const fix = `Name the columns so in a header row, or its owner can add ${setting}.`;
  const isRecord = header.slice(0, 3).some((cell) => /^[\d.,]+$/.test(cell));
  const seen = isRecord ? `With no header row, HEADER is like ${quote(titleAt([], 1))}.` : "";
  return `The table has no column for ${described.join("; ")}. ${fix} ${seen}`.trim();
}

/** A list of bare numbers needs no header where the rule needs only one column. */
function headerOfList(rows: Cells[], columns: Columns) {
  const [name, other] = Object.keys(columns).filter((each) => !each.endsWith("?"));
  const [first] = rows.filter(isData);
  const isList = first && /^\d[\d -]*$/.test(first.texts.join(",")) && rows.every(({ texts }) => texts.length <= 1);
  if (!name || other || !isList) return undefined;
  return { separator: ",", line: 0, texts: [name], positions: new Map([[name, 0]]) };
}
