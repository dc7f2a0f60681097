import { diffArrays } from "diff";
import { linesOf, type TextLine, type TextSpan } from "../formats/outline.ts";

/** Past this many changed lines or words, a file counts as rewritten. Comparing takes time by the square of it. */
export const MAX_CHANGED = 2000;

/** The lines that the work took out of `before`, and those that it put into `after`. */
export function changedLines(before: string, after: string): { removed: TextLine[]; added: TextLine[] } {
  const [old, now] = [linesOf(before), linesOf(after)];
  // A comma that comes or goes with the next item is no change to this one.
  const content = (lines: TextLine[]) => lines.map(({ text }) => text.trim().replace(/,$/, ""));
  const parts = diffArrays(content(old), content(now), { maxEditLength: MAX_CHANGED });
  if (!parts) return { removed: old, added: now };
  const removed: TextLine[][] = [];
  const added: TextLine[][] = [];
  let [oldAt, nowAt] = [0, 0];
  for (const part of parts) {
    if (part.removed) removed.push(old.slice(oldAt, oldAt + part.count));
    if (part.added) added.push(now.slice(nowAt, nowAt + part.count));
    if (!part.added) oldAt += part.count;
    if (!part.removed) nowAt += part.count;
  }
  const written = (lines: TextLine[][]) => lines.flat().filter(({ text }) => text.trim());
  return { removed: written(removed), added: written(added) };
}

/** Returns a predicate: whether a span overlaps any of these lines, which are in order. */
export const overlapping =
  (lines: readonly TextSpan[]) =>
  ({ start, end }: TextSpan): boolean => {
    let [low, high] = [0, lines.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((lines[middle]?.end ?? 0) <= start) low = middle + 1;
      else high = middle;
    }
    return (lines[low]?.start ?? end) < end;
  };
