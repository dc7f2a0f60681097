import { contradicted, type Decimal, equalTo, mustBe, removal, statedIn, sum, unverifiable } from "@bounded-loops/kit";
import { amountOf, type Line } from "./entries.ts";

/** One line, with the signed amount that would balance its entry. */
interface Correction {
  line: Line;
  was: Decimal | undefined;
  needed: Decimal;
}

/** Any line could take up the difference, so a repair is supported only where the entry points to one of them. */
export function supportRepair(lines: Line[]): void {
  const amounts = lines.map(({ debit, credit }) => {
    const [left, right] = [amountOf(debit), amountOf(credit)];
    return left && right && left.eq(0) !== right.eq(0) ? left.minus(right) : undefined;
  });
  const excess = sum(amounts.filter((amount) => amount !== undefined));
  const all = lines.map((line, at) => ({ line, was: amounts[at], needed: excess.minus(amounts[at] ?? 0).times(-1) }));
  const unusable = all.filter(({ was }) => !was);
  const descriptions = statedIn(...lines.map(({ description }) => description));
  const isStated = (amount: Decimal) =>
    descriptions({ before: undefined, after: amount.abs().toFixed(), was: undefined, now: undefined, path: [] });
  const stated = all.filter(({ was, needed }) => was?.s === needed.s && isStated(needed) && !isStated(was));
  const slips = all.filter(({ was, needed }) => was && (needed.eq(was.times(-1)) || isTransposed(was, needed)));
  const likely = [unusable, stated, slips].find(({ length }) => length > 0) ?? [];
  const [only] = likely.length === 1 ? likely : [];

  const hasNegative = lines.some(({ debit, credit }) => amountOf(debit)?.lt(0) || amountOf(credit)?.lt(0));
  for (const { debit, credit } of lines) {
    for (const cell of [debit, credit]) {
      cell.supportedBy(({ after = "" }) =>
        !hasNegative && /[-−(]/.test(after) && /[1-9]/.test(after)
          ? contradicted("The entry had no negative amount. Correct the line that is wrong.")
          : unverifiable("Compare it with the source document."),
      );
    }
  }
  if (only) support(only, stated.includes(only) && slips.includes(only));
}

/** `isCertain` if the description and the digits agree, so that no other amount will do. */
function support({ line, needed }: Correction, isCertain: boolean): void {
  const [side, other] = needed.gt(0) ? [line.debit, line.credit] : [line.credit, line.debit];
  side.supportedBy(isCertain ? mustBe(needed.abs(), "the description") : equalTo(needed.abs()));
  other.supportedBy(removal, equalTo(0));
}

/** Whether two neighbouring digits have changed places. */
function isTransposed(was: Decimal, needed: Decimal): boolean {
  const [one, other] = [was.toFixed(2), needed.toFixed(2)].map((text) => text.replace(".", ""));
  const at = [...(one ?? "")].findIndex((digit, index) => digit !== other?.[index]);
  return at >= 0 && one?.replace(new RegExp(`^(.{${at}})(\\d)(\\d)`), "$1$3$2") === other;
}
