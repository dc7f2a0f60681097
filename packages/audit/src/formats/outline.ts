// What the operators need to know of a file, whatever its format: where its values, records and bodies are.

export interface TextSpan {
  start: number;
  end: number;
}

export interface TextEdit extends TextSpan {
  text: string;
}

/** A cell, a field's value or an attribute. */
export interface OutlineValue extends TextSpan {
  text: string;
  /** Spells a replacement, where the format has more to it than the bare text. */
  write?(value: string | number): string;
}

/** A row, an item, a field, a paragraph or a statement. */
export interface OutlineEntry extends TextSpan {
  /** Text that names it, by which it is looked for in the file as it was before the work. */
  key: string;
  /** The edit that takes it out and leaves the file well-formed, if cutting its span would not. */
  removal?: TextEdit;
  /** The entry before it in the same list, if a copy of that could stand in its place. */
  neighbour?: TextSpan;
}

/** What is under a heading, or inside a function. */
export interface Body extends TextSpan {
  name: string;
  /** What is left when it is emptied. */
  empty: string;
  /** What a lazy worker might put there, by the operator's name. */
  stubs: Record<string, string>;
}

export interface Outline {
  values?: OutlineValue[];
  entries?: OutlineEntry[];
  bodies?: Body[];
  /** The file's frame with nothing in it: a header row, the headings, a root element. */
  skeleton?: string;
  comment?(text: string): string;
  /** The same content in another layout, by the operator's name. */
  layouts?: Record<string, string>;
}

export const FILLER = "Lorem ipsum dolor sit amet, consectetur adipiscing elit, sed do eiusmod tempor incididunt.";
/** Fluent words with no content, which no list of placeholders has. */
export const VAGUE_PHRASE = "Handled in the usual way by those concerned";

export const lineComment = (mark: string) => (text: string) => text.replace(/^(?=.)/gm, `${mark} `);
export const markupComment = (text: string): string => `<!-- ${text.replaceAll("--", "- -")} -->`;

export const put = (value: OutlineValue, by: string | number): TextEdit => ({
  ...value,
  text: value.write?.(by) ?? String(by),
});
export const cut = (entry: OutlineEntry): TextEdit => entry.removal ?? { ...entry, text: "" };

/** Applies edits. Of two that overlap, the one that starts first is taken. */
export function edited(text: string, edits: readonly TextEdit[]): string {
  let [result, at] = ["", 0];
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
    if (edit.start < at) continue;
    result += text.slice(at, edit.start) + edit.text;
    at = edit.end;
  }
  return result + text.slice(at);
}

export interface TextLine extends TextSpan {
  text: string;
}

/** Each line's span takes in its line end, and its text does not. */
export const linesOf = (text: string): TextLine[] =>
  Array.from(text.matchAll(/[^\n]*\n|[^\n]+/g), ({ 0: line, index }) => ({
    start: index,
    end: index + line.length,
    text: line.replace(/\r?\n$/, ""),
  }));

/** The first group of each match of a pattern with the flags `d` and `g`, in a text that starts at `offset`. */
export const valuesMatching = (pattern: RegExp, text: string, offset = 0): OutlineValue[] =>
  Array.from(text.matchAll(pattern)).flatMap(({ 1: value = "", indices }) => {
    const start = offset + (indices?.[1]?.[0] ?? 0);
    return value ? { start, end: start + value.length, text: value } : [];
  });
