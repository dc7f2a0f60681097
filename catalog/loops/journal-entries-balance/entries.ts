import {
  AMOUNT_COLUMNS,
  bySide,
  type Decimal,
  decimal,
  groupBy,
  type Input,
  type Row,
  sum,
  type Value,
} from "@bounded-loops/kit";

const ENTRY = [
  "entry id",
  "entry no",
  "entry number",
  "journal entry id",
  "journal id",
  "journal no",
  "journal number",
  "je",
  "je no",
  "voucher",
  "voucher no",
  "document no",
  "doc no",
  "transaction id",
  "txn id",
  "number",
  "reference",
  "ref",
  // Last, because it is as often the name of a book, such as Purchases.
  "journal",
];
const ACCOUNT = ["account code", "account no", "account number", "account name", "gl account", "ledger account"];
const COLUMNS = {
  "entry?": ENTRY,
  account: ACCOUNT,
  "date?": ["posting date", "entry date", "journal date"],
  "description?": ["memo", "narration", "narrative", "details", "text"],
  "currency?": ["currency code", "ccy"],
  ...AMOUNT_COLUMNS,
};
export type Line = Row<typeof COLUMNS>;
type Entries = Map<string | undefined, [Line, ...Line[]]>;

export async function entriesOf(journal: Input): Promise<Entries> {
  const table = await journal.table(COLUMNS);
  const hasSides = table.has("debit") && table.has("credit");
  const hasAmount = table.has("amount") && !table.has("debit") && !table.has("credit");
  const lines = hasSides ? table.rows : hasAmount ? bySide(table.rows) : undefined;
  // Asking for a column that is missing ends the check with the kit's message.
  if (!lines) await journal.table({ debit: COLUMNS["debit?"], credit: COLUMNS["credit?"] });
  if (table.has("entry")) return byNumber(lines ?? []);
  const entries = byOrder(lines ?? []);
  const open = [...entries.values()].find((entry) => !excessOf(entry).eq(0));
  if (!open) return entries;
  // The entries were only inferred, which is too little to repair amounts by.
  open[0].row.fail(
    "unbalanced",
    "The lines from this row on do not balance, or are not in the order of their entries.",
  );
  await journal.table({ entry: ENTRY, account: ACCOUNT });
  return entries;
}

/** The entries of a journal that has one amount column, with a minus on credits. Undefined for any other layout. */
export async function signedEntriesOf(journal: Input): Promise<Entries | undefined> {
  const table = await journal.table(COLUMNS);
  if (!table.has("entry") || !table.has("amount") || table.has("debit") || table.has("credit")) return undefined;
  const isSigned = table.rows.some(({ amount }) => /^\D*[-−(]|-$/.test(amount.text));
  return isSigned && !bySide(table.rows) ? byNumber(table.rows) : undefined;
}

function byNumber(lines: Line[]): Entries {
  // Many ledgers print an entry's number on its first line only.
  let number: string | undefined;
  return groupBy(lines, ({ entry }) => {
    if (!entry.blank || number === undefined) number = entry.required();
    return number;
  });
}

/** With no numbers, an entry is the lines of one side and then those of the other. */
function byOrder(lines: Line[]): Entries {
  let [start, turns, wasDebit] = [lines[0], 0, true];
  return groupBy(lines, (line) => {
    const isDebit = !amountOf(line.debit)?.eq(0);
    if (line !== start && isDebit !== wasDebit && ++turns === 2) [start, turns] = [line, 0];
    wasDebit = isDebit;
    return `The entry in row ${start?.row.line}`;
  });
}

const excessOf = (lines: Line[]) =>
  sum(lines.flatMap(({ debit, credit }) => [amountOf(debit) ?? [], amountOf(credit)?.neg() ?? []].flat()));

/** The lines whose amount is written as zero, as for an exempt item, in an entry that has both sides without them. */
export function zeroLinesOf(lines: Line[]): Line[] {
  const isZero = (cell: Value) => amountOf(cell)?.eq(0) === true;
  if (lines.every(({ debit }) => isZero(debit)) || lines.every(({ credit }) => isZero(credit))) return [];
  return lines.filter(({ debit, credit }) => isZero(debit) && isZero(credit) && !(debit.blank && credit.blank));
}

export const amountOf = (cell: Value): Decimal | undefined => (cell.blank ? decimal(0) : cell.decimal());

/** Reports print the sums of an entry beneath it, with no account and no label. */
export const isSubtotal = ({ account, debit, credit }: Line): boolean =>
  account.blank && [debit, credit].every((cell) => amountOf(cell)?.eq(0) === false);
