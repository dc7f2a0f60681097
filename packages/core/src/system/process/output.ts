// A command may print without end, so nothing here grows with its output.

const HEAD_CHARS = 64 * 1024;
const TAIL_CHARS = 192 * 1024;
const LINE_CHARS = 8 * 1024 * 1024;

/** Keeps the start and the end of a text that arrives in pieces. */
export class Transcript {
  #head = "";
  /** The end is held in two parts, so that dropping the older one copies nothing. */
  #older = "";
  #newer = "";
  #length = 0;

  add(piece: string): void {
    const room = HEAD_CHARS - this.#head.length;
    this.#head += piece.slice(0, room);
    this.#newer += piece.slice(room);
    this.#length += piece.length;
    if (this.#newer.length >= TAIL_CHARS) [this.#older, this.#newer] = [this.#newer, ""];
  }

  toString(): string {
    const leftOut = this.#length - HEAD_CHARS - TAIL_CHARS;
    const gap = leftOut > 0 ? `\n[… ${leftOut} characters left out …]\n` : "";
    return this.#head + gap + (this.#older + this.#newer).slice(-TAIL_CHARS);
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
