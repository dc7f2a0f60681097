// A journal with no column that numbers its entries, which its layout then has to show.
import { type Decimal, groupBy, sum, unverifiable } from "@bounded-loops/kit";
import { amountOf, isSubtotal, type Journal, type Line } from "./entries.ts";

type Entry = [Line, ...Line[]];

const netOf = ({ debit, credit, amount }: Line, isSigned: boolean): Decimal | undefined => {
  const [left, right] = [amountOf(isSigned ? amount : debit), amountOf(credit)];
  return right && left?.minus(right);
};

/** Splits lines before each one that `starts` an entry. */
function runs(lines: Line[], starts: (line: Line, previous: Line) => boolean): Entry[] {
  let [first, previous] = [lines[0], lines[0]];
  const groups = groupBy(lines, (line) => {
    if (previous && previous !== line && previous.row !== line.row && starts(line, previous)) first = line;
    previous = line;
    return first;
  });
  return [...groups.values()];
}

/** The ways in which the journal may show its entries. */
function* groupings({ lines, isSigned }: Journal): Generator<Entry[]> {
  const isDebit = (line: Line) => netOf(line, isSigned)?.gt(0) ?? !line.debit.blank;
  let turns = 0;
  yield runs(lines, (line, previous) => {
    if (isSubtotal(line)) return false;
    if (!isSubtotal(previous) && (isDebit(line) === isDebit(previous) || ++turns < 2)) return false;
    turns = 0;
    return true;
  });
  const isSparse = lines.some(({ date }) => date.blank);
  const marked = [
    [...groupBy(lines, ({ row }) => row).values()],
    [...groupBy(lines, ({ reference }) => reference.text).values()],
    runs(lines, ({ row, date }, previous) => row.line !== (previous.row.line ?? 0) + 1 || (isSparse && !date.blank)),
    [...groupBy(lines, ({ date, description }) => `${date.text}\n${description.text}`).values()],
    runs(lines, ({ date }, previous) => !date.blank && date.text !== previous.date.text),
  ];
  yield* marked.filter(({ length }) => length > 1);
}

/** The entries by the way that balances the most of them, or in which all do. */
export function inferEntries(journal: Journal): Entry[] {
  const isBalanced = (entry: Entry) =>
    sum(entry.flatMap((line) => (isSubtotal(line) ? [] : (netOf(line, journal.isSigned) ?? [])))).eq(0);
  let best = { entries: [] as Entry[], balanced: -1 };
  for (const entries of groupings(journal)) {
    const balanced = entries.filter(isBalanced).length;
    if (balanced === entries.length) return entries;
    if (balanced > best.balanced) best = { entries, balanced };
  }
  return best.entries;
}

/** Entries that were only inferred are too little to support an amount by. */
export function allowGuess(lines: Line[]): void {
  for (const amount of lines.flatMap(({ debit, credit }) => [debit, credit]))
    amount.mayGo().supportedBy(() => unverifiable("No column numbers the entries. Compare it with its source."));
}

/** The order of the lines is what shows the entries, so any journal whose totals agree could be sorted into balance. */
export function checkOrder(now: Journal, before: Journal): void {
  const written = (line: Line) => `${line.account.text} ${line.date.text} ${netOf(line, now.isSigned)}`;
  const known = new Set(before.lines.map(written));
  const placed = new Set(before.lines.map((line) => `${line.row.line} ${written(line)}`));
  now.lines
    .find((line) => known.has(written(line)) && !placed.has(`${line.row.line} ${written(line)}`))
    ?.row.fail("moved", "This line has moved, and no column numbers the entries. Keep every row where it was.");
}
