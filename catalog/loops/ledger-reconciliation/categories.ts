import { equalTo, groupBy, hollowness, mustBe, quote, wordsOf } from "@bounded-loops/kit";
import type { Line } from "./lines.ts";

const keyOf = (text: string) => wordsOf(text).join(" ");

/** A new category has to follow the ledger's own practice for that account or, with no account, that description. */
export function checkCategories(lines: Line[], uncategorized: string[]): void {
  const none = uncategorized.map((name) => `${keyOf(name)} `);
  const isNone = (key: string) => /^(?:0*|.|na)$/.test(key) || none.some((name) => `${key} `.startsWith(name));
  const byCategory = [...groupBy(lines, ({ category }) => category.text)];
  const bare = byCategory.flatMap(([text, some]) => (hollowness(text) || isNone(keyOf(text)) ? some : []));
  if (bare.length === 0) return;

  const isBare = new Set(bare);
  const done = lines.filter((line) => !isBare.has(line));
  const subjectOf = ({ account, description }: Line) => keyOf(account.text || description.text);
  const categoriesOf = (some: Line[]) => new Map(some.map(({ category }) => [keyOf(category.text), category.text]));
  const precedents = new Map([...groupBy(done, subjectOf)].map(([subject, some]) => [subject, categoriesOf(some)]));
  const used = categoriesOf(done);

  for (const line of bare) {
    const { category, account, description } = line;
    const subject = subjectOf(line);
    category.fail(
      "no-category",
      `The line for ${quote(description.text || account.text)} has no category. Give it one.`,
    );
    const [usual, other] = (subject && precedents.get(subject)?.values()) || [];
    if (usual && !other) category.supportedBy(mustBe(usual, "the similar lines"));
    // An account such as "6100 Rent" may bear the name of a category.
    else if (!usual) category.supportedBy(equalTo(used.get(keyOf(account.text).replace(/^[\d ]+/, ""))));
  }
}
