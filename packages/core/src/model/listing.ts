/** A file or a link, as git records it. */
export interface Leaf {
  mode: string;
  oid: string;
}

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
  /** The row that was last looked up. Most look-ups go through a folder in order. */
  #last = 0;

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
    const row = this.#placeOf(name);
    return this.#isAt(row, name) ? row : undefined;
  }

  get(name: string): Leaf | undefined {
    const row = this.rowOf(name);
    return row === undefined ? undefined : this.leafAt(row);
  }

  names(): string[] {
    return Array.from({ length: this.size }, (_, row) => this.nameAt(row));
  }

  namesWith(mode: string): string[] {
    return this.text.includes(`/${mode}`) ? this.names().filter((name) => this.get(name)?.mode === mode) : [];
  }

  /** A copy with leaves set or, where undefined, removed. */
  with(changes: ReadonlyMap<string, Leaf | undefined>): Listing {
    if (changes.size === 0) return this;
    const pieces: string[] = [];
    let from = 0;
    for (const name of [...changes.keys()].sort()) {
      const [row, leaf] = [this.#placeOf(name), changes.get(name)];
      pieces.push(this.text.slice(from, this.#startOf(row)), leaf ? `${name}/${leaf.mode}${leaf.oid}\0` : "");
      from = this.#startOf(this.#isAt(row, name) ? row + 1 : row);
    }
    const text = [...pieces, this.text.slice(from)].join("");
    return text === this.text ? this : new Listing(text);
  }

  /** The names that one listing lacks or has another leaf for, in order. */
  *differing(other: Listing): Generator<string> {
    if (this.text === other.text) return;
    for (let mine = 0, theirs = 0; mine < this.size || theirs < other.size; ) {
      const isChanged = this.#rowAt(mine) !== other.#rowAt(theirs);
      const a = isChanged && mine < this.size ? this.nameAt(mine) : undefined;
      const b = isChanged && theirs < other.size ? other.nameAt(theirs) : undefined;
      const first = a === undefined || (b !== undefined && b < a) ? b : a;
      if (first !== undefined) yield first;
      if (a === first) mine += 1;
      if (b === first) theirs += 1;
    }
  }

  #rowAt(row: number): string {
    return this.text.slice(this.#startOf(row), this.#startOf(row + 1));
  }

  #startOf(row: number): number {
    return this.#starts[row] ?? this.text.length;
  }

  #isAt(row: number, name: string): boolean {
    return row < this.size && this.nameAt(row) === name;
  }

  /** The row that has this name, or before which it would go. */
  #placeOf(name: string): number {
    if (this.#isAt(this.#last, name) || this.#isAt(++this.#last, name)) return this.#last;
    let [low, high] = [0, this.size];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.nameAt(middle) < name) low = middle + 1;
      else high = middle;
    }
    this.#last = low;
    return low;
  }
}
