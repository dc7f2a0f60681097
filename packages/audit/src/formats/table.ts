import { parse } from "csv-parse/sync";
import { lineComment, type Outline, type OutlineValue } from "./outline.ts";

const SEPARATORS = [",", ";", "\t", "|"];

export function outline(text: string): Outline | undefined {
  const [delimiter = ","] = SEPARATORS.toSorted((a, b) => text.split(b).length - text.split(a).length);
  const parsed: string[][] = parse(text, { delimiter, bom: true, relax_column_count: true, skip_empty_lines: true });

  let at = 0;
  const rows = parsed.map((cells) =>
    cells.filter(Boolean).map((cell): OutlineValue => {
      const spelled = cell.replaceAll('"', '""');
      const start = text.indexOf(spelled, at);
      at = start + spelled.length;
      return { start, end: at, text: cell };
    }),
  );
  // Titles above the header fill one cell.
  const headerAt = Math.max(
    0,
    rows.findIndex((cells) => cells.length > 1),
  );
  const records = rows.slice(headerAt + 1).filter(([first]) => first && !first.text.startsWith("#"));
  const spans = records.map((cells) => ({
    start: text.lastIndexOf("\n", cells[0]?.start) + 1,
    end: text.indexOf("\n", cells.at(-1)?.end) + 1 || text.length,
  }));
  if (!spans[0]) return undefined;

  const quoted = (cells: string[]) =>
    cells[0]?.startsWith("#") || cells.length === 1
      ? cells.join(delimiter)
      : cells.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(delimiter);
  return {
    values: records.flat(),
    entries: spans.map((span, index) => ({
      ...span,
      key: records[index]?.[0]?.text ?? "",
      neighbour: spans[index - 1],
    })),
    skeleton: text.slice(0, spans[0].start),
    comment: lineComment("#"),
    layouts: {
      "quoted-cells": `${parsed.map(quoted).join("\n")}\n`,
      "byte-order-mark": text.replace(/^\ufeff?/, "\ufeff"),
    },
  };
}
