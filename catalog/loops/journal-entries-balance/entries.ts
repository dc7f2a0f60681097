import { type Decimal, decimal, groupBy, type Input, type Row, type Value } from "@bounded-loops/kit";

const COLUMNS = {
  entry: [
    "entry id",
    "entry no",
    "entry number",
    "journal id",
    "journal no",
    "journal number",
    "je",
    "voucher",
    "voucher no",
    "document no",
    "transaction id",
    "number",
    "reference",
    "ref",
    // Last, because it is as often the name of a book, such as Purchases.
    "journal",
  ],
  account: ["account code", "account no", "account number", "account name", "gl account", "ledger account"],
  debit: ["debits", "debit amount", "dr"],
  credit: ["credits", "credit amount", "cr"],
  "date?": ["posting date", "entry date", "journal date"],
  "description?": ["memo", "narration", "narrative", "details", "text"],
  "currency?": ["currency code", "ccy"],
};
export type Line = Row<typeof COLUMNS>;

export async function entriesOf(journal: Input) {
  // Many ledgers print an entry's number on its first line only.
  let number: string | undefined;
  return groupBy((await journal.table(COLUMNS)).rows, ({ entry }) => {
    if (!entry.blank || number === undefined) number = entry.required();
    return number;
  });
}

export const amountOf = (cell: Value): Decimal | undefined => (cell.blank ? decimal(0) : cell.decimal());

/** Reports print the sums of an entry beneath it, with no account and no label. */
export const isSubtotal = ({ account, debit, credit }: Line): boolean =>
  account.blank && [debit, credit].every((cell) => amountOf(cell)?.eq(0) === false);
