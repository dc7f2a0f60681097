// The ranges that formulas refer to, and where they are once rows have been added and removed.
import { isRange, parseA1Range, stringifyA1Ref, tokenize } from "@borgar/fx";
import type { Element } from "./xml.ts";

export type Range = NonNullable<ReturnType<typeof parseA1Range>>;

/** Replaces the ranges of a formula or of a list of ranges. `sheet` is undefined for one that names none. */
export function mapRanges(formula: string, change: (range: Range, sheet?: string) => Range | string): string {
  const changed = tokenize(formula).map((token) => {
    const cut = token.value.lastIndexOf("!") + 1;
    const range = isRange(token) && parseA1Range(token.value.slice(cut));
    if (!range) return token.value;
    const sheet = token.value.slice(0, cut).replace(/^'(.*)'!$|!$/s, (_, name = "") => name.replaceAll("''", "'"));
    const now = change(range, cut > 0 ? sheet : undefined);
    if (now === range) return token.value;
    return typeof now === "string" ? now : token.value.slice(0, cut) + stringifyA1Ref({ range: now });
  });
  return changed.join("");
}

export function rangesIn(formula: string): { range: Range; sheet?: string }[] {
  const found: { range: Range; sheet?: string }[] = [];
  mapRanges(formula, (range, sheet) => {
    found.push({ range, sheet });
    return range;
  });
  return found;
}

export const covers = ({ top, left, bottom, right }: Range, row: number, column?: number): boolean =>
  row >= (top ?? 0) &&
  row <= (bottom ?? row) &&
  (column === undefined || (column >= (left ?? 0) && column <= (right ?? column)));

/** Gives the text of each formula of a sheet, in order. Cells that share one store it only in the first. */
export function formulaReader(): (formula: Element, row: number, column: number) => string {
  const shared = new Map<string | undefined, { text: string; row: number; column: number }>();
  return ({ attributes: { t, si }, text }, row, column) => {
    if (t === "shared" && text) shared.set(si, { text, row, column });
    const first = t === "shared" && !text && shared.get(si);
    if (!first) return text;
    const moved = (at: number | null | undefined, isFixed: boolean | null | undefined, by: number) =>
      at === null || at === undefined ? null : at + (isFixed ? 0 : by);
    return mapRanges(first.text, (range) => ({
      ...range,
      top: moved(range.top, range.$top, row - first.row),
      bottom: moved(range.bottom, range.$bottom, row - first.row),
      left: moved(range.left, range.$left, column - first.column),
      right: moved(range.right, range.$right, column - first.column),
    }));
  };
}

export function unshare(formula: Element, text: string): void {
  formula.text = text;
  if (formula.attributes.t === "shared") for (const key of ["t", "si", "ref"]) delete formula.attributes[key];
}

const LAST_ROW = 2 ** 20 - 1;

/** Where the rows of one sheet go. */
export class RowMoves {
  readonly #moves: (number | undefined)[];
  /** For each old row, where it or else the next row that stays goes, and the same for the row before. */
  readonly #next: number[] = [];
  readonly #previous: number[] = [];
  readonly #height: number;

  constructor(moves: (number | undefined)[], height: number) {
    this.#moves = moves;
    this.#height = height;
    for (const to of moves) this.#previous.push(to ?? this.#previous.at(-1) ?? -1);
    for (const to of moves.toReversed()) this.#next.push(to ?? this.#next.at(-1) ?? height);
    this.#next.reverse();
  }

  get any(): boolean {
    return this.#height !== this.#moves.length || this.#moves.includes(undefined);
  }

  /** Undefined for a row that is removed. */
  row(old: number): number | undefined {
    return old < this.#moves.length ? this.#moves[old] : this.atOrAfter(old);
  }

  atOrAfter(old: number): number {
    return this.#next[old] ?? Math.min(old + this.#height - this.#moves.length, LAST_ROW);
  }

  /** Undefined if all its rows are removed. If it `grows`, a range of several rows takes in new rows just below it. */
  range(range: Range, grows: boolean): Range | undefined {
    const { top, bottom } = range;
    if (typeof top !== "number" || typeof bottom !== "number") return range;
    const last = grows && bottom > top ? this.atOrAfter(bottom + 1) - 1 : this.#previous[bottom];
    const now = { top: this.atOrAfter(top), bottom: bottom === LAST_ROW ? bottom : (last ?? this.atOrAfter(bottom)) };
    if (now.bottom < now.top) return undefined;
    return now.top === top && now.bottom === bottom ? range : { ...range, ...now };
  }
}
