// Reads the rates of a table, in a row or a column for each currency.
import {
  type Decimal,
  type Input,
  isCurrency,
  quote,
  type Row,
  type Table,
  type Value,
  wordsOf,
} from "@bounded-loops/kit";

/** Headers that name the currency in which all of a table's rates are given. */
const RATES_IN = ["usd", "eur", "gbp", "chf", "jpy"].flatMap((code) => [`${code} rate`, `rate to ${code}`]);
const COLUMNS = {
  "pair?": ["currency pair", "symbol"],
  "base?": ["base currency", "from", "from currency", "source currency", "fcurr"],
  "quote?": ["quote currency", "to", "to currency", "target currency", "counter currency", "tcurr", "currency"],
  "rate?": ["rates", "exchange rate", "fx rate", "mid", "mid rate", "spot rate", "ukurs", ...RATES_IN],
  "date?": [
    "rate date",
    "as of",
    "as of date",
    "valid from",
    "effective date",
    "timestamp",
    "date time",
    "period",
    "month",
    "year",
  ],
  "type?": ["rate type", "kurst"],
};
type Rates = Table<typeof COLUMNS>;
type Line = Row<typeof COLUMNS>;

/** ISO 4217's code for no currency. */
export const UNNAMED = "XXX";
export const PAIR = /^([A-Z]{3})[\W_]*([A-Z]{3})(?:=X)?$/;
/** Words in the header of a column of rates, and words that make it a column about them. */
const RATE =
  /\b(?:rates?|fx|value|bid|ask|buy(?:ing)?|sell(?:ing)?|mid|spot|close|closing|average|avg|price|kurs|taux|tasa)\b/;
const NO_RATE =
  /\b(?:id|change|diff\w*|delta|returns?|spread|pct|percent\w*|vol\w*|interest|inflation|date|type|source|amount)\b/;
/** Columns that set rates apart, as the date does. */
const APART = /\b(?:year|month|quarter|week|period|time|scenario|scn|tenor|bank|provider)\b/;
const PERIOD = /^\d{4}(?:\W?[QM]?\d\d?)?$|^\d\d?$|^(?:[a-z]+|\d\d?)(?:\W\d{2,4})?$/i;
/** What a series has on a day with no trading. */
const NO_QUOTE = /^(?:|n\/?a|nd|nan|null|[.-])$/i;

export interface Quote {
  from: string;
  to: string;
  cell: Value;
  rate: Decimal | undefined;
  /** Only rates of one day and type are compared. */
  set: string;
}

export const isCode = (text: string) => isCurrency(text.toUpperCase());
export const isPair = (text: string) => PAIR.exec(text.toUpperCase())?.slice(1).every(isCurrency) === true;
const wordsIn = (header: string) => wordsOf(header.replace(/(?<=[a-z])(?=[A-Z])/g, " "));
const codesIn = (header: string) =>
  wordsIn(header.toUpperCase()).flatMap((word) => {
    const codes = isPair(word) ? [word.slice(0, 3), word.slice(3)] : isCode(word) ? [word] : [];
    return codes.map((code) => code.toUpperCase());
  });

/** The columns in which most of the cells that are filled pass a test. */
function columnsWith(table: Rates, test: (text: string) => boolean): number[] {
  return [...table.header.keys()].filter((at) => {
    const texts = table.rows.map((row) => table.cellsOf(row)[at]?.text ?? "").filter((text) => !NO_QUOTE.test(text));
    return texts.filter(test).length * 2 > texts.length;
  });
}

/** The columns that say what a row's rate is for. Which way round two of them stand makes no difference to the rule. */
function currencyColumns(table: Rates): number[] {
  const named = (column: "pair" | "base" | "quote") => table.header.indexOf(table.headerOf(column) ?? "");
  if (
    table.has("base") &&
    table.has("quote") &&
    table.rows.some(({ base, quote }) => isCode(base.text) && isCode(quote.text))
  )
    return [named("base"), named("quote")];
  const [pair] = columnsWith(table, isPair);
  if (pair !== undefined) return [pair];
  const codes = columnsWith(table, isCode).sort((a, b) => Number(b === named("base")) - Number(a === named("base")));
  if (codes.length > 0) return codes;
  const isWritten = (at: number) => table.rows.some((row) => /^[A-Z]{3}\b/.test(table.cellsOf(row)[at]?.text ?? ""));
  return [named("pair"), named("base"), named("quote")].filter(isWritten).slice(0, 2);
}

/** The rate, or else each column of numbers that is headed by a currency or a word such as bid, or else by nothing. */
function rateColumns(table: Rates, words: string[]): number[] {
  if (table.has("rate")) return [table.header.indexOf(table.headerOf("rate") ?? "")];
  const numbers = columnsWith(table, (text) => /^-?[\d.,]+(?:e-?\d+)?$/i.test(text));
  const isRate = (title = "") => !NO_RATE.test(title) && (RATE.test(title) || codesIn(title).length > 0);
  const headed = numbers.filter((at) => isRate(words[at]));
  return headed.length > 0 ? headed : numbers.filter((at) => /^column \d+$/.test(words[at] ?? ""));
}

export async function fromTable(file: Input): Promise<Quote[]> {
  const table = await file.table(COLUMNS, { quote: (text) => /^[A-Z]{3}$/.test(text) });
  const { header } = table;
  const currencies = currencyColumns(table);
  const words = header.map((title) => wordsIn(title).join(" "));
  const rates = rateColumns(table, words);
  if (rates.length === 0 || currencies.length > 2) {
    const [what, setting] = rates.length === 0 ? ["rate", "rate=HEADER"] : ["currencies", "base=HEADER,quote=HEADER"];
    table.fail("no-column", `No header says which column has the ${what}. Its owner can add --set columns=${setting}.`);
    return [];
  }
  const apart = [...words.keys()].filter(
    (at) => !rates.includes(at) && header[at] !== table.headerOf("date") && APART.test(words[at] ?? ""),
  );
  const dated = table.has("date") ? [] : [...words.keys()].filter((at) => /\b(?:date|updated)\b/.test(words[at] ?? ""));
  const series = rates.map((at) => {
    const kind = wordsIn(header[at] ?? "").filter((word) => !isCode(word) && !isPair(word));
    return { at, codes: codesIn(header[at] ?? ""), kind: kind.join() };
  });

  return table.rows.flatMap((line) => {
    const cells = table.cellsOf(line);
    const textsAt = (columns: number[]) => columns.map((at) => cells[at]?.text ?? "");
    const when = [
      momentOf(line),
      line.type.text.toLowerCase(),
      textsAt(apart),
      textsAt(dated).map((it) => it.slice(0, 10)),
    ];
    return series.flatMap(({ at, codes, kind }): Quote[] => {
      const cell = cells[at];
      if (!cell || (NO_QUOTE.test(cell.text) && !table.has("rate") && (rates.length > 1 || currencies.length === 0)))
        return [];
      const [first = "", second = ""] = [
        ...textsAt(currencies),
        ...codes.slice(currencies.length > 0 ? -1 : 0),
        UNNAMED,
      ];
      // With no code anywhere, no two rates are known to be for one pair.
      if (currencies.length + codes.length === 0)
        return [{ from: line.quote.text || "?", to: UNNAMED, cell, rate: cell.decimal(), set: `${cell.line} ${at}` }];
      const written = PAIR.test(first.toUpperCase()) ? first : `${first}/${second}`;
      const [, from, to] = PAIR.exec(written.toUpperCase()) ?? [];
      if (from && to) return [{ from, to, cell, rate: cell.decimal(), set: `${when} ${kind}` }];
      line.row.fail("not-a-pair", `${quote(written)} is not a pair of currencies. Write their three-letter codes.`);
      return [];
    });
  });
}

function momentOf({ date }: Line): string {
  if (date.blank || PERIOD.test(date.text) || /^\d{10,}$/.test(date.text)) return date.text;
  return `${date.date({ eitherOrder: true })} ${/\d+:[\d:]+/.exec(date.text) ?? ""}`;
}
