import {
  checked,
  contradicted,
  type Decimal,
  defineChecker,
  groupBy,
  mustBe,
  supported,
  unverifiable,
  type Value,
} from "@bounded-loops/kit";
import { fromTable, type Quote } from "./quotes.ts";
import { fromData } from "./services.ts";

/** How far a repaired rate may be from what the others imply. */
const IMPLIED = 0.01;

export default defineChecker(async ({ input, settings }) => {
  const file = input("rates");
  const quotes = /\.(?:json|ya?ml)$/i.test(file.name) ? fromData(await file.data()) : await fromTable(file);
  for (const set of groupBy(quotes, ({ set }) => set).values()) checkSet(set, settings.number("tolerance") / 100);
  return checked(quotes.length, "rate");
});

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
