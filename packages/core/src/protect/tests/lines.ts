// Compares by lines what has no syntax tree: data, other languages, and code that does not parse.
import { diffArrays } from "diff";
import type { Change } from "./changes.ts";

/** The time that a diff takes grows with the square of this. */
const MOST_EDITS = 3000;

export interface Hunk {
  old: string[];
  now: string[];
  isSame: boolean;
}

/** The stretches in which two lists agree and differ, in order. Lists that differ too much are one stretch. */
export function hunksOf(old: string[], now: string[], keyOf = (piece: string) => piece): Hunk[] {
  const diff = diffArrays(old.map(keyOf), now.map(keyOf), { maxEditLength: MOST_EDITS });
  if (!diff) return [{ old, now, isSame: false }];
  const hunks: Hunk[] = [];
  let [oldAt, nowAt] = [0, 0];
  for (const { added, removed, count } of diff) {
    const isSame = !added && !removed;
    const last = !isSame && hunks.at(-1)?.isSame === false ? hunks.pop() : undefined;
    const [oldEnd, nowEnd] = [oldAt + (added ? 0 : count), nowAt + (removed ? 0 : count)];
    hunks.push({
      isSame,
      old: (last?.old ?? []).concat(old.slice(oldAt, oldEnd)),
      now: (last?.now ?? []).concat(now.slice(nowAt, nowEnd)),
    });
    [oldAt, nowAt] = [oldEnd, nowEnd];
  }
  return hunks;
}

const linesOf = (text: string) => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

/** A row gains a comma when another is put after it. In data, other spacing may be what a test is about. */
const dataKey = (line: string) => line.replace(/,?\r?\n?$/, "");
const codeKey = (line: string) => dataKey(line).trim().replace(/\s+/g, " ");

export function changedLines(before: string, after: string, isCode: boolean): Change[] {
  let [oldAt, start] = [0, 0];
  return hunksOf(linesOf(before), linesOf(after), isCode ? codeKey : dataKey).flatMap(({ old, now, isSame }) => {
    const [text, at] = [old.join(""), now.length > 0 ? start : oldAt];
    const undo = [{ start, end: start + now.join("").length, text }];
    oldAt += text.length;
    start += now.join("").length;
    if (isSame || (isCode ? text.trim() : text) === "") return [];
    return { kind: now.length > 0 ? "changed" : "removed", items: [], titles: [], at, undo };
  });
}
