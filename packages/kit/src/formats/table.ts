import { type ContentNode, valuePart } from "../keep/content.ts";
import { type FileOrigin, Place } from "../place.ts";
import { Value } from "../value.ts";
import { type Notation, notationOf } from "../values/notation.ts";
import { groupBy, looseName, wordsOf } from "../values/words.ts";

/**
 * The columns that a rule reads, each with the other headers that it goes by, best first. A name that ends in `?` is
 * optional: without such a column its cells are blank. The first column names the row in messages.
 */
export type Columns = Record<string, string[]>;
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

export const bare = (name: string) => name.replace(/\?$/, "");

/** A header that starts with `=` is the only one that its column goes by. */
const headersOf = (name: string, synonyms: string[]) => (synonyms[0]?.startsWith("=") ? synonyms : [name, ...synonyms]);

const UNIT_AFTER_NAME = /[([].*[)\]]$|[ _](?:in[ _])?(?:kg|lbs?|pcs|usd|eur|gbp|chf|jpy|cad|aud|inr)$/i;

const IDENTIFIER = /^(.+) (?:id|no|nr|num|number|code)$/;
const DATED = /\b(?:date|timestamp)\b| (?:at|on)$/;
const OTHER_DATE = /\b(?:expir|due|birth|valid|updated|modified|last|next|expected)/;

/** Whether a header that is none of a column's `names` means the same: `part_id` for `part no`, `moved_at` for `date`. */
function isAkin(header: string, names: string[]): boolean {
  const words = wordsOf(header.replace(/(?<=[a-z])(?=[A-Z])/g, " ")).join(" ");
  if (names[0] === "date") return DATED.test(words) && !OTHER_DATE.test(words);
  const stem = IDENTIFIER.exec(words)?.[1];
  return stem !== undefined && names.some((name) => IDENTIFIER.exec(name)?.[1] === stem);
}

/** A row that is half barcodes or timestamps is data, even if a cell such as `UPC_A` reads like a column's name. */
const isRecord = (row: string[]) =>
  row.filter((cell) => /^\d{10,}$/.test(cell)).length * 2 >= row.filter(Boolean).length;

/** Where each wanted column is in a header row, and which required ones it lacks. */
export function matchHeader(row: string[], columns: Columns) {
  const header = isRecord(row) ? [] : row;
  // A unit after the name, as in `Debit (EUR)` or `quantity_kg`, is looked past only if no header matches as it stands.
  const spellings = [header.map(looseName), header.map((name) => looseName(name.replace(UNIT_AFTER_NAME, "")))];
  const positions = new Map<string, number>();
  const twice: string[] = [];
  for (const [name, synonyms] of Object.entries(columns)) {
    const matches = spellings
      .flatMap((names) =>
        headersOf(name, synonyms)
          .map(looseName)
          .map((wanted) => ({ names, wanted })),
      )
      .map(({ names, wanted }) => names.flatMap((each, index) => (each === wanted ? index : [])))
      .find((indexes) => indexes.length > 0);
    if (matches?.[0] !== undefined) positions.set(bare(name), matches[0]);
    if (matches && matches.length > 1) twice.push(bare(name));
  }
  for (const [name, synonyms] of Object.entries(columns)) {
    if (positions.has(bare(name)) || synonyms[0]?.startsWith("=")) continue;
    const taken = [...positions.values()];
    const [only, other] = header.flatMap((each, at) =>
      !taken.includes(at) && isAkin(each, [name, ...synonyms]) ? at : [],
    );
    if (only !== undefined && other === undefined) positions.set(bare(name), only);
  }
  const missing = Object.keys(columns).filter((name) => !name.endsWith("?") && !positions.has(name));
  return { positions, missing, twice };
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
    const prefixes = header.map((title, index) => `${title || `column ${index + 1}`} of `);
    this.header = header;
    this.#key = key;
    this.#records = rows.map(({ line, texts }) => {
      const name = texts[key]?.slice(0, 60) || `row ${line}`;
      const cells = prefixes.map(
        (prefix, at) => new Value(origin, prefix + name, line, texts[at] ?? "", notations[at]),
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
