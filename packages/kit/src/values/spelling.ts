import { distance } from "fastest-levenshtein";
import { looseName } from "./words.ts";

/** How many characters have to be added, dropped or replaced to make one text the other. */
export const editDistance = (one: string, other: string): number => distance(one, other);

const letters = (text: string) => [...text].sort().join("");

/** The one name that a text is, but for case, punctuation or a slip of one letter. Digits have to agree. */
export function misspelt(text: string, names: string[]): string | undefined {
  const written = looseName(text);
  const isSlip = (name: string) =>
    Math.max(name.length, written.length) > 4 &&
    name.replace(/\D/g, "") === written.replace(/\D/g, "") &&
    distance(name, written) <= (letters(name) === letters(written) ? 2 : 1);
  const same = names.filter((name) => looseName(name) === written);
  const [name, other] = same.length > 0 ? same : names.filter((each) => isSlip(looseName(each)));
  return other === undefined ? name : undefined;
}
