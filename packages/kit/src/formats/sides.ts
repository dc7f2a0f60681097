// The ways in which books say whether an amount is a debit or a credit.
import type { Value } from "../value.ts";
import { quote } from "../values/words.ts";

/** The other headers of a column of accounts. */
export const ACCOUNT_NAMES = [
  ...["account code", "account no", "account number", "account name", "account title", "account description"],
  ...["gl account", "gl account no", "gl account name", "gl code", "ledger account", "ledger name", "nominal code"],
  ...["accounts", "account head", "account titles", "konto", "compte", "compte no", "cuenta", "hkont"],
];

/** The optional columns in which a table of postings may have its amounts. */
export const AMOUNT_COLUMNS = {
  "debit?": ["debits", "debit amount", "dr", "entered debit", "soll", "débit", "debe", "debet"],
  "credit?": ["credits", "credit amount", "cr", "entered credit", "haben", "crédit", "haber", "kredit"],
  "amount?": ["signed amount", "transaction amount", "net amount", "amount lc", "local amount", "* amount"],
  "debit account?": ["debit account no", "debit account name"],
  "credit account?": ["credit account no", "credit account name"],
  "side?": [
    "debit/credit",
    "credit/debit",
    "dr/cr",
    "cr/dr",
    "d/c",
    "d/c indicator",
    "debit/credit indicator",
    "debit or credit",
    "debit/credit flag",
    "shkzg",
    "direction",
    "posting type",
    "line type",
    "entry type",
    "type",
    "transaction type",
  ],
};

const DEBIT = /^(?:debit|d[rb]?|s|soll)\.?$/i;
const CREDIT = /^(?:credit|cr?|h|haben)\.?$/i;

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

type Cell = "account" | "debit account" | "credit account" | "debit" | "credit" | "amount";

/** A row that names the account debited and the account credited is a line for each. The table has no `account`. */
export function byAccounts<Line extends Record<Cell, Value>>(rows: Line[], hasSides: boolean): Line[] {
  return rows.flatMap((row) => {
    const none = row.account;
    const lines = (["debit", "credit"] as const).flatMap((side) => {
      const [account, amount] = [row[`${side} account`], hasSides ? row[side] : row.amount];
      const isUnused = account.blank && (!hasSides || !/[1-9]/.test(amount.text));
      return isUnused ? [] : { ...row, account, debit: none, credit: none, [side]: amount };
    });
    return lines.length > 0 || row.amount.blank ? lines : { ...row, account: row["debit account"], debit: row.amount };
  });
}
