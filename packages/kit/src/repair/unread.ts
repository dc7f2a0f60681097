// What a reader leaves out, such as comments, is compared as lines of text.
import { type ContentNode, childrenOf } from "../keep/content.ts";
import { type FileOrigin, Place } from "../place.ts";
import { wordsOf } from "../values/words.ts";
import { changesBetween, type FoundChange, writtenOf } from "./diff.ts";

export interface Version {
  origin: FileOrigin;
  text: string;
}

function linesOf({ origin, text }: Version, keep: (line: string) => boolean): ContentNode {
  const items = text
    .split("\n")
    .flatMap((line, at) =>
      line.trim() && keep(line) ? { place: new Place(origin, "the line", at + 1), value: line.trimEnd() } : [],
    );
  return { place: new Place(origin, "the file"), items };
}

export const changedLines = (base: Version, now: Version, keep = (_: string) => true): FoundChange[] =>
  changesBetween(linesOf(base, keep), linesOf(now, keep), true);

/** Entities, escapes, the numbers of list items and `null` for no value are spelling. */
const SPELLING = /&#?\w+;|\\(?:u[\da-f]{4}|[nrt])|^[ \t>]*\d+[.)] |^"?sep=.|<\?xml[^>]*>|\bnull(?= *(?:[,}\]]|$))/gim;

/** The changed lines that have a word which came or went, though not in the content that a reader compared. */
export function unreadChanges(base: Version, now: Version, compared: [ContentNode, ContentNode][]): FoundChange[] {
  const [inText, inContent] = [new Map<string, number>(), new Map<string, number>()];
  const names = new Set<string>();
  const count = (tally: Map<string, number>, text: string, by: number) => {
    for (const word of wordsOf(text.replace(SPELLING, " "))) tally.set(word, (tally.get(word) ?? 0) + by);
  };
  function countContent(node: ContentNode, by: number): void {
    for (const name of node.fields?.keys() ?? []) names.add(name);
    // An element's name is written twice.
    if (node.pinned && node.value?.match(/ (?:shown|hidden)$/)) names.add(node.value);
    else if (node.value !== undefined) count(inContent, writtenOf(node), by);
    for (const child of childrenOf(node)) countContent(child, by);
  }
  const lines = new Map<string, number>();
  for (const line of base.text.split("\n")) lines.set(line, (lines.get(line) ?? 0) - 1);
  for (const line of now.text.split("\n")) lines.set(line, (lines.get(line) ?? 0) + 1);
  for (const [line, by] of lines) if (by !== 0) count(inText, line, by);
  for (const [was, is] of compared) {
    countContent(was, -1);
    countContent(is, 1);
  }
  for (const word of [...names].flatMap(wordsOf)) inText.delete(word);
  const isUnread = (word: string) => {
    const [written, read] = [inText.get(word) ?? 0, inContent.get(word) ?? 0];
    return written > 0 ? written > read : written < 0 && written < read;
  };
  return changedLines(base, now, (line) => lines.get(line) !== 0 && wordsOf(line).some(isUnread)).filter(
    ({ reordered }) => !reordered,
  );
}
