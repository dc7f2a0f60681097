import { wordsOf } from "./words.ts";

/** English words that could be in a text on any subject. */
const COMMON = new Set(
  wordsOf(`about above after again all also although and any are because been before being below between both but can
    could did does during each either even every for from had has have here how however into its itself just may more
    most much must nor not now once only other our out over per same shall she should since some still such than that
    the their them then there therefore these they this those though through too under until very was were what when
    whenever where whereas whether which while who whom whose why will with within without would yet you your`),
);

/** What a text is about: its words, less the commonest, each cut to a rough stem so that "retry" meets "retries". */
export function topicsOf(text: string): Set<string> {
  const words = wordsOf(text).filter((word) => !COMMON.has(word) && !/^(?:[a-z]{1,2}|\d)$/.test(word));
  return new Set(words.map((word) => word.replace(/(?<=\p{L}{3})(?:ie[sd]|ing|e[sd]|(?<!s)s|[ey])$/u, "").slice(0, 6)));
}

/** How many topics two texts have in common. It ties a fix to the text that it has to come from. */
export function topicsShared(one: string, other: string): number {
  const known = topicsOf(other);
  return [...topicsOf(one)].filter((topic) => known.has(topic)).length;
}
