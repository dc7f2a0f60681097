import {
  byAccounts,
  bySide,
  checked,
  type Decimal,
  defineChecker,
  groupBy,
  netOf,
  type Place,
  type Posting,
  sum,
  supportBalancing,
  type Table,
} from "@bounded-loops/kit";
import { checkAccounts, checkCategories } from "./categories.ts";
import { COLUMNS, type Line } from "./lines.ts";

type Posted = Posting &
  Pick<Line, "row" | "transaction" | "currency"> &
  Partial<Pick<Line, "side">> & { net: Decimal | undefined };

export default defineChecker(async ({ input, settings }) => {
  const table = await input("ledger").table(COLUMNS);
  const hasSides = table.has("debit") && table.has("credit");
  if (!hasSides && !table.has("amount")) {
    const fix = "Its owner can add --set columns=amount=HEADER.";
    table.fail("no-amounts", `The ledger needs columns for debit and credit, or one for the amount. ${fix}`);
    return checked(0, "line");
  }
  const hasPairs = !table.has("account") && table.has("debit account") && table.has("credit account");
  const rows = hasPairs ? byAccounts(table.rows, hasSides) : withoutTotals(withoutSubtotals(table));
  if (settings.boolean("require_category")) {
    if (table.has("category")) checkCategories(hasPairs ? table.rows : rows, settings.list("uncategorized"));
    else if (table.has("account") || hasPairs) checkAccounts(rows, settings.list("uncategorized"));
    else {
      const fix = "Its owner can add --set columns=category=HEADER, or --set require_category=no.";
      table.fail("no-categories", `The ledger has no category column. ${fix}`);
    }
  }

  const sided = hasSides || hasPairs ? rows : isSigned(rows) ? undefined : bySide(rows);
  if (!sided && rows.length > 2 && rows.every(({ amount }) => amount.decimal()?.gte(0))) {
    const fix = "Its owner can name a column that says debit or credit, with --set columns=side=HEADER.";
    table.fail("one-sided", `No amount is negative or marked as a credit, so the ledger cannot balance. ${fix}`);
    return checked(rows.length, "line");
  }
  const lines = (sided ?? rows).map((line): Posted => {
    const { row, transaction, currency, description, debit, credit, amount, side } = line;
    const posting = { description, ...(sided ? { debit, credit } : { debit: amount }) };
    return {
      row,
      transaction,
      currency,
      ...posting,
      ...(sided && !hasSides && !hasPairs && { side }),
      net: netOf(posting),
    };
  });
  const [only, other] = new Set(lines.map(({ currency }) => currency.text.toUpperCase()).filter(Boolean));
  // Where no two lines share a transaction, that column numbers lines, and cannot show where a difference arose.
  const traces = lines.length < 3 || new Set(lines.map(({ transaction }) => transaction.text)).size < lines.length;
  const currencyOf = ({ currency }: Posted) => (other ? currency.text.toUpperCase() : (only ?? ""));
  for (const [currency, some] of groupBy(lines, currencyOf)) checkBalance(table, currency, some, traces);
  // Only lines with an amount count, so that emptying one is not a fix.
  return checked(lines.filter(({ net }) => !net?.eq(0)).length, "line");
});

/** A report closes each account with a row such as "Total Rent", which has none of the dates and words of its lines. */
function withoutSubtotals(table: Table<typeof COLUMNS>): Line[] {
  const lines = table.rows;
  const wordsIn = (line: Line) => table.cellsOf(line).filter(({ text }) => /\p{L}|\d[-/.]\d+[-/.]\d/u.test(text));
  if (!lines.some((line) => wordsIn(line).length > 1)) return lines;
  return lines.filter((line) => {
    const [label, other] = wordsIn(line);
    return other || !/^(?:sub-?)?total\s/i.test(label?.text ?? "");
  });
}

/** A report may end in a row with no label that sums the debits or the credits above it. */
function withoutTotals(lines: Line[]): Line[] {
  const [above, last] = [lines.slice(0, -1), lines.at(-1)];
  if (!last?.account.blank || !last.category.blank || last.debit.blank || last.credit.blank) return lines;
  const sums = (side: "debit" | "credit") =>
    sum(above.flatMap((line) => (line[side].blank ? [] : (line[side].decimal() ?? []))));
  const isTotal = [last.debit, last.credit].every((cell) => cell.decimal()?.gt(0));
  return isTotal && (last.debit.decimal()?.eq(sums("debit")) || last.credit.decimal()?.eq(sums("credit")))
    ? above
    : lines;
}

/** A bank's export may name the side of an amount that has its sign already. A reversal or two do not make it so. */
const isSigned = (lines: Line[]) =>
  [...groupBy(lines, ({ side }) => side.text.toLowerCase()).values()].some(
    (some) => some.filter(({ amount }) => !amount.blank && amount.decimal()?.lt(0)).length > some.length / 2,
  );

const totalOf = (lines: Posted[]) => sum(lines.flatMap(({ net }) => net ?? []));
const isSound = (lines: Posted[]) => lines.every(({ net }) => net) && totalOf(lines).eq(0);

function checkBalance(ledger: Place, currency: string, lines: Posted[], traces: boolean): void {
  if (isSound(lines)) return;
  const excess = totalOf(lines);
  const isReadable = lines.every(({ net }) => net);
  const money = (amount: Decimal) =>
    `${amount.abs().toFixed(amount.round(2).eq(amount) ? 2 : undefined)} ${currency}`.trim();
  if (isReadable) {
    const larger = excess.gt(0) ? "Debits exceed credits" : "Credits exceed debits";
    ledger.fail(`unbalanced${currency}`, `${larger} by ${money(excess)}. Correct the wrong amount.`);
  }
  for (const [name, own] of groupBy(lines, ({ transaction }) => (traces ? transaction.text : ""))) {
    if (isSound(own)) continue;
    supportBalancing(own);
    for (const { side } of own) side?.mayChange();
    if (!name || !isReadable) continue;
    const rows = own.slice(0, 20).map(({ row }) => row.line);
    own[0].row.fail("unbalanced", `${name} (rows ${rows.join(", ")}) is out by ${money(totalOf(own))}.`);
  }
}
