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
export function fitsCurrency(amount: string, currency: string): boolean {
  const fraction = /\.(\d*[1-9])0*$/.exec(amount)?.[1] ?? "";
  return fraction.length <= (MINOR_UNITS.get(currency) ?? Number.POSITIVE_INFINITY);
}

export const isCurrency = (code: string): boolean => MINOR_UNITS.has(code);

/** In its electronic form: capitals, and no spaces. */
export const isIban = (text: string): boolean => /^[A-Z\d]+$/.test(text) && isValidIBAN(text);

export function isGtin(text: string): boolean {
  if (!/^(?:\d{8}|\d{12,14})$/.test(text) || Number(text) === 0) return false;
  return [...text].reverse().reduce((sum, digit, at) => sum + Number(digit) * (at % 2 ? 3 : 1), 0) % 10 === 0;
}
