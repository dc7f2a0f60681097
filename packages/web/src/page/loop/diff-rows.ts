// Numbers the lines of a hunk, and marks the words that differ where lines were rewritten one for one.
import { diffWordsWithSpace } from "diff";
import type { FileChange } from "../../protocol.ts";

export interface DiffRow {
  kind: "same" | "added" | "removed" | "remark";
  before?: number;
  after?: number;
  pieces: { text: string; differs?: boolean }[];
}

/** Lines that differ by more words than this are shown whole, which also bounds the work. */
const MAX_EDITS = 12;

export function rowsOf({ oldStart, newStart, lines }: FileChange["hunks"][number]): DiffRow[] {
  let [before, after] = [oldStart, newStart];
  const rows = lines.map((line): DiffRow => {
    const pieces = [{ text: line.slice(1) }];
    if (line.startsWith("+")) return { kind: "added", after: after++, pieces };
    if (line.startsWith("-")) return { kind: "removed", before: before++, pieces };
    if (line.startsWith("\\")) return { kind: "remark", pieces };
    return { kind: "same", before: before++, after: after++, pieces };
  });

  const signs = lines.map((line) => line[0] ?? " ").join("");
  for (const { index, 1: gone = "", 2: come = "" } of signs.matchAll(/(-+)(\+*)/g)) {
    if (gone.length !== come.length) continue;
    for (let at = index; at < index + gone.length; at += 1) markWords(rows[at], rows[at + gone.length]);
  }
  return rows;
}

function markWords(removed: DiffRow | undefined, added: DiffRow | undefined): void {
  if (!removed?.pieces[0] || !added?.pieces[0]) return;
  const changes = diffWordsWithSpace(removed.pieces[0].text, added.pieces[0].text, { maxEditLength: MAX_EDITS });
  if (!changes) return;
  removed.pieces = changes.flatMap((each) => (each.added ? [] : { text: each.value, differs: each.removed }));
  added.pieces = changes.flatMap((each) => (each.removed ? [] : { text: each.value, differs: each.added }));
}
