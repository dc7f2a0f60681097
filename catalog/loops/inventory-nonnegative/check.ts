import {
  amountOf,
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
    "product name",
    "item name",
    "material name",
    "part",
    "ingredient",
    "ingredient id",
    "medicine id",
    "stock code",
    "barcode",
    "matnr",
  ],
  date: ["posting date", "movement date", "transaction date", "timestamp", "date time"],
  "quantity?": [
    "qty",
    "change",
    "quantity change",
    "delta",
    "units",
    "quantity moved",
    "movement quantity",
    "transaction quantity",
    "quantity delta",
    "change amount",
    "menge",
  ],
  "type?": [
    "movement type",
    "transaction type",
    "direction",
    "movement",
    "in/out",
    "action",
    "operation",
    "event type",
    "change type",
  ],
  "received?": ["in", "qty in", "quantity in", "receipts", "stock in", "quantity received", "inward"],
  "issued?": ["out", "qty out", "quantity out", "issues", "stock out", "quantity issued", "quantity sold", "outward"],
  "location?": [
    "warehouse",
    "store",
    "site",
    "plant",
    "warehouse id",
    "location id",
    "store id",
    "warehouse location",
    "storage location",
    "store location",
    "warehouse name",
    "location name",
    "store name",
    "branch",
    "branch id",
  ],
  "before?": [
    "opening stock",
    "opening balance",
    "stock before",
    "quantity before",
    "balance before",
    "initial quantity",
    "previous stock",
    "previous quantity",
  ],
  "after?": [
    "balance",
    "running balance",
    "stock balance",
    "closing stock",
    "closing balance",
    "stock after",
    "quantity after",
    "balance after",
    "stock after transaction",
    "new stock",
    "new quantity",
  ],
  "source?": [
    "from location",
    "from warehouse",
    "from warehouse id",
    "from location id",
    "from branch id",
    "from store id",
  ],
  "note?": ["notes", "description", "comment", "memo", "remarks", "reason", "reference"],
};
type Line = Row<typeof COLUMNS>;
type Movement = Line & { at: number | undefined; change: Decimal | undefined };

const OUT =
  /\b(?:out|outbound|outwards?|outgoing|sales?|sold|sell|issued?|ship\w*|dispatch\w*|pick\w*|consum\w+|write.?off|scrap\w*|shrink\w*|damaged?|loss|lost|theft|usage|used?|wast\w+|spoil\w+|expir\w+|dispens\w+|dispos\w+|remov\w+|withdraw\w+|deduct\w*|decrease\w*|salida|sortie|ausgang|vendor|supplier)\b/i;
const IN =
  /\b(?:in|inbound|inwards?|incoming|opening|initial|receipts?|receiv\w+|add|added|addition|increase\w*|replenish\w*|buy|grn|entrada|eingang|purchase\w*|restock\w*|return\w*|production)\b/i;

const PLAIN_TYPE = /^(?:(?:stock.?)?(?:in|out)|(?:in|out)(?:bound|ward)|receipt|issue|sale|purchase)$/i;

export default defineChecker(async ({ input, settings }) => {
  const table = await input("movements").table(COLUMNS, { type: (text) => PLAIN_TYPE.test(text) });
  const split = table.has("received") && table.has("issued");
  if (!split && !table.has("quantity")) {
    const fix = "Its owner can add --set columns=quantity=HEADER, or --set columns=received=HEADER,issued=HEADER.";
    table.fail("no-quantity", `The table has no quantities. ${fix}`);
    return checked(0, "movement");
  }
  if (!split && table.has("source") && !table.has("type") && !table.has("location")) {
    table.fail("transfers", "Each row is a transfer. Its owner has to export it as one row out and one in.");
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
  const words = type.replace(/_|(?<=[a-z])(?=[A-Z])/g, " ");
  if (/^[+-]$/.test(type)) return Number(`${type}1`);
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

/** The stock before an item's first movements, where the file has balances. Their order does not count. */
function openingOf(first: Movement[]): Decimal {
  const steps = first.flatMap(({ before, after, change = decimal(0) }) => {
    const from = amountOf(before) ?? amountOf(after)?.minus(change);
    return from ? { from, to: from.plus(change).toFixed() } : [];
  });
  const reached = new Set(steps.map(({ to }) => to));
  const starts = steps.filter(({ from }) => !reached.has(from.toFixed()));
  const [least] = (starts.length > 0 ? starts : steps).map(({ from }) => from).sort((a, b) => a.cmp(b));
  return least?.gt(0) ? least : decimal(0);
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
  let [stock, isShort] = [openingOf(moments[0]?.[1] ?? []), false];
  for (const [, moment] of moments) {
    const had = stock;
    stock = stock.plus(sum(moment.flatMap(({ change }) => change ?? [])));
    if (stock.gte(lowest) || had.lt(lowest)) continue;
    const { row, sku, location, date } = moment.findLast(({ change }) => change?.lt(0)) ?? moment[0];
    const item = `${sku.text}${location.text && ` at ${location.text}`}`;
    const fix =
      moment === moments[0]?.[1] && had.eq(0)
        ? "The file has no opening stock for it. Correct a wrong quantity or date, or report a blocker."
        : "Correct the quantity or date that was keyed wrongly.";
    row.fail("negative", `${item} falls from ${had} to ${stock} on ${date.text}. ${fix}`);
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
