import { contradicted, groupBy, mustBe, unverifiable } from "@bounded-loops/kit";
import { type Invoice, type Receipt, totalOf } from "./documents.ts";

/** Any invoice for an item could take up the difference, so a repair is supported only where the files point to one. */
export function supportQuantities(lines: Invoice[], receipts: Receipt[]): void {
  const quantities = receipts.map(({ received }) => received);
  const excess = totalOf(lines.map(({ invoiced }) => invoiced)).minus(totalOf(quantities));
  const neededFor = ({ invoiced }: Invoice) => totalOf([invoiced]).minus(excess);

  const unusable = lines.filter(({ invoiced }) => totalOf([invoiced]).eq(0));
  const priced = lines.filter(
    (line) =>
      !line.amount.blank &&
      line.price
        .decimal()
        ?.times(neededFor(line))
        .round(2)
        .eq(totalOf([line.amount])),
  );
  const open = groupBy(quantities, (received) => received.decimal()?.toFixed());
  const unmatched = lines.filter(({ invoiced }) => !open.get(invoiced.decimal()?.toFixed())?.pop());
  const [wrong] = [lines, unusable, priced, unmatched].find(({ length }) => length === 1) ?? [];
  if (!wrong || neededFor(wrong).eq(0) || (neededFor(wrong).lt(0) && !totalOf([wrong.invoiced]).lt(0))) {
    for (const { invoiced } of lines) invoiced.supportedBy(() => unverifiable("Compare it with the delivery notes."));
    return;
  }
  const elsewhere = contradicted(
    `The files show that the wrong quantity is in row ${wrong.row.line}. Correct that one.`,
  );
  for (const line of lines)
    line.invoiced.supportedBy(line === wrong ? mustBe(neededFor(line), "the receipts") : () => elsewhere);
}
