// A command may print without end, so nothing here grows with its output.

const HEAD_CHARS = 64 * 1024;
const TAIL_CHARS = 192 * 1024;
const LINE_CHARS = 8 * 1024 * 1024;

/** Keeps the start and the end of a text that arrives in pieces. */
export class Transcript {
  #head = "";
  #tail: string[] = [];
  #tailChars = 0;
  #leftOut = 0;

  add(piece: string): void {
    const room = HEAD_CHARS - this.#head.length;
    if (room > 0) this.#head += piece.slice(0, room);
    const rest = room > 0 ? piece.slice(room) : piece;
    if (rest === "") return;
    this.#tail.push(rest);
    this.#tailChars += rest.length;
    if (this.#tailChars > 2 * TAIL_CHARS) this.#dropPieces();
  }

  /** Lets go of whole pieces, which copies nothing. */
  #dropPieces(): void {
    let count = 0;
    for (const { length } of this.#tail) {
      if (this.#tailChars - length < TAIL_CHARS) break;
      this.#tailChars -= length;
      this.#leftOut += length;
      count += 1;
    }
    this.#tail = this.#tail.slice(count);
  }

  #trim(): void {
    const excess = Math.max(0, this.#tailChars - TAIL_CHARS);
    this.#tail = [this.#tail.join("").slice(excess)];
    this.#tailChars -= excess;
    this.#leftOut += excess;
  }

  toString(): string {
    this.#trim();
    const gap = this.#leftOut > 0 ? `\n[… ${this.#leftOut} characters left out …]\n` : "";
    return this.#head + gap + this.#tail.join("");
  }
}

/** Splits pieces of text into lines. node:readline would hold a line of any length. */
export function lineSplitter(onLine: (line: string) => void): { add(piece: string): void; end(): void } {
  let partial = "";
  const extend = (text: string) => (partial.length < LINE_CHARS ? partial + text : partial);
  const emit = (line: string) => onLine(line.endsWith("\r") ? line.slice(0, -1) : line);
  return {
    add(piece) {
      let start = 0;
      for (let end = piece.indexOf("\n"); end !== -1; end = piece.indexOf("\n", start)) {
        emit(extend(piece.slice(start, end)));
        partial = "";
        start = end + 1;
      }
      partial = extend(piece.slice(start));
    },
    end() {
      if (partial !== "") emit(partial);
    },
  };
}
