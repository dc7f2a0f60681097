import { checked, defineChecker, groupBy, oneLine, wordsOf } from "@bounded-loops/kit";
import { citationsIn, entriesOf, KEY, needsFile } from "./references.ts";

/** Shorter names differ by one letter too often to tell a slip from another author. */
const DISTINCT_LETTERS = 6;

export default defineChecker(async ({ input, settings }) => {
  const paper = await input("paper").markdown();
  const base = (await input("paper").before((file) => file.markdown())) ?? paper;
  const file = needsFile(base) ? input("references") : undefined;
  const entries = groupBy(await entriesOf(paper, file, settings.list("required_fields")), ({ key }) => key);
  const citations = citationsIn(paper);
  const cited = new Set(citations.map(({ key }) => key));
  const meant = new Map<string, string>();

  for (const { key, block } of citations) {
    const [entry] = entries.get(key) ?? [];
    if (!entry) {
      const [near, other] = [...entries.keys()].filter((listed) => isSlipFor(key, listed, cited.has(listed)));
      if (near && !other) meant.set(key, near);
      block.fail(`no-entry:${key}`, `@${key} has no entry in the references. ${near ? `Is it @${near}?` : "Add one."}`);
      block.mayReplace(`@${key}`, `@{${key}}`);
    } else if (entry.fault) {
      entry.at.fail("hollow-entry", `The entry for @${key} ${entry.fault}. Complete it.`);
      entry.release();
    }
  }
  for (const block of new Set(citations.filter(({ key }) => meant.has(key)).map(({ block }) => block))) {
    block.supportedAs(
      oneLine(block.text).replace(KEY, (written, braced, plain) => {
        const key: string = braced ?? plain;
        return written.replace(key, () => meant.get(key) ?? key);
      }),
    );
  }
  return checked(citations.length, "citation");
});

/** True if two keys differ in case and punctuation, two neighbours swapped, or one letter inside a long name. */
function isSlipFor(written: string, listed: string, isCited: boolean): boolean {
  const [a = "", b = ""] = [written, listed].map((key) => wordsOf(key).join(""));
  if (a === b) return true;
  let at = 0;
  while (a[at] === b[at]) at++;
  const isSwap = a[at] === b[at + 1] && a[at + 1] === b[at] && a.slice(at + 2) === b.slice(at + 2);
  // Another year may be another work by the same author, most of all where the paper cites both.
  if (isSwap) return !/\d/.test(a.slice(at, at + 2)) || !isCited;
  const [nameA = 0, nameB = 0] = [a, b].map((key) => key.search(/\d|$/));
  const restsMatch = [a.slice(at), a.slice(at + 1)].some((rest) => [b.slice(at), b.slice(at + 1)].includes(rest));
  return restsMatch && at > 0 && at < Math.min(nameA, nameB) - 1 && nameB >= DISTINCT_LETTERS;
}
