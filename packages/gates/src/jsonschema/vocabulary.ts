// The formats and keywords that a schema may use beside the specification's: rules that no pattern can state.
import { hollowness, wordsOf } from "@bounded-loops/kit";
import type { Format, KeywordDefinition } from "ajv";
import { isValidIBAN } from "ibantools";

// The current codes of ISO 4217, as published on 2026-01-01, by their number of decimals.
const CODES = {
  0: "BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX UYI VND VUV XAF XOF XPF",
  2: `AED AFN ALL AMD AOA ARS AUD AWG AZN BAM BBD BDT BMD BND BOB BOV BRL BSD BTN BWP BYN BZD CAD CDF CHE CHF CHW CNY
    COP COU CRC CUP CVE CZK DKK DOP DZD EGP ERN ETB EUR FJD FKP GBP GEL GHS GIP GMD GTQ GYD HKD HNL HTG HUF IDR ILS INR
    IRR JMD KES KGS KHR KPW KYD KZT LAK LBP LKR LRD LSL MAD MDL MGA MKD MMK MNT MOP MRU MUR MVR MWK MXN MXV MYR MZN NAD
    NGN NIO NOK NPR NZD PAB PEN PGK PHP PKR PLN QAR RON RSD RUB SAR SBD SCR SDG SEK SGD SHP SLE SOS SRD SSP STN SVC SYP
    SZL THB TJS TMT TOP TRY TTD TWD TZS UAH USD USN UYU UZS VED VES WST XAD XCD XCG YER ZAR ZMW ZWG`,
  3: "BHD IQD JOD KWD LYD OMR TND",
  4: "CLF UYW",
};

const MINOR_UNITS = new Map(
  Object.entries(CODES).flatMap(([decimals, codes]) => codes.split(/\s+/).map((code) => [code, Number(decimals)])),
);

/** False if the amount has a fraction that the currency cannot pay, such as half a yen. */
function fitsCurrency(amount: string, currency: string): boolean {
  const fraction = /\.(\d*[1-9])0*$/.exec(amount)?.[1] ?? "";
  return fraction.length <= (MINOR_UNITS.get(currency) ?? Number.POSITIVE_INFINITY);
}

export const FORMATS: Record<string, { test: (text: string) => boolean; wanted: string }> = {
  "filled-in": { test: (text) => !hollowness(text), wanted: "real content, not a blank or a placeholder" },
  iban: {
    test: (text) => /^[A-Z\d]+$/.test(text) && isValidIBAN(text),
    wanted: "an IBAN in capitals without spaces, with its country's length and the right check digits",
  },
  gtin: { test: isGtin, wanted: "a GTIN of 8, 12, 13 or 14 digits with the right check digit" },
  currency: { test: (text) => MINOR_UNITS.has(text), wanted: "a current ISO 4217 currency code, such as EUR" },
  price: {
    test(text) {
      const [, amount = "", currency = ""] = /^(\d+(?:\.\d+)?) ([A-Z]{3})$/.exec(text) ?? [];
      return Number(amount) > 0 && MINOR_UNITS.has(currency) && fitsCurrency(amount, currency);
    },
    wanted: "an amount above zero and an ISO 4217 code, such as 15.00 USD, with no more decimals than the currency has",
  },
};

export const formats: Record<string, Format> = Object.fromEntries(
  Object.entries(FORMATS).map(([name, { test }]) => [name, test]),
);

function isGtin(text: string): boolean {
  if (!/^(?:\d{8}|\d{12,14})$/.test(text) || Number(text) === 0) return false;
  return [...text].reverse().reduce((sum, digit, at) => sum + Number(digit) * (at % 2 ? 3 : 1), 0) % 10 === 0;
}

/** A text's words and full stops, so that a quotation is found whatever its markup and line breaks. */
export const wording = (text: string) =>
  ` ${text
    .normalize()
    .split(/\.(?![\p{L}\p{N}])/u)
    .map((sentence) => wordsOf(sentence).join(" "))
    .join(" . ")
    .trim()} `;

/** What a keyword is called with as `this`. */
export interface KeywordContext {
  /** The `wording` of the file that values are quoted from. */
  source: string;
}

export const keywords: KeywordDefinition[] = [
  {
    keyword: "currencyIn",
    type: ["number", "string"],
    schemaType: "string",
    errors: false,
    error: { message: "must have no more decimals than its currency" },
    validate: (field: string, amount: number | string, _schema: unknown, around?: { parentData?: object }) =>
      fitsCurrency(String(amount), String(Reflect.get(around?.parentData ?? {}, field)).toUpperCase()),
  },
  {
    keyword: "quoted",
    type: "string",
    schemaType: "boolean",
    errors: false,
    error: { message: "must be quoted word for word from the source" },
    validate(this: KeywordContext, wanted: boolean, text: string) {
      return !wanted || this.source.includes(wording(text));
    },
  },
];
