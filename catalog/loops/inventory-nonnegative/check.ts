import {
  checked,
  contradicted,
  type Decimal,
  datesIn,
  decimal,
  defineChecker,
  groupBy,
  quote,
  type Row,
  readingsOf,
  sum,
  supported,
  unverifiable,
  type Value,
} from "@bounded-loops/kit";

const COLUMNS = {
  sku: [
    "item",
    "item code",
    "item no",
    "product code",
    "material",
    "article",
    "part no",
    "product",
    "sku id",
    "item id",
    "product id",
    "material id",
  ],
  date: ["posting date", "movement date", "transaction date", "timestamp", "date time"],
  "quantity?": ["qty", "change", "quantity change", "delta", "units"],
  "type?": ["movement type", "transaction type", "direction", "movement"],
  "received?": ["in", "qty in", "quantity in", "receipts"],
  "issued?": ["out", "qty out", "quantity out", "issues"],
  "location?": ["warehouse", "store", "site", "plant", "warehouse id", "location id", "store id"],
  "note?": ["notes", "description", "comment", "memo", "reference"],
};
type Line = Row<typeof COLUMNS>;
type Movement = Line & { at: number | undefined; change: Decimal | undefined };

const OUT =
  /\b(?:out|outbound|outwards?|outgoing|sales?|sold|sell|issued?|ship\w*|dispatch\w*|pick\w*|consum\w+|write.?off|scrap\w*|shrink\w*|damaged?|loss|vendor|supplier)\b/i;
const IN =
  /\b(?:in|inbound|inwards?|incoming|opening|initial|receipt|received?|purchase\w*|restock\w*|returns?|production)\b/i;

export default defineChecker(async ({ input, settings }) => {
  const table = await input("movements").table(COLUMNS);
  const split = table.has("received") && table.has("issued");
  if (!split && !table.has("quantity")) {
    table.fail("no-quantity", "The table has no quantities. Give it a quantity column, or one for in and one for out.");
    return checked(0, "movement");
  }
  const signed = !split && (!table.has("type") || table.rows.some(({ quantity }) => quantity.decimal()?.lt(0)));
  const typed = table.rows.some(
    ({ type, quantity }) => directionOf(type.text) < 0 && !split && quantity.decimal()?.gt(0),
  );
  const movements = table.rows.map((line) => ({
    ...line,
    at: line.date.instant(),
    change: split ? netOf(line) : changeOf(line, signed, typed),
  }));
  const stocks = groupBy(movements, ({ sku, location }) => `${sku.required()} ${location.text}`.toUpperCase());
  for (const stock of stocks.values()) replay(stock, -settings.number("backorder_limit"));
  return checked(movements.length, "movement");
});

function directionOf(type: string): number {
  const words = type.replaceAll("_", " ");
  if (/\b(?:sales|customer) return|\b(?:vendor|supplier) (?:receipt|delivery|inward)|\bfrom\b/i.test(words)) return 1;
  return OUT.test(words) || /\bpurchase return/i.test(words) ? -1 : Number(IN.test(words));
}

function netOf({ received, issued }: Line): Decimal | undefined {
  const [plus, minus] = [received, issued].map((cell) => (cell.blank ? decimal(0) : cell.decimal()));
  return minus && plus?.minus(minus.abs());
}

/** `typed` is true where the file writes what goes out without a minus. */
function changeOf({ quantity, type }: Line, signed: boolean, typed: boolean): Decimal | undefined {
  const [amount, direction] = [quantity.decimal(), directionOf(type.text)];
  if (direction < 0) return amount?.abs().neg();
  if (direction > 0 || (signed && !typed) || /adjust|correct/i.test(type.text) || amount?.lt(0)) return amount;
  return type.fail(
    "no-direction",
    `${type.label}, ${quote(type.text)}, does not say which way stock moved. Write in or out.`,
  );
}

function replay(movements: Movement[], lowest: number): void {
  const readable = movements.filter(({ at, change }) => at !== undefined && change);
  if (readable.length < movements.length) {
    // Once its unreadable rows are mended, the item may turn out to go negative.
    readable.forEach(allowCorrection);
    return;
  }
  // Files seldom keep the order within a day, so the movements of one moment are taken together.
  const moments = [...groupBy(movements, ({ at }) => at ?? 0)].sort(([a], [b]) => a - b);
  let [stock, isShort] = [decimal(0), false];
  for (const [, moment] of moments) {
    const had = stock;
    stock = stock.plus(sum(moment.flatMap(({ change }) => change ?? [])));
    if (stock.gte(lowest) || had.lt(lowest)) continue;
    const { row, sku, location, date } = moment.findLast(({ change }) => change?.lt(0)) ?? moment[0];
    const item = `${sku.text}${location.text && ` at ${location.text}`}`;
    row.fail(
      "negative",
      `${item} falls from ${had} to ${stock} on ${date.text}. Correct the quantity or date that was keyed wrongly.`,
    );
    isShort = true;
  }
  if (isShort) movements.forEach(allowCorrection);
}

const UNFOUNDED = contradicted(
  "Its note does not show that, and it is no slip of the keys. Put it back, or report a blocker.",
);
const POSSIBLE = unverifiable("Compare it with the delivery note or the order.");
/** The number of a document is no quantity. */
const REFERENCE = /(?:\b(?:order|invoice|note|docket|no|number|ref|reference|po|lot|batch)\b|#)[.: ]*\d[\d.,]*/gi;

/** Any movement of the item may be the wrong one, so a repair is supported only by what the row itself says. */
function allowCorrection({ quantity, received, issued, date, note, type }: Line): void {
  for (const cell of [quantity, received, issued].filter(({ blank }) => !blank)) {
    cell.mayChange().supportedBy(({ now }) => {
      const [old, edited] = [cell.decimal(), (now as Value | undefined)?.decimal()];
      const [was = "", is = ""] = [old, edited].map((each) => each?.abs().toFixed());
      if (was === is) return edited?.gt(0) && directionOf(type.text) > 0 ? supported : POSSIBLE;
      const words = datesIn(note.text).reduce((text, day) => text.replace(day, ""), note.text);
      const numbers = words.replace(REFERENCE, "").match(/(?<![\w-])\d+(?:[.,]\d+)*/g) ?? [];
      const noted = numbers.flatMap(readingsOf);
      if (noted.includes(is)) return numbers.length === 1 && (!old || old.s === edited?.s) ? supported : POSSIBLE;
      const sameDigits = [...was].sort().join() === [...is].sort().join();
      return sameDigits && !noted.includes(was) ? POSSIBLE : UNFOUNDED;
    });
  }
  date.mayChange().supportedBy(({ now }) => {
    const day = (now as Value | undefined)?.date() ?? "";
    const noted = datesIn(note.text);
    if (noted.flatMap(readingsOf).includes(day)) return noted.length === 1 ? supported : POSSIBLE;
    return day === date.date()?.replace(/-(\d\d)-(\d\d)/, "-$2-$1") ? POSSIBLE : UNFOUNDED;
  });
}
