import {
  checked,
  contradicted,
  type Decimal,
  defineChecker,
  groupBy,
  type Input,
  isCurrency,
  mustBe,
  quote,
  supported,
  unverifiable,
  type Value,
} from "@bounded-loops/kit";

/** Headers that name the currency in which all of a table's rates are given. */
const RATES_IN = ["usd", "eur", "gbp", "chf", "jpy"].flatMap((code) => [`${code} rate`, `rate to ${code}`]);
const COLUMNS = {
  "pair?": ["currency pair", "symbol"],
  "base?": ["base currency", "from", "from currency", "currency from", "source currency", "fcurr"],
  "quote?": [
    "quote currency",
    "to",
    "to currency",
    "currency to",
    "target currency",
    "counter currency",
    "tcurr",
    "currency",
  ],
  rate: ["exchange rate", "fx rate", "mid", "mid rate", "spot rate", "ukurs", ...RATES_IN],
  "date?": ["rate date", "as of", "valid from", "effective date", "timestamp"],
  "type?": ["rate type", "kurst"],
};
/** ISO 4217's code for no currency. */
const UNNAMED = "XXX";
/** How far a repaired rate may be from what the others imply. */
const IMPLIED = 0.01;

interface Quote {
  from: string;
  to: string;
  cell: Value;
  rate: Decimal | undefined;
  /** Only rates of one day and type are compared. */
  set: string;
}

export default defineChecker(async ({ input, settings }) => {
  const file = input("rates");
  const quotes = await (/\.(?:json|ya?ml)$/i.test(file.name) ? fromData(file) : fromTable(file));
  for (const set of groupBy(quotes, ({ set }) => set).values()) checkSet(set, settings.number("tolerance") / 100);
  return checked(quotes.length, "rate");
});

async function fromTable(file: Input): Promise<Quote[]> {
  const table = await file.table(COLUMNS);
  // With one column of currencies, every rate is against the same one. A second may be a base under another name.
  const isOneSided =
    table.has("quote") &&
    table.rows.every((row) =>
      table.cellsOf(row).every((cell) => cell === row.quote || !isCurrency(cell.text.toUpperCase())),
    );
  const home =
    table
      .headerOf("rate")
      ?.toUpperCase()
      .split(/[^A-Z]/)
      .find((word) => isCurrency(word)) ?? UNNAMED;
  if (!table.has("pair") && !(table.has("base") && table.has("quote")) && !isOneSided) {
    table.fail(
      "no-currencies",
      "The table does not say what each rate is for. Give it base and quote columns, or a pair.",
    );
    return [];
  }
  const namesBase = table.has("base") || table.has("pair");
  return table.rows.flatMap(({ row, pair, base, quote: counter, rate, date, type }) => {
    const written = pair.text || (namesBase ? `${base.text}/${counter.text}` : `${counter.text}/${home}`);
    const [, from, to] = /^([A-Z]{3})\W*([A-Z]{3})$/.exec(written.toUpperCase()) ?? [];
    const day = date.blank ? "" : `${date.date({ eitherOrder: true })} ${/\d+:[\d:]+/.exec(date.text) ?? ""}`;
    if (from && to) return { from, to, cell: rate, rate: rate.decimal(), set: `${day} ${type.text.toLowerCase()}` };
    row.fail("not-a-pair", `${quote(written)} is not a pair of currencies. Write their three-letter codes.`);
    return [];
  });
}

/** The shape that rate services give: a base, and rates by currency. */
async function fromData(file: Input): Promise<Quote[]> {
  return (await file.data()).walk().flatMap((sheet) => {
    const sheets = sheet.getAll("rates", "conversion rates").filter(({ kind }) => kind === "object");
    const from = sheets.length > 0 && sheet.get("base", "base code", "base currency").required()?.toUpperCase();
    if (!from) return [];
    return sheets
      .flatMap(({ fields }) => [...fields])
      .map(([name, cell]) => {
        const [, own = from, to = name] = /^([A-Z]{3})\W*([A-Z]{3})$/.exec(name.toUpperCase()) ?? [];
        return { from: own, to: to.toUpperCase(), cell, rate: cell.decimal(), set: sheet.get("date").text };
      });
  });
}

/** `tolerance` is how far two rates may differ beyond their rounding. */
function checkSet(quotes: Quote[], tolerance: number): void {
  const faulty = new Set(quotes.filter(({ rate }) => !rate));
  const report = (at: Quote, code: string, fault: string) => {
    at.cell.fail(code, `${at.from}/${at.to} is ${at.cell.text}, ${fault}`);
    faulty.add(at);
  };
  const pairs = groupBy(quotes, ({ from, to }) => [from, to].sort().join());
  for (const pair of pairs.values()) {
    const [first, ...others] = pair.filter(({ rate }) => rate?.gt(0));
    for (const each of pair) {
      if (each.from === each.to && each.rate && !each.rate.eq(1))
        report(each, "not-one", "but a currency is worth 1 of itself. Write 1.");
      else if (each.rate?.lte(0))
        report(each, "not-positive", "but a rate is above zero. Work it out from the other rates.");
    }
    if (!first || first.from === first.to) continue;
    for (const other of others) {
      const expected = facing(first, other.from);
      if (apart(facing(other, other.from), expected) <= tolerance + rounding(first) + rounding(other)) continue;
      const source = `${first.from}/${first.to} at line ${first.cell.line} implies ${expected.toPrecision(5)}`;
      report(other, "disagree", `but ${source}. Correct the one that the cross rates contradict.`);
      faulty.add(first);
    }
  }

  const sound = quotes.filter((each) => !faulty.has(each));
  for (const fault of faulty) {
    const { from, to, cell } = fault;
    const twins = (pairs.get([from, to].sort().join()) ?? []).filter((each) => each !== fault && each.rate?.gt(0));
    cell
      .mayChange()
      .supportedBy(
        from === to
          ? mustBe(1, "definition")
          : ({ now }) =>
              supportOf((now as Value | undefined)?.decimal(), fault, twins, crossRates(sound, fault), tolerance),
      );
  }
}

/** Of two rates that disagree, only the cross rates can show which is wrong. */
function supportOf(rate: Decimal | undefined, fault: Quote, twins: Quote[], crosses: number[], tolerance: number) {
  const reciprocals = twins.map((twin) => facing(twin, fault.from));
  const implied = crosses.length > 0 ? crosses : reciprocals;
  if (!rate || implied.length === 0) return unverifiable("No other rate implies it.");
  const distance = (number: number, from = implied) => Math.min(...from.map((each) => apart(number, each)));
  const wrong = contradicted(
    `But the other rates imply ${implied[0]?.toPrecision(5)}. Correct the rate that is wrong.`,
  );
  if (distance(Number(rate)) > IMPLIED + rounding({ rate })) return wrong;

  const wasUsable = fault.rate?.gt(0);
  if (
    crosses.length === 0 &&
    (wasUsable || reciprocals.some((each) => distance(each, reciprocals.slice(0, 1)) > IMPLIED))
  )
    return unverifiable("No cross rate shows which of the pair's rates was wrong.");
  if (wasUsable && reciprocals.every((each) => distance(each) > distance(Number(fault.rate)) + tolerance)) return wrong;
  // A twin that disagreed and is repaired as well says nothing.
  const sources = [...implied, ...reciprocals.filter((each) => distance(each) <= IMPLIED)];
  return distance(Number(rate), sources) <= tolerance + rounding({ rate }) ? supported : undefined;
}

/** What the rates say of a pair by way of a third currency. */
function crossRates(quotes: Quote[], { from, to }: Quote): number[] {
  return quotes.flatMap((first) => {
    const via = first.from === from ? first.to : first.to === from ? first.from : undefined;
    if (!via || via === from || via === to) return [];
    return quotes.filter((second) => joins(second, via, to)).map((second) => facing(first, from) * facing(second, via));
  });
}

const joins = ({ from, to }: Quote, a: string, b: string) => (from === a && to === b) || (from === b && to === a);
const facing = ({ from, rate }: Quote, base: string) => Number(rate) ** (from === base ? 1 : -1);
const apart = (rate: number, expected: number) => Math.abs(rate / expected - 1);

/** The share of a rate that rounding may account for. It is taken to have four decimals at least. */
function rounding({ rate }: Pick<Quote, "rate">): number {
  const decimals = Math.max(4, rate?.toFixed().split(".")[1]?.length ?? 0);
  return (0.5 * 10 ** -decimals) / Number(rate);
}
