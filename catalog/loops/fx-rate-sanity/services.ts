// Reads the rates of JSON or YAML, in the shapes that rate services give.
import type { Data } from "@bounded-loops/kit";
import { isCode, isPair, PAIR, type Quote, UNNAMED } from "./quotes.ts";

const BASE = ["base code", "base currency", "from", "from currency", "source"];
const QUOTE = [
  "to currency",
  "quote",
  "quote currency",
  "target currency",
  "code",
  "currency code",
  "currency",
  "pair",
  "symbol",
];
const RATE = ["exchange rate", "fx rate", "mid", "value"];
const DATE = [
  "rate date",
  "effective date",
  "as of",
  "timestamp",
  "time",
  "time last update unix",
  "updated at",
  "last updated",
];

/** What the objects around a rate say of it. */
interface Context {
  base: string;
  date: string;
  /** The names on the way to it that are no currency, such as a day or `bid`. */
  path: string;
}

const isCurrencies = (text: string) => isCode(text) || isPair(text);

function quoteOf(name: string, cell: Data, { base, date, path }: Context): Quote {
  const [, from = base, to = name.toUpperCase()] = PAIR.exec(name.toUpperCase()) ?? [];
  return { from, to, cell, rate: cell.decimal(), set: `${date} ${path}` };
}

/** A rate is a field that is named by its currency, or an object with a currency and a rate. */
export function fromData(node: Data, outer: Context = { base: UNNAMED, date: "", path: "" }, key = ""): Quote[] {
  if (node.kind === "list") return node.items.flatMap((item) => fromData(item, outer));
  const own = node.getAll("base", ...BASE).find(({ text }) => isCode(text));
  const context = {
    ...outer,
    base: own?.text.toUpperCase() ?? outer.base,
    date: node.get("date", ...DATE).text || outer.date,
  };
  const rate = node.get("rate", ...RATE);
  const name = node.getAll("to", ...QUOTE).find(({ text }) => isCurrencies(text))?.text ?? key;
  if (name && rate.kind !== "absent" && !isNested(rate)) return [quoteOf(name, rate, context)];

  const inner = isCode(key) && !own ? { ...context, base: key.toUpperCase() } : context;
  // Beside known currencies, three capitals are one too, such as a metal or a coin.
  const isSheet = [...node.fields].some(([field, value]) => isCurrencies(field) && !isNested(value));
  return [...node.fields].flatMap(([field, value]) => {
    const isNamed = isCurrencies(field) || (isSheet && /^[A-Z]{3}$/.test(field));
    if (!isNested(value)) return isNamed ? quoteOf(field, value, inner) : [];
    return isNamed ? fromData(value, inner, field) : fromData(value, { ...inner, path: `${inner.path}/${field}` });
  });
}

const isNested = ({ kind }: Data) => kind === "object" || kind === "list";
