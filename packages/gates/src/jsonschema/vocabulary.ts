// The formats and keywords that a schema may use beside the specification's: rules that no pattern can state.
import { fitsCurrency, hollowness, isCurrency, isGtin, isIban, wordsOf } from "@bounded-loops/kit";
import type { Format, KeywordDefinition } from "ajv";

export const FORMATS: Record<string, { test: (text: string) => boolean; wanted: string }> = {
  "filled-in": { test: (text) => !hollowness(text), wanted: "real content, not a blank or a placeholder" },
  iban: {
    test: isIban,
    wanted: "an IBAN in capitals without spaces, with its country's length and the right check digits",
  },
  gtin: { test: isGtin, wanted: "a GTIN of 8, 12, 13 or 14 digits with the right check digit" },
  currency: { test: isCurrency, wanted: "a current ISO 4217 currency code, such as EUR" },
  price: {
    test(text) {
      const [, amount = "", currency = ""] = /^(\d+(?:\.\d+)?) ([A-Z]{3})$/.exec(text) ?? [];
      return Number(amount) > 0 && isCurrency(currency) && fitsCurrency(amount, currency);
    },
    wanted: "an amount above zero and an ISO 4217 code, such as 15.00 USD, with no more decimals than the currency has",
  },
};

export const formats: Record<string, Format> = Object.fromEntries(
  Object.entries(FORMATS).map(([name, { test }]) => [name, test]),
);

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
