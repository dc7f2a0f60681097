import type { SyntaxNode } from "../syntax/node.ts";

export interface TextEdit {
  start: number;
  end: number;
  text: string;
}

export const replace = ({ start, end }: SyntaxNode, text: string): TextEdit => ({ start, end, text });
export const insert = (at: number, text: string): TextEdit => ({ start: at, end: at, text });

/** An edit that overlaps an earlier one is left out. */
export function applyEdits(source: string, edits: readonly TextEdit[]): string {
  let [result, at] = ["", 0];
  for (const { start, end, text } of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    if (start < at) continue;
    result += source.slice(at, start) + text;
    at = end;
  }
  return result + source.slice(at);
}

export const contains = (outer: SyntaxNode, inner: { start: number; end: number }): boolean =>
  outer.start <= inner.start && inner.end <= outer.end;

/** A node's text, with those of the edits that lie inside it. */
export const editedText = (node: SyntaxNode, edits: readonly TextEdit[]): string =>
  applyEdits(
    node.text,
    edits
      .filter((edit) => contains(node, edit))
      .map(({ start, end, text }) => ({ start: start - node.start, end: end - node.start, text })),
  );

/** Innermost first. */
export const ancestorsOf = ({ parent }: SyntaxNode): SyntaxNode[] => (parent ? [parent, ...ancestorsOf(parent)] : []);

export const lineOf = ({ source, start }: SyntaxNode): number => source.slice(0, start).split("\n").length;

export const indentOf = ({ source, start }: SyntaxNode): string =>
  /^[ \t]*/.exec(source.slice(source.lastIndexOf("\n", start - 1) + 1, start))?.[0] ?? "";
