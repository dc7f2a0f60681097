import {
  ACCOUNT_NAMES,
  AMOUNT_COLUMNS,
  byAccounts,
  bySide,
  type Decimal,
  decimal,
  groupBy,
  type Input,
  type Row,
  type Value,
} from "@bounded-loops/kit";

const ENTRY = [
  "entry id",
  "entry no",
  "entry number",
  "journal entry id",
  "journal entry",
  "ecriture num",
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
  "belnr",
  "jv no",
  "move id",
  "number",
  "reference",
  "ref",
  "transaction",
  // Last, because it is as often the name of a book, such as Purchases.
  "journal",
];
const COLUMNS = {
  "entry?": ENTRY,
  "account?": [...ACCOUNT_NAMES, "particulars"],
  "reference?": ["transaction id", "voucher no", "document no", "journal id", "ref"],
  "date?": ["posting date", "entry date", "journal date", "transaction date"],
  "description?": ["memo", "narration", "narrative", "details", "text", "explanation"],
  "currency?": ["currency code", "ccy"],
  ...AMOUNT_COLUMNS,
};
export type Line = Row<typeof COLUMNS>;
export type Entries = Map<string | undefined, [Line, ...Line[]]>;

export interface Journal {
  lines: Line[];
  /** Each line has one amount, with a minus on credits. */
  isSigned: boolean;
  /** Undefined if no column numbers the entries. */
  numbered: Entries | undefined;
  /** The entry column has another number on every line. */
  numbersLines: boolean;
}

export async function journalOf(file: Input): Promise<Journal> {
  const table = await file.table(COLUMNS);
  const hasSides = table.has("debit") && table.has("credit");
  const hasAmount = table.has("amount") && !table.has("debit") && !table.has("credit");
  const hasPairs = !table.has("account") && table.has("debit account") && table.has("credit account");
  // Asking for a column that is missing ends the check with the kit's message.
  if (!hasPairs && !table.has("account")) await file.table({ account: COLUMNS["account?"], ...AMOUNT_COLUMNS });
  const rows = hasPairs ? table.rows : table.rows.filter((row) => !isNote(row) || !row.entry.blank);
  const sided = hasPairs ? byAccounts(rows, hasSides) : hasSides ? rows : hasAmount ? bySide(rows) : undefined;
  const isSigned = !sided && hasAmount && rows.some(({ amount }) => /^\D*[-−(]|-$/.test(amount.text));
  if (!isSigned && !(sided && (hasSides || hasAmount)))
    await file.table({ debit: COLUMNS["debit?"], credit: COLUMNS["credit?"] });

  const lines = (sided ?? rows).filter((line) => !isNote(line));
  const numbered = namesEntries(sided ?? rows) ? byNumber(sided ?? rows) : undefined;
  const numbersLines = lines.length > 2 && numbered?.size === lines.length;
  return { lines, isSigned, numbered: numbersLines ? undefined : numbered, numbersLines };
}

/** A row with an entry's heading or its narration. */
const isNote = (line: Line) => [line.account, line.debit, line.credit, line.amount].every(({ blank }) => blank);

/** False if the entry column is empty, or is a posting reference: each value is that of one account. */
function namesEntries(lines: Line[]): boolean {
  const groups = groupBy(lines, ({ entry }) => entry.text);
  if (groups.has("")) return groups.size > 1;
  const accounts = [...groups.values()].map((own) => new Set(own.map(({ account }) => account.text)));
  return groups.size < 2 || groups.size === lines.length || accounts.some(({ size }) => size > 1);
}

function byNumber(lines: Line[]): Entries {
  // Many ledgers print an entry's number on its first line only, or in a heading above it.
  let number: string | undefined;
  const numbers = lines.map(({ entry }) => {
    if (!entry.blank || number === undefined) number = entry.required();
    return number;
  });
  const numberOf = new Map(lines.map((line, at) => [line, numbers[at]]));
  return groupBy(
    lines.filter((line) => !isNote(line)),
    (line) => numberOf.get(line),
  );
}

/** The lines whose amount is written as zero, as for an exempt item, in an entry that has both sides without them. */
export function zeroLinesOf(lines: Line[]): Line[] {
  const isZero = (cell: Value) => amountOf(cell)?.eq(0) === true;
  if (lines.every(({ debit }) => isZero(debit)) || lines.every(({ credit }) => isZero(credit))) return [];
  return lines.filter(({ debit, credit }) => isZero(debit) && isZero(credit) && !(debit.blank && credit.blank));
}

export const amountOf = (cell: Value): Decimal | undefined => (cell.blank ? decimal(0) : cell.decimal());

/** Reports print the sums of an entry beneath it, with no account or with "Total" in its place. */
export const isSubtotal = ({ account, debit, credit }: Line): boolean =>
  /^(?:(?:grand |sub-?)?totals?(?: for .*|:)?)?$/i.test(account.text) &&
  [debit, credit].every((cell) => amountOf(cell)?.eq(0) === false);
