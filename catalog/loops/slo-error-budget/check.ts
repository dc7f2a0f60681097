import { checked, contradicted, defineChecker, quote, readingsOf, supported, type Value } from "@bounded-loops/kit";
import { type Duration, durationOf, inUnits, unitIn } from "./durations.ts";

const UNITS = ["", "minutes", "min", "hours", "seconds", "days", "percent"];
const inAnyUnit = (...names: string[]) => names.flatMap((name) => UNITS.map((unit) => `${name} ${unit}`));
const COLUMNS = {
  service: ["name", "slo name", "system"],
  target: inAnyUnit("target", "slo", "slo target", "objective", "availability target"),
  "window?": inAnyUnit("window", "period"),
  downtime: inAnyUnit("downtime", "outage", "bad"),
  remaining: inAnyUnit(
    "remaining",
    "remaining budget",
    "remaining error budget",
    "budget remaining",
    "error budget remaining",
  ),
};
const DAY = 24 * 60;
/** In minutes: how exact a repair has to be, and what floating point may be out by, here or in a spreadsheet. */
const [REPAIR_STEP, NOISE] = [0.1, 1e-6];

export default defineChecker(async ({ input, settings }) => {
  const table = await input("report").table(COLUMNS);
  const [windowUnit = DAY, downtimeUnit = 1, remainingUnit = 1] = (["window", "downtime", "remaining"] as const).map(
    (column) => unitIn(table.headerOf(column) ?? ""),
  );
  const usualWindow = table.has("window") ? undefined : settings.number("window_days") * DAY;
  const isShareColumn = /%|percent/i.test(table.headerOf("remaining") ?? "");

  for (const { row, service, target, window, downtime, remaining } of table.rows) {
    const impossible = (cell: Value, why: string) =>
      row.fail(`impossible:${cell.label}`, `${cell.label}, ${quote(cell.text)}, ${why}. Its owner has to correct it.`);
    const share = shareOf(target);
    const length = usualWindow ?? durationOf(window, windowUnit)?.minutes;
    const down = durationOf(downtime, downtimeUnit)?.minutes;
    if (length === undefined || down === undefined) continue;
    if (share === undefined) impossible(target, "is not above 0% and under 100%");
    else if (length <= 0) impossible(window, "is not a length of time, such as 30d");
    else if (down < 0 || down > length) impossible(downtime, "is not a length of time within the window");
    else {
      const budget = (1 - share) * length;
      const read = (cell: Value) =>
        isShareColumn || cell.text.endsWith("%") ? shareOfBudget(cell, budget) : durationOf(cell, remainingUnit);
      checkRemainder(service.text, remaining, read, budget, down);
    }
  }
  return checked(table.rows.length, "error budget");
});

/** 99.9, 99.9% and 0.999 are one target. It is never in the thousands, so either mark is a decimal one. */
function shareOf({ text }: Value): number | undefined {
  const number = Math.min(...readingsOf(text.replace("%", "")).map(Number));
  const share = number > 1 || text.includes("%") ? number / 100 : number;
  return share > 0 && share < 1 ? share : undefined;
}

function shareOfBudget(cell: Value, budget: number): Duration | undefined {
  const percent = cell.text.endsWith("%") ? cell.ratio()?.times(100) : cell.decimal();
  return percent && inUnits(percent, cell.text, budget / 100);
}

function checkRemainder(
  service: string,
  cell: Value,
  read: (cell: Value) => Duration | undefined,
  budget: number,
  downtime: number,
): void {
  const left = budget - downtime;
  const agrees = (stated: Duration | undefined, step = stated?.step ?? 0) =>
    stated !== undefined && Math.abs(stated.minutes - left) <= Math.min(stated.step, step) / 2 + NOISE;
  const stated = read(cell);
  if (agrees(stated)) return;
  const shown = (number: number) => Number(number.toFixed(4));
  const working = `${shown(budget)} - ${shown(downtime)} = ${shown(left)} minutes, or ${shown((left / budget) * 100)}%`;
  cell.fail("misstated", `${service} states ${quote(cell.text)}, but its budget less its downtime is ${working}.`);
  // With few enough digits almost any figure is a rounding of the right one. Zero is a figure too.
  cell
    .mayGo()
    .supportedBy(({ now }) =>
      agrees(now && read(now as Value), REPAIR_STEP)
        ? supported
        : contradicted("That is rounded too far. Give it to a tenth of a minute."),
    );
}
