// Evidence for amounts that have to add up to zero, as those of a journal entry do.
import type { Value } from "../value.ts";
import { type Decimal, decimal, sum } from "../values/decimal.ts";
import { contradicted, unverifiable } from "./change.ts";
import { equalTo, mustBe, removal, statedIn } from "./evidence.ts";

/** A line of an entry. One with no `credit` has a signed amount in `debit`. */
export interface Posting {
  debit: Value;
  credit?: Value;
  description: Value;
}

/** One line, with the signed amount that would balance its entry. */
interface Correction {
  line: Posting;
  was: Decimal | undefined;
  needed: Decimal;
}

/** In a longer entry, a description speaks for its own line alone. */
const SHORT_ENTRY = 20;
const MONEY = /(?<![\w.,])\d[\d,.]*[.,]\d\d(?![\w%]|[.,]\d)/g;

/** The number of a document is no amount. */
const REFERENCE =
  /(?:\b(?:inv(?:oice)?|bill|order|po|no|number|ref(?:erence)?|receipt|che(?:que|ck)|voucher|unit)\b|#)[.: ]*\d+(?![.,]?\d)/gi;

const wordingOf = ({ description }: Posting) => description.text.replace(REFERENCE, " ").replace(/\p{Sc}/gu, " ");
const sidesOf = ({ debit, credit }: Posting) => (credit ? [debit, credit] : [debit]);
const amountOf = (cell: Value | undefined) => (!cell || cell.blank ? decimal(0) : cell.decimal());

/** A line's debit less its credit. An amount that cannot be read is reported, and gives undefined. */
export function netOf({ debit, credit }: Posting): Decimal | undefined {
  const [left, right] = [credit ? amountOf(debit) : debit.decimal(), amountOf(credit)];
  return right && left?.minus(right);
}

/**
 * Lets a worker change the amounts of an entry that does not balance. Any line could take up the difference, so a
 * repair is supported only where the entry points to one of them.
 */
export function supportBalancing(lines: Posting[]): void {
  const amounts = lines.map((line) =>
    sidesOf(line).filter((side) => !amountOf(side)?.eq(0)).length === 1 ? netOf(line) : undefined,
  );
  const excess = sum(amounts.filter((amount) => amount !== undefined));
  const all = lines.map((line, at) => ({ line, was: amounts[at], needed: excess.minus(amounts[at] ?? 0).times(-1) }));
  function isStated({ line }: Correction, amount: Decimal) {
    const descriptions = statedIn(...(lines.length > SHORT_ENTRY ? [line] : lines).map(wordingOf));
    return descriptions({ before: undefined, after: amount.abs().toFixed(), was: undefined, now: undefined, path: [] });
  }
  const unusable = all.filter(({ was }) => !was);
  const stated = all.filter((it) => it.was?.s === it.needed.s && isStated(it, it.needed) && !isStated(it, it.was));
  const slips = all.filter(
    (it) => it.was && (it.needed.eq(it.was.times(-1)) || (isTransposed(it.was, it.needed) && !isStated(it, it.was))),
  );
  const likely = [unusable, stated, slips].find(({ length }) => length > 0) ?? [];
  // If a line's own description gives another amount, a second line is wrong as well.
  const isDenied = (it: Correction) => it.line.description.text.match(MONEY)?.length === 1 && !isStated(it, it.needed);
  const [only] = likely.length === 1 ? likely.filter((it) => !isDenied(it)) : [];
  const isCertain = only !== undefined && stated.includes(only) && slips.includes(only);

  const mayBeNegative = lines.some((line) => !line.credit || sidesOf(line).some((side) => amountOf(side)?.lt(0)));
  for (const line of lines) {
    for (const side of sidesOf(line)) {
      side.mayGo().supportedBy(({ after = "" }) => {
        if (!mayBeNegative && /[-−(]/.test(after) && /[1-9]/.test(after))
          return contradicted("The entry had no negative amount. Correct the line that is wrong.");
        if (isCertain && line !== only.line)
          return contradicted(`The description shows that the wrong amount is in row ${only.line.debit.line}.`);
        return unverifiable("Compare it with the source document.");
      });
    }
  }
  if (only) support(only, isCertain);
}

/** `isCertain` if the description and the digits agree, so that no other amount will do. */
function support({ line: { debit, credit }, needed }: Correction, isCertain: boolean): void {
  const [side, other] = credit && needed.lt(0) ? [credit, debit] : [debit, credit];
  const written = credit ? needed.abs() : needed;
  side.supportedBy(isCertain ? mustBe(written, "the description") : equalTo(written));
  other?.supportedBy(removal, equalTo(0));
}

/** Whether two neighbouring digits have changed places. */
function isTransposed(was: Decimal, needed: Decimal): boolean {
  const [one, other] = [was.toFixed(2), needed.toFixed(2)].map((text) => text.replace(".", ""));
  const at = [...(one ?? "")].findIndex((digit, index) => digit !== other?.[index]);
  return at >= 0 && one?.replace(new RegExp(`^(.{${at}})(\\d)(\\d)`), "$1$3$2") === other;
}
