import { checked, defineChecker, mustBe } from "@bounded-loops/kit";

export default defineChecker(async ({ input, truth, settings }) => {
  // Ground truth is read as it was before the worker began.
  const list = await truth("prices").table({ sku: ["item"], price: ["unit price"] });
  const listed = new Map(list.rows.map(({ sku, price }) => [sku.text, price.decimal()]));

  const { rows } = await input("order").table({ sku: ["item"], price: ["unit price"] });
  for (const { row, sku, price } of rows) {
    const due = listed.get(sku.text);
    if (!due) {
      // A finding on a row lets the worker change nothing.
      row.fail("unlisted", `${sku.text} is not in the price list. A person has to say what it costs.`);
      continue;
    }
    // The evidence decides a repair: this price ends DONE, and any other fails the lap.
    price.supportedBy(mustBe(due, "the price list"));
    const charged = price.decimal();
    if (!charged || charged.eq(due)) continue;
    if (settings.boolean("allow_discount") && charged.lt(due)) continue;
    // A finding on a value lets the worker change that value.
    price.fail("wrong-price", `${sku.text} is charged at ${price.text}, and listed at ${due}. Use the listed price.`);
  }
  return checked(rows.length, "order line");
});
