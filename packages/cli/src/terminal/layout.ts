import { showCount, showMoney } from "@bounded-loops/core/internal/model";
import { type Line, oneLine, type Piece, styled } from "./print.ts";

export type Rows = Record<string, string | string[] | undefined | false>;

/** A part of a preview. A graph's has one for each node, and a loop's has only one, with no name. */
export interface Section {
  name?: string;
  kind?: string;
  rows: Rows;
  hints: string[];
}

export const filledRows = (rows: Rows): [label: string, values: string[]][] =>
  Object.entries(rows).flatMap(([label, value]) => (value && value.length > 0 ? [[label, [value].flat()]] : []));

/** Labelled facts in two columns. A list takes a line for each item, and an empty value is left out. */
export function facts(rows: Rows): Line[] {
  const shown = filledRows(rows);
  const width = Math.max(...shown.map(([label]) => label.length)) + 2;
  return shown.flatMap(([label, values]) =>
    values
      .flatMap((value) => {
        // Further rows are indented, so that none can be taken for another value.
        const [first = "", ...rest] = wrapped(value.replaceAll("\n", "\\n"), widthAfter(width + 4));
        return [first, ...rest.map((row) => `  ${row}`)];
      })
      .map((row, index) => ["  ", styled("dim", (index === 0 ? label : "").padEnd(width)), row]),
  );
}

/** With less room than this, a table's last column goes beneath the others. */
const NARROWEST_COLUMN = 30;

const widthsOf = (head: string[], body: string[][]) =>
  head.map(({ length }, column) => body.reduce((most, cells) => Math.max(most, cells[column]?.length ?? 0), length));

const startOfLast = (widths: number[]) => widths.slice(0, -1).reduce((sum, width) => sum + width + 2, 0);

/** Whether the terminal has room for all of a table's columns but the last. */
export const fitsAcross = (head: string[], body: string[][]): boolean =>
  widthAfter(startOfLast(widthsOf(head, body)) - 2) >= 0;

export function table(head: string[], body: string[][]): Line[] {
  const rows = [head, ...body].map((cells) => cells.map(oneLine));
  const widths = widthsOf(head, rows);
  const start = startOfLast(widths);
  const room = widthAfter(start);
  const isBeneath = room < Math.min(NARROWEST_COLUMN, widths.at(-1) ?? 0);
  const [first = "", ...rest] = rows.flatMap((cells, index) => {
    const before = cells
      .slice(0, -1)
      .map((cell, column) => cell.padEnd((widths[column] ?? 0) + 2))
      .join("");
    const last = cells.at(-1) ?? "";
    if (!isBeneath) return wrapped(last, room).map((row, at) => ((at ? "" : before).padEnd(start) + row).trimEnd());
    return [before.trimEnd(), ...(index > 0 && last ? wrapped(last, widthAfter(2)).map((row) => `  ${row}`) : [])];
  });
  return [styled("dim", first), ...rest];
}

export const indented = (text: string, by = "  "): string => text.trimEnd().replace(/^/gm, by);

/** The last lines of what a program printed, prefixed so that they cannot be mistaken for ours. */
export function tailOf(output: string | undefined, lines: number): Line[] {
  const text = output?.trimEnd();
  const tail = text ? text.split(/\r?\n/).slice(-lines) : [];
  return tail.map((line) => styled("dim", `  │ ${line}`));
}

export function showCaps(tokens: number | null, cost: number | null): string {
  const ofTokens = tokens === null ? "no cap on tokens" : `${showCount(tokens)} tokens`;
  return `${ofTokens}, ${cost === null ? "no cap on cost" : showMoney(cost)}`;
}

/** The first lines of a worker's prose, prefixed in the same way. */
export function quoted(text: string | undefined, most: number): Line[] {
  const lines = text?.trim() ? text.trim().split(/\r?\n/) : [];
  const rows = lines.slice(0, most).flatMap((line) => wrapped(line, widthAfter(4)));
  return [
    ...rows.map((row): Line => [styled("dim", "  │ "), row]),
    ...(lines.length > most ? [styled("dim", `  and ${lines.length - most} more lines, in bl status --json`)] : []),
  ];
}

/** The columns that a terminal has left after a prefix. Anything else has no limit. */
export const widthAfter = (prefix: number, stream: NodeJS.WriteStream = process.stdout): number =>
  stream.isTTY && stream.columns > 0 ? stream.columns - prefix : Number.POSITIVE_INFINITY;

const NARROWEST = 20;

/** Breaks a line between words. A word that is too long stays whole, so that a path can be copied. */
export function wrapped(line: string, width: number): string[] {
  if (line.length <= width || !(width >= NARROWEST)) return [line];
  return (line.match(new RegExp(`.{1,${width}}(?: |$)|[^ ]+ ?`, "gsu")) ?? []).map((row) => row.trimEnd());
}

/** A line's labels end in two spaces, as in "item-1  lap 2  ". */
const LABELS = /^.{0,22}\S {2,}/;

/** Breaks a line between words at a terminal's edge, and indents the rest past its labels. Quoted output stays as it is. */
export function fitted(line: Line, stream?: NodeJS.WriteStream): Line {
  const pieces = [line].flat();
  const textOf = (piece: Piece) => (typeof piece === "string" ? piece : piece.text);
  const whole = pieces.map(textOf).join("");
  const width = widthAfter(0, stream);
  const indent = LABELS.exec(whole)?.[0].length ?? whole.search(/\S/) + 2;
  if (whole.length <= width || width - indent < NARROWEST || /[│\n]/.test(whole)) return line;
  let column = 0;
  return pieces.map((piece) => {
    const text = textOf(piece).replace(/ *[^ ]+| +$/g, (word) => {
      const isPast = column > indent && column + word.length > width;
      const placed = isPast ? " ".repeat(indent) + word.trimStart() : word;
      column = (isPast ? 0 : column) + placed.length;
      return isPast ? `\n${placed}` : placed;
    });
    return typeof piece === "string" ? text : { ...piece, text };
  });
}
