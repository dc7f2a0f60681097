import {
  checked,
  type Decimal,
  decimal,
  defineChecker,
  groupBy,
  quote,
  readingsOf,
  sum,
  supportBalancing,
  supported,
} from "@bounded-loops/kit";
import { amountOf, type Entries, isSubtotal, type Journal, journalOf, type Line, zeroLinesOf } from "./entries.ts";
import { checkMend } from "./mend.ts";
import { allowGuess, checkOrder, inferEntries } from "./unnumbered.ts";

const entriesOf = (journal: Journal): Entries =>
  journal.numbered ?? new Map(inferEntries(journal).map((lines) => [`The entry in row ${lines[0].row.line}`, lines]));

export default defineChecker(async ({ input }) => {
  const journal = await journalOf(input("journal"));
  const base = input("journal").changed ? await input("journal").before(journalOf) : undefined;
  const [entries, before] = [entriesOf(journal), base && entriesOf(base)];
  const count = checked(entries.size, "journal entry", "journal entries");
  if (base && !base.numbered) checkOrder(journal, base);
  if (base && journal.lines.length < base.lines.length)
    input("journal").fail("line-hidden", "A line has been emptied or is gone. Put it back.");

  const open = journal.numbersLines ? [...entries.values()].filter((lines) => !excessOf(lines, journal).eq(0)) : [];
  if (open.length * 2 > entries.size) {
    const fix = "Its owner can name the column that numbers the entries, with --set columns=entry=HEADER.";
    const fault = `so that column numbers lines or each entry lacks a side. Debits less credits are ${money(excessOf(journal.lines, journal))}`;
    input("journal").fail("line-numbers", `No two lines have the same entry, ${fault}. ${fix}`);
    return count;
  }
  if (journal.isSigned) {
    for (const [number, lines] of entries) checkSigned(number ?? "The entry", lines, journal);
    return count;
  }

  const whole = sumsOf(journal.lines.filter((line) => !isSubtotal(line)));
  const periods = sumsSinceTotal(journal.lines);

  for (const [number, rows] of entries) {
    const name = number ?? "The entry";
    const lines = rows.filter((line) => !isSubtotal(line));
    for (const { account } of lines.length > 0 ? lines : rows) account.required();
    const own = sumsOf(lines);
    for (const subtotal of rows.filter(isSubtotal))
      checkSubtotal(name, subtotal, own, [whole, periods.get(subtotal) ?? whole]);
    if (!hasOneDate(name, lines, journal)) continue;
    // Setting a line to zero is no repair.
    const mayHaveZeros = zeroLinesOf(lines).length <= zeroLinesOf(before?.get(number) ?? lines).length;
    for (const [currency, inCurrency] of byCurrency(lines)) {
      const zeros = new Set(mayHaveZeros ? zeroLinesOf(inCurrency) : []);
      checkBalance(`${name}${currency && ` in ${currency}`}`, inCurrency, zeros, journal);
    }
    checkMend(name, rows, before?.get(number) ?? []);
  }
  return count;
});

interface Sums {
  debit: Decimal;
  credit: Decimal;
}

const excessOf = (lines: Line[], { isSigned }: Journal): Decimal =>
  isSigned
    ? sum(lines.flatMap(({ amount }) => amountOf(amount) ?? []))
    : sumsOf(lines).debit.minus(sumsOf(lines).credit);

const sumsOf = (lines: Line[]): Sums => ({
  debit: sum(lines.map(({ debit }) => amountOf(debit) ?? decimal(0))),
  credit: sum(lines.map(({ credit }) => amountOf(credit) ?? decimal(0))),
});

/** For each row of sums, those of the lines since the one before. */
function sumsSinceTotal(lines: Line[]): Map<Line, Sums> {
  const totals = [...lines.entries()].filter(([, line]) => isSubtotal(line));
  return new Map(totals.map(([at, line], nth) => [line, sumsOf(lines.slice((totals[nth - 1]?.[0] ?? -1) + 1, at))]));
}

/** A row of sums is those of its entry or of a `wider` part of the journal, and may follow a mend of what it adds up. */
function checkSubtotal(entry: string, line: Line, own: Sums, wider: Sums[]): void {
  const { debit, credit } = sumsOf([line]);
  const sums = [own, ...wider].find((each) => each.debit.eq(debit) && each.credit.eq(credit));
  if (sums?.debit.eq(sums.credit)) return;
  for (const amount of [line.debit, line.credit]) amount.mayChange().supportedBy(() => supported);
  if (sums || !own.debit.eq(own.credit)) return;
  const message = `This row has no account, and is not the total of ${entry}, which is ${money(own.debit)} on each side.`;
  line.row.fail("wrong-subtotal", `${message} Correct the total.`);
}

/** Lines of several days are likely several entries, whose errors could cancel out. */
function hasOneDate(entry: string, lines: Line[], journal: Journal): boolean {
  const [first, ...rest] = lines.map(({ date }) => date).filter(({ blank }) => !blank);
  if (!first) return true;
  const days = readingsOf(first.text);
  const other = rest.find(({ text }) => text !== first.text && !readingsOf(text).some((day) => days.includes(day)));
  if (!other) return true;
  // Numbers may start again in each period.
  if ([...groupBy(lines, ({ date }) => date.text).values()].every((own) => excessOf(own, journal).eq(0))) return true;
  const dates = `${quote(first.text)} and, in row ${other.line}, ${quote(other.text)}`;
  const mend = "Its owner can add --set columns=entry=HEADER, or correct the date.";
  lines[0]?.row.fail("several-dates", `${entry} has lines dated ${dates}, so it may be several entries. ${mend}`);
  return false;
}

/** Amounts in different currencies do not add up, so each currency has to balance by itself. */
function byCurrency(lines: Line[]): Map<string, [Line, ...Line[]]> {
  const named = (line: Line) =>
    line.currency.text.toUpperCase() || (line.debit.currency ?? line.credit.currency ?? line.amount.currency);
  const currencies = new Set(lines.map(named).filter(Boolean));
  return groupBy(lines, (line) => (currencies.size > 1 ? (named(line) ?? "") : ""));
}

/** Signed amounts total zero. Any of them may be the wrong one, so each new amount is left to a person. */
function checkSigned(entry: string, all: Line[], journal: Journal): void {
  for (const { account } of all) account.required();
  if (!hasOneDate(entry, all, journal)) return;
  for (const [currency, lines] of byCurrency(all)) {
    const amounts = lines.flatMap(({ amount }) => amount.decimal() ?? []);
    const [total, readable] = [sum(amounts), amounts.length === lines.length];
    if (readable && total.eq(0)) continue;
    for (const { amount } of lines) amount.mayChange();
    if (!readable) continue;
    const where = `${entry}${currency && ` in ${currency}`} (rows ${rowsOf(lines)})`;
    lines[0].row.fail("unbalanced", `${where} does not balance: it totals ${money(total)}. Correct the wrong amount.`);
  }
}

function checkBalance(entry: string, all: [Line, ...Line[]], zeros: Set<Line>, { numbered }: Journal): void {
  const lines = all.filter((line) => !zeros.has(line));
  const postings = lines.map(postingOf).filter((posting) => posting !== undefined);
  const debits = sum(postings.map(({ debit }) => debit));
  const credits = sum(postings.map(({ credit }) => credit));
  const readable = postings.length === lines.length;
  if (readable && debits.eq(credits)) return;

  if (numbered) supportBalancing(lines);
  else allowGuess(lines);
  for (const { debit, credit } of zeros) for (const amount of [debit, credit]) amount.mayChange();
  for (const { side, amount, debit, credit } of lines) if (amount === debit || amount === credit) side.mayChange();
  if (!readable) return;
  const rows = rowsOf(all);
  const totals = `debits are ${money(debits)} and credits ${money(credits)}, ${money(debits.minus(credits).abs())} apart`;
  all[0].row.fail("unbalanced", `${entry} (rows ${rows}) does not balance: ${totals}. Correct the wrong amount.`);
}

function postingOf(line: Line): Sums | undefined {
  const [debit, credit] = [amountOf(line.debit), amountOf(line.credit)];
  if (!debit || !credit) return undefined;
  if (debit.eq(0) !== credit.eq(0)) return { debit, credit };
  const fault = debit.eq(0) ? "no amount" : "both a debit and a credit";
  return line.debit.fail("one-side", `The line for ${line.account.text} has ${fault}. Give it one or the other.`);
}

function rowsOf(lines: Line[]): string {
  const rows = [...new Set(lines.map(({ row }) => row.line))];
  return rows.length > 20 ? `${rows[0]} to ${rows.at(-1)}` : rows.join(", ");
}

const money = (amount: Decimal) => (amount.round(2).eq(amount) ? amount.toFixed(2) : amount.toFixed());
