import { groupBy } from "@bounded-loops/kit";
import { amountOf, isSubtotal, type Line, zeroLinesOf } from "./entries.ts";

/**
 * Any entry can be made to balance by changing two of its lines. So a mend changes one line, or only moves amounts to
 * the other side. Where lines had no usable amount, they are the ones to change.
 */
export function checkMend(entry: string, lines: [Line, ...Line[]], before: Line[]): void {
  const posted = before.filter((line) => !isSubtotal(line));
  if (lines.filter((line) => !isSubtotal(line)).length < posted.length && lines.length === before.length)
    lines[0].row.fail("line-hidden", `A line of ${entry} has become a total. Put it back.`);
  const zeros = new Set(zeroLinesOf(posted));
  const sound = posted.filter((line) => zeros.has(line) || signedAmount(line) !== undefined);
  const changedBy = (key: (line: Line) => string) => {
    const left = groupBy(lines, key);
    return sound.filter((line) => !left.get(key(line))?.pop()).length;
  };
  const changed = changedBy((line) => `${line.account.text} ${signedAmount(line)}`);
  const resized = changedBy((line) => `${line.account.text} ${signedAmount(line)?.abs()}`);
  if (resized === 0 || (changed === 1 && sound.length === posted.length)) return;
  const mend = "Put them back, and correct one line, or move amounts to the other side as they are.";
  lines[0].row.fail("rewritten", `Too many amounts of ${entry} have changed. ${mend} Otherwise report a blocker.`);
}

function signedAmount(line: Line) {
  const [debit, credit] = [amountOf(line.debit), amountOf(line.credit)];
  return debit && credit && debit.eq(0) !== credit.eq(0) ? debit.minus(credit) : undefined;
}
