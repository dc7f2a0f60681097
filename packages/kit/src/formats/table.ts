import { type ContentNode, valuePart } from "../keep/content.ts";
import { type FileOrigin, Place } from "../place.ts";
import { Value } from "../value.ts";
import { type Notation, notationOf } from "../values/notation.ts";
import { groupBy, looseName } from "../values/words.ts";
import { bare, type Columns, matchHeader, titleAt } from "./header.ts";

type Bare<Name> = Name extends `${infer Stem}?` ? Stem : Name;
/** The cells of one row by column, and as `row` the row itself. */
export type Row<Wanted extends Columns> = { [Name in keyof Wanted as Bare<Name>]: Value } & { row: Place };

/** The text of one row's cells. */
export interface Cells {
  line: number;
  texts: string[];
}

interface GridRecord {
  row: Place;
  cells: Value[];
}

/** The cells under a header, as values that know how their column writes numbers and dates. */
export class Grid {
  readonly header: string[];
  readonly #records: GridRecord[];
  readonly #key: number;
  #byRow: Map<Place, Value[]> | undefined;

  /** `key` is the position of the column that names a row. */
  constructor(origin: FileOrigin, header: string[], rows: Cells[], key: number, wider: Notation) {
    const whole = notationOf(() => rows.flatMap(({ texts }) => texts), wider);
    const notations = header.map((_, index) => notationOf(() => rows.map(({ texts }) => texts[index] ?? ""), whole));
    const prefixes = header.map((_, index) => `${titleAt(header, index)} of `);
    this.header = header;
    this.#key = key;
    this.#records = rows.map(({ line, texts }) => {
      const name = texts[key]?.slice(0, 60) || `row ${line}`;
      const cells = prefixes.map(
        (prefix, at) =>
          new Value(origin, prefix + (at === key ? `row ${line}` : name), line, texts[at] ?? "", notations[at]),
      );
      return { row: new Place(origin, texts[key] ? `the row for ${name}` : name, line), cells };
    });
  }

  rows<Wanted extends Columns>(columns: Wanted): Row<Wanted>[] {
    const { positions } = matchHeader(this.header, columns);
    const names = Object.keys(columns).map(bare);
    return this.#records.map(({ row, cells }) => {
      const named: Record<string, Place> = { row };
      for (const name of names) {
        const position = positions.get(name);
        const cell = position === undefined ? undefined : cells[position];
        named[name] =
          cell ??
          new Value(row.origin, `${name} of ${row.label}`, row.line, "").absentIn(
            row,
            name,
            ...(columns[`${name}?`] ?? []),
          );
      }
      return named as Row<Wanted>;
    });
  }

  cellsOf(row: Place): Value[] {
    this.#byRow ??= new Map(this.#records.map(({ row, cells }) => [row, cells]));
    return this.#byRow.get(row) ?? [];
  }

  /** The cells of each row, with its line. */
  get cells(): [number | undefined, Value[]][] {
    return this.#records.map(({ row, cells }) => [row.line, cells]);
  }

  /** The rows of this grid and a later one, less those that both have as often and word for word. */
  differingParts(now: Grid): [ContentNode[], ContentNode[]] {
    if (JSON.stringify(this.header) !== JSON.stringify(now.header)) return [this.parts(), now.parts()];
    const written = ({ cells }: GridRecord) => JSON.stringify(cells.map(({ text }) => text));
    const [before, after] = [groupBy(this.#records, written), groupBy(now.#records, written)];
    const differing = (own: typeof before, other: typeof before) =>
      [...own].flatMap(([key, records]) => (other.get(key)?.length === records.length ? [] : records));
    return [this.parts(differing(before, after)), now.parts(differing(after, before))];
  }

  /** Every column is guarded, whether or not the rule reads it. */
  parts(records = this.#records): ContentNode[] {
    const names = this.header.map(looseName);
    const unique = names.map((name, index) => (name && names.indexOf(name) === index ? name : `${name} ${index}`));
    return records.map(({ row, cells }) => {
      const fields = cells.map((cell, index): [string, ContentNode] => [
        unique[index] ?? "",
        { ...valuePart(cell), pinned: index === this.#key },
      ]);
      return { place: row, fields: new Map(fields) };
    });
  }
}
