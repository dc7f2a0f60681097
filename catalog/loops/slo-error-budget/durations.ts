import { type Decimal, decimal, readingsOf, type Value } from "@bounded-loops/kit";

const MINUTES: Record<string, number> = { w: 7 * 24 * 60, d: 24 * 60, h: 60, m: 1, s: 1 / 60 };
const UNIT = /(?<![a-z])(w(?:eeks?)?|d(?:ays?)?|h(?:(?:ou)?rs?)?|m(?:in(?:ute)?s?)?|s(?:ec(?:ond)?s?)?)(?![a-z])/i;
const PART = new RegExp(`(\\d[\\d.,]*)\\s*${UNIT.source}\\s*`, "gi");
/** As a spreadsheet shows a length of time. */
const CLOCK = /^(-?\d+):([0-5]\d)(?::([0-5]\d))?$/;

/** In minutes. `step` is what its last digit stands for. */
export interface Duration {
  minutes: number;
  step: number;
}

/** The minutes in the unit that a text names. */
export const unitIn = (text: string): number | undefined => MINUTES[UNIT.exec(text)?.[1]?.[0]?.toLowerCase() ?? ""];

/** A number of units, of which each is `size` minutes. */
export function inUnits(number: Decimal, text: string, size: number): Duration {
  const fraction = /[.,](\d+)\D*$/.exec(text)?.[1] ?? "";
  const isGrouping = number.round(0).eq(number) && fraction.length === 3 && number.abs().gte(1000);
  return { minutes: number.toNumber() * size, step: size / 10 ** (isGrouping ? 0 : fraction.length) };
}

/** Reads `1h 20m`, `1:20`, or a number of units of `size` minutes. What is none of them is reported. */
export function durationOf(cell: Value, size: number): Duration | undefined {
  const text = cell.text.replace(CLOCK, (_, h, m, s) => `${h}h ${m}m ${s ? `${s}s` : ""}`);
  if (text.length > 40 || !/^-?$/.test(text.replace(PART, "")) || !/\d/.test(text)) {
    const number = cell.decimal();
    return number && inUnits(number, text, size);
  }
  const total = { minutes: 0, step: 0 };
  for (const [, digits = "", unit = ""] of text.matchAll(PART)) {
    const [number] = readingsOf(digits).filter((reading) => !Number.isNaN(Number(reading)));
    if (number === undefined)
      return cell.fail("not-a-time", `${cell.label} is not a length of time. Write it like 1h 20m.`);
    const part = inUnits(decimal(number), digits, unitIn(unit) ?? size);
    total.minutes += text.startsWith("-") ? -part.minutes : part.minutes;
    total.step = part.step;
  }
  return total;
}
