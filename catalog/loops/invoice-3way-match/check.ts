import { checked, defineChecker, equalTo, mustBe, quote, type Value } from "@bounded-loops/kit";
import {
  byLine,
  INVOICES,
  type Invoice,
  ORDERS,
  type Order,
  PRICE,
  RECEIPTS,
  type Receipt,
  totalOf,
} from "./documents.ts";
import { supportQuantities } from "./evidence.ts";

const BLOCKER = "A buyer has to settle this: report a blocker.";
const HALF_A_CENT = "0.005";

type Invoices = [Invoice, ...Invoice[]];

export default defineChecker(async ({ input, truth, settings }) => {
  const [orderTable, receiptTable] = [await truth("orders").table(ORDERS), await truth("receipts").table(RECEIPTS)];
  const invoices = await input("invoices").table(INVOICES);
  const hasLines = invoices.has("price") && invoices.has("invoiced");
  // Asking for a column that is missing ends the check with the kit's message.
  if (!hasLines && !invoices.has("amount") && !invoices.has("total"))
    await input("invoices").table({ order: ORDERS.order, price: PRICE, invoiced: INVOICES["invoiced?"] });
  const byItem = orderTable.has("item") && receiptTable.has("item") && invoices.has("item");
  const [orders, receipts] = [byLine(orderTable.rows, byItem), byLine(receiptTable.rows, byItem)];
  const mixed = [...orders.values()].find(
    (rows) => new Set(rows.map(({ item, price }) => `${item.text} ${price.text}`)).size > 1,
  );
  if (mixed && !byItem) {
    const fix = "Its owner has to export them by line, or add --set columns=item=HEADER.";
    invoices.fail(
      "no-item",
      `${mixed[0].order.text} has several items, and not all three tables have an item column. ${fix}`,
    );
    return checked(0, "invoice line");
  }
  const allowPartial = settings.boolean("allow_partial");
  const tolerance = settings.number("price_tolerance");

  for (const [key, lines] of byLine(invoices.rows, byItem)) {
    const [{ item, order }] = lines;
    const name = byItem ? `${item.text} on ${order.text}` : order.text;
    const ordered = (byItem && item.blank) || order.blank ? undefined : orders.get(key);
    if (!ordered) {
      const fault = order.blank ? "This line names no order" : `${quote(name)} is not on any order`;
      for (const { row } of lines) row.fail("not-ordered", `${fault}. ${BLOCKER}`);
      continue;
    }
    const received = receipts.get(key) ?? [];
    if (invoices.has("price")) checkPrices(name, lines, ordered, tolerance);
    if (invoices.has("invoiced")) checkQuantities(name, lines, ordered, received, allowPartial);
    if (!hasLines) checkValue(name, lines, ordered, received, { tolerance, allowPartial });
    else if (invoices.has("amount")) for (const line of lines) checkAmount(name, line);
  }
  return checked(invoices.rows.length, "invoice line");
});

/** Invoices that lack a price or a quantity are held to what the goods are worth. Only a person can correct them. */
function checkValue(
  name: string,
  lines: Invoices,
  orders: [Order, ...Order[]],
  receipts: Receipt[],
  { tolerance, allowPartial }: { tolerance: number; allowPartial: boolean },
): void {
  const [{ row, invoiced }] = lines;
  const hasQuantities = !invoiced.blank;
  const quantity = totalOf(
    hasQuantities ? lines.map((line) => line.invoiced) : receipts.map(({ received }) => received),
  );
  if (!hasQuantities && (receipts.length === 0 || quantity.gt(totalOf(orders.map(({ ordered }) => ordered)))))
    row.fail(
      "not-received",
      `${name} has ${receipts.length === 0 ? "no goods receipt" : "more received than ordered"}. ${BLOCKER}`,
    );
  const amounts = lines.map(({ amount, total }) => (amount.blank ? total : amount));
  const [billed, price] = [totalOf(amounts), totalOf([orders[0].price])];
  const worth = quantity.times(price);
  const slack = worth.abs().times(tolerance).div(100).plus(HALF_A_CENT);
  const isPartial = allowPartial && !hasQuantities && billed.gt(0) && billed.lt(worth);
  if (isPartial || billed.minus(worth).abs().lte(slack) || (!hasQuantities && receipts.length === 0)) return;
  const source = `${quantity} ${hasQuantities ? "invoiced" : "received"} at the order's ${price} is ${worth}`;
  row.fail("amount", `${name} is billed at ${billed} in all, but ${source}. Correct the amount.`);
  for (const amount of amounts) amount.mayChange();
}

function checkPrices(name: string, lines: Invoices, orders: [Order, ...Order[]], tolerance: number): void {
  const prices = [...new Map(orders.map(({ price }) => [price.decimal()?.toFixed(), price.decimal()])).values()];
  const currencies = new Set(orders.map(({ currency }) => currency.text.toUpperCase()).filter(Boolean));
  for (const { row, price, currency, invoiced, amount, total } of lines) {
    if (!currency.blank && currencies.size > 0 && !currencies.has(currency.text.toUpperCase())) {
      row.fail("other-currency", `${name} is billed in ${currency.text}, unlike its order. ${BLOCKER}`);
      continue;
    }
    const billed = price.decimal();
    if (prices.some((each) => each && billed?.minus(each).abs().times(100).lte(each.abs().times(tolerance)))) continue;
    const source = `ordered at ${orders[0].price.text} (orders row ${orders[0].row.line})`;
    if (billed) price.fail("price", `${name} is billed at ${price.text}, and was ${source}. Use that price.`);
    if (prices.length === 1) price.supportedBy(mustBe(prices[0], "the order"));
    if (invoiced.blank) amount.mayChange();
    else letFollow(amount);
    if (!total.blank) total.mayChange();
  }
}

function checkQuantities(name: string, lines: Invoices, orders: Order[], receipts: Receipt[], allowPartial: boolean) {
  const billed = totalOf(lines.map(({ invoiced }) => invoiced));
  const received = totalOf(receipts.map((receipt) => receipt.received));
  const ordered = totalOf(orders.map((order) => order.ordered));
  const unusable = lines.filter(({ invoiced }) => invoiced.decimal()?.eq(0) !== false);
  const blocked = (code: string, why: string, { row } = lines[0]) =>
    row.fail(code, `${name} is billed for ${billed} in all, ${why}. ${BLOCKER}`);

  if (unusable.length === 0 && (billed.eq(received) || (allowPartial && billed.lt(received)))) {
    if (billed.gt(ordered)) blocked("over-order", `but only ${ordered} were ordered`);
    return;
  }
  if (receipts.length === 0) return blocked("not-received", "but has no goods receipt");
  const written = lines.map(({ invoice, invoiced, price }) => [invoice.text, invoiced.text, price.text].join("\n"));
  if (unusable.length === 0 && billed.gt(received) && new Set(written).size < lines.length)
    return blocked("entered-twice", "and one of its rows is entered twice", lines.at(-1));

  const rows = receipts.slice(0, 10).map(({ row }) => row.line);
  const message = `${name} is billed for ${billed} in all, but ${received} were received (receipts row ${rows.join(", ")}).`;
  for (const { invoiced, amount, total } of unusable.length > 0 ? unusable : lines) {
    const isZero = invoiced.decimal()?.eq(0);
    if (isZero !== undefined)
      invoiced.fail("quantity", isZero ? `${name} has a quantity of 0. Give the real one.` : message);
    if (lines[0].price.blank) amount.mayChange();
    else letFollow(amount);
    if (!total.blank) total.mayChange();
  }
  supportQuantities(lines, receipts);
}

function checkAmount(name: string, { invoiced, price, amount }: Invoice): void {
  const [quantity, each, stated] = [invoiced.decimal(), price.decimal(), amount.decimal()];
  const product = each && quantity?.times(each);
  if (product && stated?.minus(product).abs().lte(HALF_A_CENT)) return;
  if (product && stated)
    amount.fail("amount", `${name} has the amount ${amount.text}, but ${quantity} x ${each} is ${product}. Use that.`);
  letFollow(amount);
}

/** The rule holds an amount to its quantity times its price, and a change to either of those is judged by itself. */
function letFollow(amount: Value): void {
  amount.mayChange().supportedBy((change) => equalTo(change.after)(change));
}
