// Keeps the harmless part of an edit.
import { readManifest } from "../parts/manifest.ts";
import type { Texts } from "../parts/part.ts";
import { hunksOf } from "./lines.ts";

const MOST_CHANGES = 40;
const MOST_CHARACTERS = 256 * 1024;

/** The base with as many of the worker's changes as are accepted, tried one after another. */
export async function acceptedPart({ path, before, after }: Texts, accepts: (text: string) => Promise<boolean>) {
  if (before.length + after.length > MOST_CHARACTERS) return before;
  // JSON may be on one line, and a comma belongs with the member after it.
  const split = (text: string) =>
    text.split(path.endsWith(".json") ? /(?=,)|(?<=[{[])|(?<!\s)(?=\s*[}\]])/ : /(?<=\n)/);
  const hunks = hunksOf(split(before), split(after));
  if (hunks.filter(({ isSame }) => !isSame).length > MOST_CHANGES) return before;
  const chosen = hunks.map(({ old }) => old);
  const tryOut = async (at: number, pieces: string[]) => {
    const isAccepted = await accepts(chosen.with(at, pieces).flat().join(""));
    if (isAccepted) chosen[at] = pieces;
    return isAccepted;
  };
  for (const [at, { old, now, isSame }] of hunks.entries()) {
    if (isSame || (await tryOut(at, now)) || now.length > MOST_CHANGES) continue;
    // Its lines are then tried singly, each in place of the old one that starts with the same word.
    const keyOf = (piece: string) => /[\w.@/:-]+/.exec(piece)?.[0];
    for (const piece of now) {
      const pieces = chosen[at] ?? [];
      const index = pieces.findIndex((each) => old.includes(each) && keyOf(each) === keyOf(piece));
      if (index < 0 || !(await tryOut(at, pieces.with(index, piece)))) await tryOut(at, [...pieces, piece]);
    }
  }
  return chosen.flat().join("");
}

/** Whether a mix of two manifests is valid, and says nothing that neither does, as it would with a heading left out. */
export function isFaithfulMix({ path, before, after }: Texts, mix: string): boolean {
  const fieldsOf = (text: string) => readManifest(path, text)?.map((field) => JSON.stringify(field));
  const known = new Set([before, after].flatMap((text) => fieldsOf(text) ?? []));
  return fieldsOf(mix)?.every((field) => known.has(field)) === true && (isJson(mix) || !isJson(before));
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
