import { checked, defineChecker, equalTo, mustBe, quote, type Value } from "@bounded-loops/kit";
import { byLine, INVOICES, type Invoice, ORDERS, type Order, RECEIPTS, type Receipt, totalOf } from "./documents.ts";
import { supportQuantities } from "./evidence.ts";

const BLOCKER = "A buyer has to settle this: report a blocker.";
const HALF_A_CENT = "0.005";

type Invoices = [Invoice, ...Invoice[]];

export default defineChecker(async ({ input, truth, settings }) => {
  const orders = byLine((await truth("orders").table(ORDERS)).rows);
  const receipts = byLine((await truth("receipts").table(RECEIPTS)).rows);
  const invoices = await input("invoices").table(INVOICES);
  const hasAmounts = invoices.has("amount");

  for (const [key, lines] of byLine(invoices.rows)) {
    const [{ item, order }] = lines;
    const name = `${item.text} on ${order.text}`;
    const ordered = item.blank || order.blank ? undefined : orders.get(key);
    if (!ordered) {
      for (const { row } of lines) row.fail("not-ordered", `${quote(name)} is not on any order. ${BLOCKER}`);
      continue;
    }
    checkPrices(name, lines, ordered, settings.number("price_tolerance"));
    checkQuantities(name, lines, ordered, receipts.get(key) ?? [], settings.boolean("allow_partial"));
    if (hasAmounts) for (const line of lines) checkAmount(name, line);
  }
  return checked(invoices.rows.length, "invoice line");
});

function checkPrices(name: string, lines: Invoices, orders: [Order, ...Order[]], tolerance: number): void {
  const prices = [...new Map(orders.map(({ price }) => [price.decimal()?.toFixed(), price.decimal()])).values()];
  const currencies = new Set(orders.map(({ currency }) => currency.text.toUpperCase()).filter(Boolean));
  for (const { row, price, currency, amount } of lines) {
    if (!currency.blank && currencies.size > 0 && !currencies.has(currency.text.toUpperCase())) {
      row.fail("other-currency", `${name} is billed in ${currency.text}, unlike its order. ${BLOCKER}`);
      continue;
    }
    const billed = price.decimal();
    if (prices.some((each) => each && billed?.minus(each).abs().times(100).lte(each.abs().times(tolerance)))) continue;
    const source = `ordered at ${orders[0].price.text} (orders row ${orders[0].row.line})`;
    if (billed) price.fail("price", `${name} is billed at ${price.text}, and was ${source}. Use that price.`);
    if (prices.length === 1) price.supportedBy(mustBe(prices[0], "the order"));
    letFollow(amount);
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
  for (const { invoiced, amount } of unusable.length > 0 ? unusable : lines) {
    const isZero = invoiced.decimal()?.eq(0);
    if (isZero !== undefined)
      invoiced.fail("quantity", isZero ? `${name} has a quantity of 0. Give the real one.` : message);
    letFollow(amount);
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
