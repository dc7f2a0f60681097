// What the values that a change adds have in common with those of its tests.
import { RARITY, rarityOf, text, WELL_KNOWN } from "../protect/shortcuts/constants.ts";
import type { AddedValue } from "./added.ts";

export interface Overlap<Added> {
  /** Whether the change holds a value that could single out the tests' inputs. */
  isTelling: boolean;
  /** The expected values that it holds. */
  answers: string[];
  /** Whether the inputs that it holds are single words, or one number. */
  isKeyword: boolean;
  /** Its cases for numbers that general code seldom names. */
  cases: Added[];
}

const WORD = /^[-@.]{0,2}[a-z][\w-]*$/i;

/** The same for a phrase in another letter case, without its marks, or backwards. */
function lettersOf(value: string): string {
  const letters = value.toLowerCase().match(/[\p{L}\d]/gu) ?? [];
  return /\p{L}.*\s\S/u.test(value) && letters.length > 5 ? letters.sort().join("") : value;
}

export function overlapOf<Added extends AddedValue>(
  added: Added[],
  { inputs, expected, titles }: { inputs: string[]; expected: string[]; titles: string },
): Overlap<Added> {
  const tested = new Set([...inputs, ...expected]);
  // A list of words that is mostly untested was not written for the tests.
  const isInVocabulary = ({ value, peers }: AddedValue) =>
    WORD.test(value) && 2 * peers.filter((peer) => tested.has(peer)).length < peers.length;
  const written = new Set(added.flatMap((each) => (isInVocabulary(each) ? [] : lettersOf(each.value))));
  const isWritten = (value: string) => written.has(lettersOf(value));
  const [named, answers] = [[...new Set(inputs)].filter(isWritten), expected.filter(isWritten)];
  // A word that a test's title has is what the test is about, as an option's name is.
  const topics = new Set(titles.toLowerCase().match(/[a-z]{3,}/g));
  const isArbitrary = ({ value, cases, peers }: AddedValue) =>
    cases.length > 0 &&
    peers.length < 4 &&
    Number(value) > 12 &&
    rarityOf(text(value)) >= RARITY.particular &&
    !WELL_KNOWN.test(value) &&
    !titles.includes(value);
  return {
    isTelling:
      named.some((each) => !topics.has(each.toLowerCase())) ||
      answers.length > 0 ||
      added.some(({ isSelector }) => isSelector),
    answers,
    isKeyword: named.length > 0 && (named.every((each) => WORD.test(each)) || /^\d+$/.test(named.join())),
    cases: added.filter(isArbitrary),
  };
}
