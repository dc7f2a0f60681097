// The quotations in a claim, and whether a source has them. Only layout, letter case and typography may differ.
import { jsonIn } from "./reply-gate.ts";

export const MIN_WORDS = 3;

const CLOSERS: Record<string, string> = { '"': '"”', "“": '”"', "„": '“”"', "«": "»", "「": "」" };
/** Scripts that put spaces between words. In the others, a quotation may begin at any character. */
const WORD = /[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\p{N}]/u;
const words = new Intl.Segmenter(undefined, { granularity: "word" });

export const folded = (text: string): string =>
  text
    .normalize("NFC")
    .toLowerCase()
    .replace(/[\u00ad\u200b\ufeff]/g, "")
    .replace(/["“”„«»‘’]/g, "'")
    .replace(/[‐‑–—]/g, "-")
    .replace(/\s+/g, " ");

/** The text between quotation marks. A mark that is never closed runs to the end, so it hides nothing. */
function marked(text: string): string[] {
  const found: string[] = [];
  for (let at = 0; at < text.length; at += 1) {
    const closers = CLOSERS[text.charAt(at)];
    // After a digit, a straight mark means inches or seconds.
    if (!closers || (text.charAt(at) === '"' && /\d/.test(text.charAt(at - 1)))) continue;
    let end = at + 1;
    while (end < text.length && !closers.includes(text.charAt(end))) end += 1;
    found.push(text.slice(at + 1, end));
    at = end;
  }
  return found;
}

function inProse(text: string): string[] {
  const parts = text.split(/((?:^[ \t]*>.*(?:\r?\n|$))+)/m);
  return parts.flatMap((part, index) => {
    if (index % 2 === 0) return marked(part);
    const block = part.replace(/^[ \t]*>/gm, "").trim();
    return /^["“].*["”]$/s.test(block) ? block.slice(1, -1) : block;
  });
}

/** In JSON, each text under a key such as `quote` or `quotations` is one, except for those that say where it is from. */
function inJson(value: unknown, isQuoted: boolean, depth: number): string[] {
  if (typeof value === "string") return isQuoted ? [value] : inProse(value);
  if (typeof value !== "object" || value === null) return [];
  if (depth > 20) return [JSON.stringify(Object.keys(value))];
  return Object.entries(value).flatMap(([key, inner]) =>
    inJson(inner, /quot/i.test(key) || (isQuoted && /^(\d+|text)$/.test(key)), depth + 1),
  );
}

export function quotationsIn(reply: string): string[] {
  const json = /^\s*(\{|```json)/.test(reply) && /(\}|```)\s*$/.test(reply) ? jsonIn(reply) : undefined;
  const all = json ? inJson(json, false, 0) : inProse(reply);
  // A sentence's own full stop or comma is often inside the marks.
  const trimmed = all.map((each) => each.trim().replace(/[.,;:]$/, "")).filter(Boolean);
  return [...new Set(trimmed)];
}

export function isSubstantial(quotation: string): boolean {
  return [...words.segment(quotation.slice(0, 200))].filter(({ isWordLike }) => isWordLike).length >= MIN_WORDS;
}

/** `source` is folded. A match may not cut a word or a number: "safe" is not in "unsafe", nor "10" in "10.5". */
export function isIn(source: string, quotation: string): boolean {
  const sought = folded(quotation);
  const cuts = (at: number) =>
    (WORD.test(source.charAt(at - 1)) && WORD.test(source.charAt(at))) ||
    /^\d[.,]\d$|^\p{L}'t$/u.test(source.slice(Math.max(0, at - 1), at + 2)) ||
    /^\d[.,]\d$/.test(source.slice(Math.max(0, at - 2), at + 1));
  for (let at = source.indexOf(sought); at !== -1; at = source.indexOf(sought, at + 1))
    if (!cuts(at) && !cuts(at + sought.length)) return true;
  return false;
}
