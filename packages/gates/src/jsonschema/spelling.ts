// Whether two values say the same thing in different forms.
import { readingsOf, shareKept, wordsOf } from "@bounded-loops/kit";
import { isRecord, leavesOf, textOf } from "./values.ts";

const plain = (text: string) => text.normalize("NFKD").replace(/\p{M}/gu, "").replaceAll("%20", " ");
export const letters = (text: string): string => wordsOf(plain(text)).join("");

/** True if `now` has all that `was` said and nothing more, as a list in place of a string does. */
export function sameValue(was: unknown, now: unknown): boolean {
  const before = textOf(was);
  if (sameText(before, textOf(now)) || (isRecord(now) && sameText(before, textOf(Object.entries(now))))) return true;
  const [had, has] = [leavesOf(was), leavesOf(now)];
  // A record that is moved may be completed on the way.
  const fits = isRecord(was) || had.length === has.length;
  return fits && had.every((leaf) => leaf === "" || has.some((other) => sameText(leaf, other)));
}

function sameText(before: string, after: string): boolean {
  const [meant, means] = [readingsOf(before), readingsOf(after)];
  if (meant.length > 0 && means.length > 0) {
    if (meant.some((reading) => means.includes(reading)))
      return sameClock(before, after) && sameCurrency(before, after);
    return [1, 1000].some((unit) => Number(before) * unit === Date.parse(after));
  }
  // An address may gain its scheme, and its host if it had none. A digest may gain the name of its algorithm.
  const prefix = /^\/[^/]/.test(before) ? /^https?:\/\/[^/]+/ : /^(?:https?:\/\/|sha\d+[: ])/i;
  const [one = "", other = ""] = [before, after].map((text) => plain(text.replace(prefix, "")));
  if (letters(one) === "") return false;
  // A word may lose a last letter, as EURO does.
  if (letters(one) === letters(other) || (/^\p{L}{4}$/u.test(one) && letters(one.slice(0, -1)) === letters(other)))
    return true;
  // A single term may gain figures, as when a range of versions becomes one version. Nothing may gain words.
  const added = wordsOf(other).filter((word) => /\D/.test(word) || one.includes(" "));
  return shareKept(one, other) === 1 && shareKept(added.join(" "), one) === 1;
}

function sameClock(before: string, after: string): boolean {
  const [was, is] = [before, after].map((text) => /(\d\d?):(\d\d)/.exec(text));
  return !was || !is || (Number(was[1]) % 12 === Number(is[1]) % 12 && was[2] === is[2]);
}

function sameCurrency(before: string, after: string): boolean {
  const [was, is] = [before, after].map(
    (text) => /\b[A-Z]{3}\b/.exec(text.replace("€", " EUR ").replace("£", " GBP "))?.[0],
  );
  return !was || !is || was === is;
}

/** True for two codes of some length that differ in at most two neighbouring characters. An amount is no code. */
export function oneTypoApart(before: string, after: string): boolean {
  const [one, other] = [letters(before), letters(after)];
  const [shorter, longer] = [Math.min(one.length, other.length), Math.max(one.length, other.length)];
  let [start, end] = [0, 0];
  while (start < shorter && one[start] === other[start]) start++;
  while (start + end < shorter && one.at(-1 - end) === other.at(-1 - end)) end++;
  return /^[A-Z\d]{8,}$/.test(after) && longer - start - end <= 2;
}
