/** A file or a link, as git records it. */
export interface Leaf {
  mode: string;
  oid: string;
}

export const sameLeaf = (a: Leaf | undefined, b: Leaf | undefined): boolean => a?.oid === b?.oid && a?.mode === b?.mode;

const MODE_CHARS = 6;

/**
 * The files directly in one folder, sorted by name. They are rows of one text, `NAME/MODEOID\0`, which takes a third of
 * the memory of an object for each and gives the garbage collector nothing to follow.
 */
export class Listing {
  static readonly empty = new Listing("");
  readonly text: string;
  /** Where each row starts, and where the last one ends. */
  readonly #starts = [0];

  constructor(text: string) {
    this.text = text;
    for (let end = text.indexOf("\0"); end !== -1; end = text.indexOf("\0", end + 1)) this.#starts.push(end + 1);
  }

  get size(): number {
    return this.#starts.length - 1;
  }

  nameAt(row: number): string {
    const start = this.#startOf(row);
    return this.text.slice(start, this.text.indexOf("/", start));
  }

  leafAt(row: number): Leaf {
    const start = this.text.indexOf("/", this.#startOf(row)) + 1;
    const oid = this.text.slice(start + MODE_CHARS, this.#startOf(row + 1) - 1);
    return { mode: this.text.slice(start, start + MODE_CHARS), oid };
  }

  rowOf(name: string): number | undefined {
    const row = this.#search(name);
    return this.#isAt(row, name) ? row : undefined;
  }

  get(name: string): Leaf | undefined {
    const row = this.rowOf(name);
    return row === undefined ? undefined : this.leafAt(row);
  }

  *[Symbol.iterator](): Generator<[name: string, leaf: Leaf]> {
    for (let row = 0; row < this.size; row++) yield [this.nameAt(row), this.leafAt(row)];
  }

  names(): string[] {
    return Array.from({ length: this.size }, (_, row) => this.nameAt(row));
  }

  /** A copy with leaves set or, where undefined, removed. */
  with(changes: ReadonlyMap<string, Leaf | undefined>): Listing {
    if (changes.size === 0) return this;
    const pieces: string[] = [];
    let from = 0;
    for (const name of [...changes.keys()].sort()) {
      const [row, leaf] = [this.#search(name), changes.get(name)];
      pieces.push(this.text.slice(from, this.#startOf(row)), leaf ? `${name}/${leaf.mode}${leaf.oid}\0` : "");
      from = this.#startOf(this.#isAt(row, name) ? row + 1 : row);
    }
    const text = [...pieces, this.text.slice(from)].join("");
    return text === this.text ? this : new Listing(text);
  }

  /** The names that one listing lacks or has another leaf for, in order. */
  *differing(other: Listing): Generator<string> {
    if (this.text === other.text) return;
    for (const name of [...new Set([...this.names(), ...other.names()])].sort())
      if (!sameLeaf(this.get(name), other.get(name))) yield name;
  }

  #startOf(row: number): number {
    return this.#starts[row] ?? this.text.length;
  }

  #isAt(row: number, name: string): boolean {
    return row < this.size && this.nameAt(row) === name;
  }

  /** The row that has this name, or before which it would go. */
  #search(name: string): number {
    let [low, high] = [0, this.size];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.nameAt(middle) < name) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
