import { type FileOrigin, Place } from "./place.ts";
import { dateReadings, timeOfDay } from "./values/date.ts";
import { currencyIn, type Decimal, decimalReadings } from "./values/decimal.ts";
import { type Notation, PLAIN } from "./values/notation.ts";
import { hollowness, type Substance } from "./values/substance.ts";
import { oneLine, quote } from "./values/words.ts";

/**
 * A cell, a field, an attribute or a line. Each way of reading it either gives the value, or reports why it cannot
 * and gives undefined. A value that is absent from the file is a blank one.
 */
export class Value extends Place {
  /** As written, without the space around it. */
  readonly text: string;
  readonly #notation: Notation;
  /** @internal Set for a code such as a version, in which 3.10 is not 3.1. */
  declare verbatim: boolean | undefined;

  /** @internal */
  constructor(origin: FileOrigin, label: string, line: number | undefined, text: string, notation = PLAIN) {
    super(origin, label, line);
    this.text = text.trim();
    this.#notation = notation;
  }

  /** @internal A value that is in no file. */
  static of(text: string, label = ""): Value {
    return new Value({ path: "", truth: false, report() {} }, label, undefined, text);
  }

  get blank(): boolean {
    return this.text === "";
  }

  /** @internal */
  override get single(): boolean {
    return true;
  }

  /** The currency sign or code that is written with an amount. */
  get currency(): string | undefined {
    return currencyIn(this.text);
  }

  /** Reports a finding, and lets the worker change this value to fix it. */
  override fail(code: string, message: string): undefined {
    super.fail(code, message);
    this.mayChange();
    return undefined;
  }

  /** The text, which must have substance. */
  required(substance?: Substance): string | undefined {
    const why = hollowness(this.text, substance);
    return why ? this.fail("missing", `${this.label} ${why}. Give its real value.`) : this.text;
  }

  decimal(): Decimal | undefined {
    return this.#decimal(this.text);
  }

  /** A decimal that may be written as a percentage: 15% is 0.15. */
  ratio(): Decimal | undefined {
    return this.text.endsWith("%") ? this.#decimal(this.text.slice(0, -1))?.times("0.01") : this.decimal();
  }

  /** The day, as YYYY-MM-DD. With `eitherOrder`, for a rule that only needs some date, 01/02/2026 is day first. */
  date({ eitherOrder = false } = {}): string | undefined {
    const [date, other] = this.#dates();
    if (date && (!other || eitherOrder)) return date;
    if (date) return this.#cannot("ambiguous", `could be ${date} or ${other}. Write it as YYYY-MM-DD.`);
    const serial = /^\d{5}(?:[.,]\d+)?$/.test(this.text);
    const what = serial ? "looks like a spreadsheet's serial number for a date" : "is not a date";
    return this.#cannot("not-a-date", `${what}. Write it as YYYY-MM-DD.`);
  }

  /** A date with an optional time, in milliseconds since the epoch. It is in `zone`, or else UTC, unless it gives an offset. */
  instant({ zone }: { zone?: Value } = {}): number | undefined {
    const date = this.date();
    if (!date) return undefined;
    const instant = Date.parse(date) + timeOfDay(this.text);
    if (Number.isNaN(instant)) return this.#cannot("not-a-time", "has no such time of day. Correct it.");
    if (!zone || zone.blank || /:\d\d.*(?:Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)$/i.test(this.text)) return instant;
    const instants = instantsIn(zone.text, instant);
    if (!instants) return zone.#cannot("not-a-zone", "is not a time zone. Write it like Europe/London or UTC+01:00.");
    if (instants.length === 1) return instants[0];
    const how = instants.length === 0 ? "does not occur" : "occurs twice";
    return this.#cannot("ambiguous", `${how} in ${zone.text}, where the clocks change. Add its offset, like +01:00.`);
  }

  boolean(): boolean | undefined {
    if (/^(?:true|yes|y|on|1)$/i.test(this.text)) return true;
    if (/^(?:false|no|n|off|0)$/i.test(this.text)) return false;
    return this.#cannot("not-a-boolean", "is neither true nor false. Write one of them.");
  }

  /** @internal The same for every spelling of one value. */
  get meaning(): string {
    if (this.verbatim) return oneLine(this.text);
    if (/^(?:true|false)$/i.test(this.text)) return this.text.toLowerCase();
    // A leading zero marks a code, such as a barcode, in which every digit counts.
    if (!/\d/.test(this.text) || /^0\d+$/.test(this.text)) return oneLine(this.text);
    // A spreadsheet shows 12 digits or more rounded, as 9.52123E+12, so zeros in place of the lost digits are new.
    if (/\dE\+1[1-9]$/.test(this.text)) return oneLine(this.text);
    const [number, otherNumber] = this.#decimals(this.text);
    if (number && !otherNumber) return `${number.toFixed()}${this.currency ?? ""}`;
    const [date, otherDate] = this.#dates();
    return date && !otherDate ? `${date} ${timeOfDay(this.text)}` : oneLine(this.text);
  }

  #decimal(text: string): Decimal | undefined {
    const [number, other] = this.#decimals(text);
    if (!number) return this.#cannot("not-a-number", "is not a number. Write it like 1234.50.");
    if (!other) return number;
    const [small, large] = number.abs().lt(other.abs()) ? [number, other] : [other, number];
    return this.#cannot("ambiguous", `could be ${small} or ${large}. Write ${small.toFixed(4)} or ${large}.`);
  }

  #decimals(text: string): Decimal[] {
    const { ".": point, ",": comma } = decimalReadings(text);
    if (!point || !comma || point.eq(comma)) return [point ?? comma].filter((each) => each !== undefined);
    const mark = this.#notation.mark() ?? (this.#notation.pointByDefault && text.includes(".") ? "." : undefined);
    return mark ? [mark === "." ? point : comma] : [point, comma];
  }

  #dates(): string[] {
    const { day, month } = dateReadings(this.text);
    if (!day || !month || day === month) return [day ?? month].filter((each) => each !== undefined);
    const order = this.origin.dateOrder ?? this.#notation.order();
    return order ? [order === "day" ? day : month] : [day, month];
  }

  #cannot(code: string, why: string): undefined {
    if (this.text === "") return this.fail("missing", `${this.label} is empty. Give its real value.`);
    return this.fail(code, `${this.label}, ${quote(this.text)}, ${why}`);
  }
}

const DAY = 86_400_000;
const formats = new Map<string, Intl.DateTimeFormat>();

/** How far a zone's clocks are ahead of UTC at an instant. It throws a RangeError for an unknown zone. */
function offsetAt(instant: number, timeZone: string): number {
  const fixed = /^(?:UTC|GMT)? ?[+-]\d\d?(?::?\d\d)?$/i.test(timeZone);
  if (!fixed && !formats.has(timeZone))
    formats.set(timeZone, new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" }));
  const [, sign = "+", hours = 0, minutes = 0] =
    /([+-])(\d\d?)(?::?(\d\d))?$/.exec(formats.get(timeZone)?.format(instant) ?? timeZone) ?? [];
  return Number(`${sign}1`) * (Number(hours) * 60 + Number(minutes)) * 60_000;
}

/**
 * The instants at which a zone's clocks show a time, which is given as if in UTC: none where the clocks skip it, two
 * where they repeat it, and undefined if there is no such zone.
 */
function instantsIn(zone: string, clock: number): number[] | undefined {
  // Intl takes some abbreviations, and not as people mean them: its BST is in Bangladesh.
  if (/^(?!UTC|GMT)[a-z]{2,4}$/i.test(zone)) return undefined;
  try {
    const offsets = new Set([clock - DAY, clock + DAY].map((instant) => offsetAt(instant, zone)));
    return [...offsets].filter((offset) => offsetAt(clock - offset, zone) === offset).map((offset) => clock - offset);
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}
