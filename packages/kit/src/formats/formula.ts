// A spreadsheet that opens a CSV file runs every cell that looks like a formula, so a repair may not add one.
import { quote } from "../values/words.ts";

/** A call, a reference, an operator, or the `|` and `!` of a command. Amounts, handles and phone numbers have none. */
const COMPUTES = /[|!=&"*^]|[a-z][\w.]*\(|^.\s*\$?[a-z]{1,3}\$?\d{1,7}(?![\w.,])|\d\s*\+/i;

/** Where the separator is another, a spreadsheet splits a cell at these marks. */
const looksLikeFormula = (text: string): boolean =>
  /(?:^|[,;\t\n])[\s"]{0,20}[=＝]/.test(text) || (/^[-+@＋－＠]/.test(text) && COMPUTES.test(text.slice(0, 1000)));

interface TextRow {
  line: number;
  texts: string[];
}

/** The cells of `after` that a spreadsheet would run, beyond those that `before` has. */
export function newFormulas(before: TextRow[], after: TextRow[]): { line: number; message: string }[] {
  const allowed = new Map<string, number>();
  for (const { texts } of before)
    for (const text of texts.filter(looksLikeFormula)) allowed.set(text, (allowed.get(text) ?? 0) + 1);
  return after.flatMap(({ line, texts }) =>
    texts.filter(looksLikeFormula).flatMap((text) => {
      const left = allowed.get(text) ?? 0;
      allowed.set(text, left - 1);
      const message = `A spreadsheet would run ${quote(text)} as a formula. Write the value itself.`;
      return left > 0 ? [] : { line, message };
    }),
  );
}
