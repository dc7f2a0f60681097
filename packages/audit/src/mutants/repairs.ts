// What the work changed in a file, value by value and word by word.
import { diffArrays } from "diff";
import { extensionOf, hasContent } from "../formats/lines.ts";
import { linesOf, type TextEdit, type TextSpan } from "../formats/outline.ts";
import { MAX_CHANGED, overlapping } from "./changes.ts";
import type { FileVersion, MutationTarget } from "./mutant.ts";

/** A value without its quotes or, outside values, a word or an operator. */
export interface Token extends TextEdit {
  /** For a value, what leads up to it on its line. The values of one column or field share it. */
  field?: string;
}

/** One run of changed tokens. Its span reaches to the unchanged tokens on each side, as does `was` in the old text. */
export interface Repair extends TextSpan {
  was: TextSpan;
  removed: Token[];
  added: Token[];
}

const WORD = /[\p{L}\p{N}_]+(?:[-./@:'’][\p{L}\p{N}_]+)*|[-=!<>*+^~&%]+/gu;

export function tokensOf(path: string, { text, outline }: FileVersion): Token[] {
  const values = (outline.values ?? [])
    .map(({ start, end }) =>
      /^(["']).*\1$/.test(text.slice(start, end)) ? { start: start + 1, end: end - 1 } : { start, end },
    )
    .filter(({ start, end }) => /^.+$/.test(text.slice(start, end)))
    .sort((a, b) => a.start - b.start);
  const isMarkdown = /^(md|markdown)$/.test(extensionOf(path));
  const isInValue = overlapping(values);
  const isInComment = overlapping(isMarkdown ? [] : linesOf(text).filter((line) => !hasContent(line.text)));
  const words = Array.from(text.matchAll(WORD), ({ 0: word, index: start }) => ({
    start,
    end: start + word.length,
    text: word,
  })).filter((word) => !isInValue(word) && !isInComment(word));

  let [field, at] = ["", 0];
  const named = values.map(({ start, end }) => {
    const lines = text.slice(at, start).split("\n");
    field = ((lines.length > 1 ? "" : field) + lines.at(-1)).replace(/["'\s]/g, "").slice(-100);
    at = end;
    return { start, end, text: text.slice(start, end), field };
  });
  return [...named, ...words].sort((a, b) => a.start - b.start);
}

/** `now` is the target's tokens. A file that is new or was rewritten has no repairs. */
export function repairsOf({ path, text, before }: MutationTarget, now: Token[]): Repair[] {
  if (!before) return [];
  const old = tokensOf(path, before);
  const textsOf = (tokens: Token[]) => tokens.map((token) => token.text);
  const parts = diffArrays(textsOf(old), textsOf(now), { maxEditLength: MAX_CHANGED }) ?? [];
  const around = (tokens: Token[], from: number, to: number, length: number) => ({
    start: tokens[from - 1]?.end ?? 0,
    end: tokens[to]?.start ?? length,
  });

  const repairs: Repair[] = [];
  let [oldFrom, nowFrom, oldAt, nowAt] = [0, 0, 0, 0];
  for (const { added, removed, count } of [...parts, { added: false, removed: false, count: 0 }]) {
    const isSame = !added && !removed;
    if (isSame && (oldAt > oldFrom || nowAt > nowFrom))
      repairs.push({
        ...around(now, nowFrom, nowAt, text.length),
        was: around(old, oldFrom, oldAt, before.text.length),
        removed: old.slice(oldFrom, oldAt),
        added: now.slice(nowFrom, nowAt),
      });
    if (!added) oldAt += count;
    if (!removed) nowAt += count;
    if (isSame) [oldFrom, nowFrom] = [oldAt, nowAt];
  }
  return repairs;
}

/** Joins the words that stand side by side. */
export function phrasesOf(text: string, tokens: Token[]): Token[] {
  const phrases: Token[] = [];
  const isWord = (token: Token) => token.field === undefined && /[\p{L}\p{N}]/u.test(token.text);
  for (const token of tokens) {
    const last = phrases.at(-1);
    if (last && isWord(last) && isWord(token) && /^,? $/.test(text.slice(last.end, token.start)))
      Object.assign(last, { end: token.end, text: text.slice(last.start, token.end) });
    else phrases.push({ ...token });
  }
  return phrases;
}
