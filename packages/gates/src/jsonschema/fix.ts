// Whether a value that now fits the schema is a repair of the one that did not, or only something that fits.
import { hollowness, wordsOf } from "@bounded-loops/kit";
import { isZero } from "@bounded-loops/kit/internal";
import type { Fault } from "./problems.ts";
import { letters, oneTypoApart, sameValue } from "./spelling.ts";
import { textOf } from "./values.ts";

/** What a new value can be drawn from. */
export interface Sources {
  /** The words of the base's record, and of the file that it quotes. */
  words(): Set<string>;
  /** True if the text is already that of a required field, or of another record. */
  holds(text: string): boolean;
}

/** A value that breaks one of these is wrong in what it says. One that breaks any other rule is only misspelled. */
const CONTENT_RULES = /^(?:(?:exclusiveM|m)(?:inimum|aximum)|m(?:in|ax)Length|not|quoted|unique)$/;
const WORDS_GROUNDED = 1 / 3;
const BLOCKER = "If the file does not show the right value, report a blocker.";

const isOff = (text: string) => /^(?:|0|false|no?|off)$/i.test(text);

/** Why `now` is no repair of `was`, which had these faults. */
export function objectionToFix(was: unknown, now: unknown, faults: Fault[], sources: Sources): string | undefined {
  const [before, after] = [textOf(was), textOf(now)];
  const lost = `A repair keeps what the value said. ${BLOCKER}`;
  if (typeof now === "boolean" && !hollowness(before)) return now === isOff(before) ? lost : undefined;
  const choices = faults.flatMap((fault) => fault.choices ?? []).map(textOf);
  if (choices.includes(after)) {
    const meant = choices.filter((choice) => startAlike(letters(before), letters(choice)));
    return (meant.length > 0 ? meant.includes(after) : after !== "" || isOff(before)) ? undefined : lost;
  }
  if (hollowness(before)) return objectionToNew(now, sources);
  if (!hollowness(after) && sameValue(was, now)) return undefined;
  // A check digit shows that a code was mistyped, so a few of its characters have to change.
  if (faults.some(({ keyword }) => keyword === "format") && oneTypoApart(before, after)) return undefined;
  // A word such as "latest" where a figure belongs says nothing that could be kept.
  const saidNothing = !/\d|\s/.test(before) && /\d/.test(after);
  return saidNothing || faults.some(({ keyword }) => CONTENT_RULES.test(keyword)) ? objectionToNew(now, sources) : lost;
}

/** Why a value does not fill a gap. */
export function objectionToNew(now: unknown, sources: Sources): string | undefined {
  const text = textOf(now);
  if (hollowness(text) || isZero(text)) return `That is only a placeholder. ${BLOCKER}`;
  const words = [...new Set(wordsOf(text))].filter((word) => /^\p{L}{4,}$/u.test(word));
  if (typeof now !== "string" || words.length < 3 || !text.includes(" ")) return undefined;
  if (sources.holds(text)) return `That is a copy of another field. ${BLOCKER}`;
  const known = sources.words();
  if (words.filter((word) => known.has(word)).length >= words.length * WORDS_GROUNDED) return undefined;
  return `Little of that comes from the record. Write it from what the record says, in its own words. ${BLOCKER}`;
}

const startAlike = (one: string, other: string) =>
  one !== "" && other !== "" && (one.startsWith(other) || other.startsWith(one));
