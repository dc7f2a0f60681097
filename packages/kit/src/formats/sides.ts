// Books that give each line one amount, and say beside it whether that is a debit or a credit.
import type { Value } from "../value.ts";
import { quote } from "../values/words.ts";

/** The optional columns in which a table of postings may have its amounts. */
export const AMOUNT_COLUMNS = {
  "debit?": ["debits", "debit amount", "dr"],
  "credit?": ["credits", "credit amount", "cr"],
  "amount?": ["signed amount"],
  "side?": [
    "debit/credit",
    "credit/debit",
    "dr/cr",
    "cr/dr",
    "d/c",
    "d/c indicator",
    "debit/credit indicator",
    "posting type",
    "entry type",
    "type",
    "transaction type",
  ],
};

const DEBIT = /^(?:debit|dr?)\.?$/i;
const CREDIT = /^(?:credit|cr?)\.?$/i;

/** The lines with each amount as their debit or credit. Undefined if under half of them name a side. */
export function bySide<Line extends Record<"debit" | "credit" | "amount" | "side", Value>>(
  lines: Line[],
): Line[] | undefined {
  const sided = lines.filter(({ side }) => DEBIT.test(side.text) || CREDIT.test(side.text));
  if (sided.length < lines.length / 2) return undefined;
  return lines.map((line) => {
    const { side, amount } = line;
    if (DEBIT.test(side.text)) return { ...line, debit: amount };
    if (CREDIT.test(side.text)) return { ...line, credit: amount };
    side.fail("no-side", `${side.label}, ${quote(side.text)}, is neither debit nor credit. Write one of them.`);
    return line;
  });
}
