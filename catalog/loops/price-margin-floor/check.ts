import {
  checked,
  contradicted,
  type Data,
  type Decimal,
  decimal,
  defineChecker,
  equalTo,
  groupBy,
  type Value,
} from "@bounded-loops/kit";

const COLUMNS = {
  "sku?": [
    "variant sku",
    "item",
    "item code",
    "item no",
    "product code",
    "article",
    "id",
    "product",
    "name",
    "product name",
    "item name",
    "title",
  ],
  cost: [
    "unit cost",
    "cost price",
    "landed cost",
    "cost per item",
    "cost per unit",
    "purchase price",
    "buying price",
    "buy price",
    "standard cost",
    "cogs",
    "purchase rate",
    "wholesale price",
    "* cost",
  ],
  price: [
    "unit price",
    "selling price",
    "sell price",
    "sales price",
    "retail price",
    "list price",
    "regular price",
    "variant price",
    "price per unit",
    "sale price",
    "mrp",
    "msrp",
    "rrp",
  ],
  "sale?": ["sale price", "promo price", "offer price", "discounted price"],
  "category?": ["product category", "department", "product type", "group"],
  "handle?": ["url handle"],
  "option?": ["option1 value"],
};
const ROUND_UP = 3;
/** The share of a list's prices that end alike if that ending is a price point. */
const USUAL = 0.15;

export default defineChecker(async ({ input, truth, settings }) => {
  const policy = await truth("policy").data();
  const standard = shareOf(policy.get("minimum margin", "min margin", "margin floor", "min margin percent", "default"));
  const byCategory = policy.get("categories", "by category");
  const taxRate = policy.get("tax in prices");
  const withTax = (taxRate.blank ? decimal(0) : shareOf(taxRate)).plus(1);
  const { rows } = await input("prices").table(COLUMNS);
  // A shop's export gives each further picture of a product a row of its own.
  const products = rows.filter(
    ({ handle, option, sku, cost, price }) => handle.blank || [option, sku, cost, price].some(({ blank }) => !blank),
  );
  const chosen = settings.list("price_endings").map((cents) => decimal(`0.${cents.replace(/^\d*\.|\D/g, "")}0`));
  const points = pricePoints(
    products.flatMap(({ price }) => price.decimal() ?? []),
    chosen,
  );

  const afterTax = withTax.eq(1) ? "" : ` after ${withTax.minus(1).times(100)}% tax`;

  for (const { cost, price, sale, category } of products) {
    const own = byCategory.get(category.text);
    const margin = own.blank ? standard : shareOf(own);
    const paid = cost.decimal();
    if (paid?.lte(0))
      cost.fail("no-cost", `${cost.label} is ${cost.text}, so it has no margin to judge. Give its real cost.`);
    // Many exports write zero where there is no offer.
    for (const cell of sale === price || sale.blank || sale.decimal()?.eq(0) ? [price] : [price, sale]) {
      if (paid?.gt(0)) checkPrice(cell, paid.times(withTax), margin, points, afterTax);
      else cell.mayChange();
    }
  }
  return checked(products.length, "product");
});

/** 30%, 0.3 and 30 are the same share. */
function shareOf(setting: Data): Decimal {
  const written = setting.ratio() ?? decimal(0);
  const share = written.gte(1) && !setting.text.endsWith("%") ? written.div(100) : written;
  if (share.lt(1)) return share;
  setting.fail("impossible", `${setting.label} is ${setting.text}, which no price can meet. Give less than 100%.`);
  return decimal(0);
}

/** Gives the next prices above a floor: with a `chosen` ending, or else as round as the list's or with one of its usual endings. */
function pricePoints(prices: Decimal[], chosen: Decimal[]): (floor: Decimal) => Decimal[] {
  const byEnding = groupBy(prices, (price) => price.mod(1).toFixed());
  const usual = [...byEnding].flatMap(([ending, { length }]) =>
    length >= prices.length * USUAL ? decimal(ending) : [],
  );
  const step = ["1", "0.5", "0.1", "0.05"].find((each) =>
    [...byEnding.keys()].every((it) => decimal(it).mod(each).eq(0)),
  );
  const next = (floor: Decimal, ending: Decimal) =>
    floor.minus(ending).plus(1).round(0, ROUND_UP).minus(1).plus(ending);
  if (chosen.length > 0) return (floor) => chosen.map((ending) => next(floor, ending));
  return (floor) => [
    ...usual.map((ending) => next(floor, ending)),
    ...(step ? [floor.div(step).round(0, ROUND_UP).times(step)] : []),
  ];
}

function checkPrice(
  price: Value,
  cost: Decimal,
  margin: Decimal,
  pointsAbove: (floor: Decimal) => Decimal[],
  afterTax: string,
): void {
  const costShare = decimal(1).minus(margin);
  const asked = price.decimal();
  if (asked?.times(costShare).gte(cost)) return;
  const floor = cost.div(costShare).round(2, ROUND_UP);
  if (!asked) return;
  const earned = asked.gt(0) ? `a margin of ${asked.minus(cost).div(asked).times(100).round(1, 0)}%` : "no margin";
  const mend = `Raise it to at least ${floor.toFixed(2)}.`;
  price.fail(
    "under-floor",
    `${price.label} is ${price.text}: ${earned}${afterTax}, where ${margin.times(100)}% is the minimum. ${mend}`,
  );
  // An absurd price meets any floor. This leaves room for a price point such as 8.99.
  const ceiling = floor.times("1.05").round(0, ROUND_UP);
  price.supportedBy((change) => {
    const isFar = (change.now as Value | undefined)?.decimal()?.gt(ceiling);
    const range = `That is far above its floor. Keep it from ${floor.toFixed(2)} to ${ceiling}.`;
    return equalTo(floor, ...pointsAbove(floor))(change) ?? (isFar ? contradicted(range) : undefined);
  });
}
