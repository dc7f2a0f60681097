import Big from "big.js";

/** An exact decimal, with the methods of big.js: `plus`, `minus`, `times`, `div`, `eq`, `lt`, `round`, `toFixed`. */
export type Decimal = Big;
export const decimal = (value: string | number): Decimal => new Big(value);
export const sum = (values: Decimal[]): Decimal => values.reduce((total, value) => total.plus(value), decimal(0));

export type DecimalMark = "." | ",";

const SPELLINGS = {
  ".": /^(\d*|[1-9]\d{0,2}(?:[, '’]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(\d+))?(e[+-]?\d\d?)?$/i,
  ",": /^(\d*|[1-9]\d{0,2}(?:[. '’]\d{3})+)(?:,(\d+))?(e[+-]?\d\d?)?$/i,
};
const CURRENCY = /[A-Z]{0,2}\p{Sc}|(?<![A-Za-z])(?:[A-Z]{3}|kr\.?|zł|Kč|Fr\.)(?![A-Za-z])/u;
let codes: Set<string> | undefined;

/** The currency sign or code that is written with an amount. */
export function currencyIn(text: string): string | undefined {
  const sign = CURRENCY.exec(text)?.[0];
  if (!sign || !/^[A-Z]{3}$/.test(sign)) return sign;
  codes ??= new Set(Intl.supportedValuesOf("currency"));
  return codes.has(sign) ? sign : undefined;
}

/** What a text means with a decimal point, and with a decimal comma. */
export function decimalReadings(text: string): Partial<Record<DecimalMark, Decimal>> {
  if (text.length > 60) return {};
  // Nearly every number is spelled like this, and a large table has a great many.
  if (/^-?\d+\.(?:\d\d?|\d{4,})$/.test(text)) return { ".": decimal(text) };
  const plain = text.normalize("NFKC").replace(/[−–—]/g, "-");
  const bare = plain.replace(currencyIn(plain) ?? "", "").trim();
  // Accounting formats show zero as a dash, and a negative in brackets or with the minus last.
  if (bare === "-") return { ".": decimal(0), ",": decimal(0) };
  const negative = /^\((.+)\)$|^-(.+)$|^(.+)-$/.exec(bare)?.slice(1).join("");
  const digits = (negative ?? bare.replace(/^\+/, "")).trim();
  const read = (mark: DecimalMark) => {
    const [, whole = "", fraction = "", exponent = ""] = SPELLINGS[mark].exec(digits) ?? [];
    if (whole + fraction === "") return undefined;
    return decimal(`${negative ? "-" : ""}0${whole.replace(/\D/g, "")}.${fraction}0${exponent}`);
  };
  return { ".": read("."), ",": read(",") };
}
