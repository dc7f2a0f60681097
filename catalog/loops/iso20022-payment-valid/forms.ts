import { amountOf, currencyCode, type Form, fitsCurrency, isIban } from "@bounded-loops/kit";

const compact = ({ text }: { text: string }) => text.toUpperCase().replace(/^IBAN:?|[\s.-]/g, "");

export const iban: Form = {
  wanted: "an IBAN in capitals without spaces that passes its check. Never recompute the check digits",
  accepts: isIban,
  read: compact,
};

export const bic: Form = {
  wanted: "a BIC of 8 or 11 characters",
  accepts: (text) => /^[A-Z\d]{4}[A-Z]{2}[A-Z\d]{2}(?:[A-Z\d]{3})?$/.test(text),
  read: compact,
};

export const country: Form = {
  wanted: "a country's two-letter code in capitals",
  accepts: (text) => /^[A-Z]{2}$/.test(text),
  read: compact,
};

export const amountIn = (currency = ""): Form => ({
  wanted: "an amount above zero, with a decimal point, no grouping and no more decimals than its currency",
  accepts: (text) => /^(?=.*[1-9])(?!(?:\.?\d){19})\d*\.?\d+$/.test(text) && fitsCurrency(text, currency),
  read: (value) =>
    value.currency && currencyCode(value.currency, currency) !== currency ? undefined : amountOf(value)?.toFixed(),
});

export const dateTime: Form = {
  wanted: "a date and time such as 2026-03-27T09:30:00",
  accepts: (text) =>
    /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:\d\d)?$/.test(text) && !Number.isNaN(Date.parse(text)),
  read: ({ text }) => text.replace(" ", "T").replace(/(?<=T\d\d:\d\d)$/, ":00"),
};
