import { equalTo, groupBy, hollowness, mustBe, quote, wordsOf } from "@bounded-loops/kit";
import type { Line } from "./lines.ts";

const keyOf = (text: string) => wordsOf(text).join(" ");

/** The lines that have nothing in a column, or a name that counts as none. */
function linesWithout(column: "category" | "account", lines: Line[], uncategorized: string[]): Line[] {
  const none = uncategorized.map((name) => `${keyOf(name)} `);
  const isNone = (key: string) => /^(?:0*|\D|na)$/.test(key) || none.some((name) => `${key} `.startsWith(name));
  // A name may have its number before it, as in "9999 Suspense".
  const keysOf = (text: string) => [keyOf(text), keyOf(text).replace(/^\d+ (?=\D{2})/, "")];
  return [...groupBy(lines, (line) => line[column].text)].flatMap(([text, some]) =>
    hollowness(text) || keysOf(text).some(isNone) ? some : [],
  );
}

/** In a general ledger the account is the category. Both sides share a description, so nothing shows the right one. */
export function checkAccounts(lines: Line[], uncategorized: string[]): void {
  for (const { account } of linesWithout("account", lines, uncategorized))
    account.fail(
      "no-category",
      `${account.label}, ${quote(account.text)}, puts the line in no category. Give its account.`,
    );
}

/** A new category has to follow the ledger's own practice for that account or, with no account, that description. */
export function checkCategories(lines: Line[], uncategorized: string[]): void {
  const bare = linesWithout("category", lines, uncategorized);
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
