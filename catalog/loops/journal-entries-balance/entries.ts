import { type Decimal, decimal, groupBy, type Input, quote, type Row, type Value } from "@bounded-loops/kit";

const COLUMNS = {
  entry: [
    "entry id",
    "entry no",
    "entry number",
    "journal entry id",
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
  "date?": ["posting date", "entry date", "journal date"],
  "description?": ["memo", "narration", "narrative", "details", "text"],
  "currency?": ["currency code", "ccy"],
};
const SIDES = { debit: ["debits", "debit amount", "dr"], credit: ["credits", "credit amount", "cr"] };
const EITHER_LAYOUT = {
  ...COLUMNS,
  "debit?": SIDES.debit,
  "credit?": SIDES.credit,
  "amount?": [],
  "side?": ["debit/credit", "dr/cr", "d/c", "posting type", "entry type", "type"],
};
export type Line = Row<typeof EITHER_LAYOUT>;

const DEBIT = /^(?:debit|dr?)\.?$/i;
const CREDIT = /^(?:credit|cr?)\.?$/i;

/** The lines of a table with debit and credit columns, or with one amount and the side that it is on. */
async function linesOf(journal: Input): Promise<Line[]> {
  const table = await journal.table(EITHER_LAYOUT);
  if (table.has("debit") && table.has("credit")) return table.rows;
  const isSided =
    table.has("amount") &&
    table.rows.some(({ side }) => DEBIT.test(side.text)) &&
    !table.has("debit") &&
    !table.has("credit");
  // This ends the check with the kit's message for the columns that are missing.
  if (!isSided) await journal.table({ ...COLUMNS, ...SIDES });
  return table.rows.map((line) => {
    const { side, amount } = line;
    if (DEBIT.test(side.text)) return { ...line, debit: amount };
    if (CREDIT.test(side.text)) return { ...line, credit: amount };
    side.fail("no-side", `${side.label}, ${quote(side.text)}, is neither debit nor credit. Write one of them.`);
    return line;
  });
}

export async function entriesOf(journal: Input) {
  // Many ledgers print an entry's number on its first line only.
  let number: string | undefined;
  return groupBy(await linesOf(journal), ({ entry }) => {
    if (!entry.blank || number === undefined) number = entry.required();
    return number;
  });
}

export const amountOf = (cell: Value): Decimal | undefined => (cell.blank ? decimal(0) : cell.decimal());

/** Reports print the sums of an entry beneath it, with no account and no label. */
export const isSubtotal = ({ account, debit, credit }: Line): boolean =>
  account.blank && [debit, credit].every((cell) => amountOf(cell)?.eq(0) === false);
