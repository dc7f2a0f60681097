import { datesIn, groupBy, type Markdown, readingsOf, wordsOf } from "@bounded-loops/kit";
import type { Item } from "./items.ts";

const PROMISE =
  /^(?!(?:We|They|It|He|She|I|This|That|The|Someone|Somebody|Everyone|Nobody)\b)(\p{Lu}[\p{L}'-]*(?: \p{Lu}[\p{L}'-]*)?) (?:will|(?:offered|agreed|promised|volunteered) to) (\p{L}+)/u;
const UNSETTLED = /\b(?:not|no|never|if|unless|maybe|but|instead|or|later|however)\b|n['’]t\b|\?/i;

export interface Promised {
  sentence: string;
  owner: string;
  day: string | undefined;
  isDay(written: string): boolean;
}

/** For each item, the one sentence of the discussion in which someone takes on its task: "Support will rewrite it". */
export function promisesIn({ blocks }: Markdown, items: Item[]): Map<Item, Promised> {
  const listed = new Set(items.flatMap(({ block, details }) => [block, ...details]));
  const discussion = blocks.filter((block) => !listed.has(block));
  const [held] = discussion.flatMap(({ prose }) => datesIn(prose)).flatMap(daysOf);
  const dayOf = (written: string) => {
    const year = Number(held?.slice(0, 4));
    const inYear = (each: number) => daysOf(`${written} ${each}`).filter((day) => held && day >= held);
    return [daysOf(written), inYear(year), inYear(year + 1)].find((days) => days.length === 1)?.[0];
  };

  const matches = items.flatMap((item) => {
    const [verb, ...object] = wordsOf(item.text.split(/[.(]| [-–—] |\b(?:owner|due|by)\b/i)[0] ?? "");
    const telling = object.filter((word) => word.length > 3);
    const about = discussion.filter(({ prose }) => {
      const words = new Set(wordsOf(prose));
      return telling.filter((word) => words.has(word)).length * 2 > telling.length;
    });
    // A second passage on the task may have changed what the first one settled.
    const [note, other] = about.filter(({ kind }) => kind !== "heading");
    if (!note || other || UNSETTLED.test(note.prose)) return [];
    const [sentence, second] = note.sentences.filter((each) => PROMISE.test(each));
    const [, owner, promised] = PROMISE.exec(sentence ?? "") ?? [];
    if (!sentence || second || !owner || promised !== verb || sentence !== note.sentences.at(-1)) return [];
    const [date, more] = datesIn(sentence, { yearless: true });
    const isDeadline = date && !more && /\b(?:by|for|due) (?:\p{L}+day,? )?$/u.test(sentence.split(date)[0] ?? "");
    const day = isDeadline ? dayOf(date) : undefined;
    return { item, sentence, owner, day, isDay: (written: string) => day !== undefined && dayOf(written) === day };
  });
  const bySentence = groupBy(matches, ({ sentence }) => sentence);
  return new Map([...bySentence.values()].flatMap(([only, rival]) => (rival ? [] : [[only.item, only]])));
}

const daysOf = (text: string) => readingsOf(text).filter((reading) => /^\d{4}-\d\d-\d\d$/.test(reading));
