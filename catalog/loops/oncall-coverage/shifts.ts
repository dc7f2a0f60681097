import { groupBy, type Input, quote, type Row, type Value } from "@bounded-loops/kit";

const WHO = [
  "on call",
  "engineer",
  "person",
  "assignee",
  "user",
  "name",
  "owner",
  "responder",
  "primary",
  "primary on call",
  "on call engineer",
  "employee",
  "staff",
  "doctor",
  "user name",
  "email",
];
const START = [
  "starts",
  "from",
  "start time",
  "start date",
  "start hour",
  "shift start",
  "begin",
  "starts at",
  "start at",
  "start datetime",
  "week start",
  "week starting",
  "week of",
];
const END = [
  "ends",
  "to",
  "until",
  "end time",
  "end date",
  "end hour",
  "shift end",
  "finish",
  "ends at",
  "end at",
  "end datetime",
  "week end",
  "week ending",
];
export const COLUMNS = {
  who: [...WHO, "team", "* name"],
  "start?": START,
  "end?": END,
  "role?": ["tier", "level", "layer", "rotation", "schedule"],
  "day?": ["weekday", "date", "start date", "shift date", "week"],
  "end day?": ["end date"],
  "group?": ["team", "shift", "service"],
  "zone?": ["time zone", "tz"],
  "notes?": ["note", "comment", "comments", "remarks"],
};
export const HOUR = 3_600_000;
export const DAY = 24 * HOUR;
export const WEEKDAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];
export const CLOCK = /^(\d\d?)(?:[:.h]?([0-5]\d))?(?::00)? ?([ap]m)?$/i;

export interface Shift {
  line: Row<typeof COLUMNS>;
  from: number;
  to: number;
}

export interface Rota {
  table: Awaited<ReturnType<typeof tableOf>>;
  /** The shifts of each role, in order. Empty if a time could not be read. */
  roles: Map<string, Shift[]>;
  /** The length of the day or the week, if the rota repeats. */
  cycle: number | undefined;
}

async function tableOf(file: Input) {
  const table = await file.table(COLUMNS);
  const isDated = table.rows.some(({ start, day }) => /\d\D+\d+\D+\d|[a-z]{3}.*\d{4}/i.test(start.text || day.text));
  // Asking for a column that is missing ends the check with the kit's message.
  if (table.has("end") ? !table.has("start") : !isDated) await file.table({ who: COLUMNS.who, start: START, end: END });
  return table;
}

export async function rotaOf(file: Input): Promise<Rota> {
  const table = await tableOf(file);
  const { rows } = table;
  if (!table.has("end")) return { table, roles: new Map(), cycle: undefined };
  const byClock = rows.filter(({ start }) => CLOCK.test(start.text)).length * 2 > rows.length;
  const dated = !byClock || rows.some(({ day }) => /\d/.test(day.text));
  const cycle = dated ? undefined : table.has("day") ? 7 * DAY : DAY;
  if (byClock && new Set(rows.map(({ zone }) => zone.text)).size > 1) {
    table.fail("zones", "Times of day in several zones cannot be compared. Write each start and end with its date.");
    return { table, roles: new Map(), cycle };
  }

  const read = rows.map((line): (Shift | undefined)[] => {
    const [from, to] = [line.start, line.end].map((time) =>
      byClock ? clockOf(time) : time.instant({ zone: line.zone }),
    );
    if (from === undefined || to === undefined) return [undefined];
    if (!byClock) return [{ line, from, to }];
    if (dated && !line["end day"].blank) {
      const [first, last] = [line.day.instant(), line["end day"].instant()];
      return [first === undefined || last === undefined ? undefined : { line, from: first + from, to: last + to }];
    }
    const days = dated ? [line.day.instant()] : table.has("day") ? weekdaysOf(line.day) : [0];
    return days.map((day) =>
      day === undefined ? undefined : { line, from: day + from, to: day + to + (to > from ? 0 : DAY) },
    );
  });
  const shifts = read.flat().filter((shift) => shift !== undefined);
  if (shifts.length < read.flat().length) return { table, roles: new Map(), cycle };
  if (!byClock && rows.every(({ end }) => !end.text.includes(":"))) includeLastDays(shifts);
  shifts.sort((a, b) => a.from - b.from || a.to - b.to);
  return { table, roles: groupBy(shifts, ({ line }) => line.role.text.toLowerCase()), cycle };
}

export function clockOf(time: Value): number | undefined {
  const [, hour, minutes = 0, half] = CLOCK.exec(time.text) ?? [];
  const hours = (half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour)) + Number(minutes) / 60;
  return hours <= 24
    ? Math.round(hours * HOUR)
    : time.fail("not-a-time", `${time.label}, ${quote(time.text)}, is not a time of day. Write it like 09:00.`);
}

/** The start of each day in `Monday`, `Mon-Fri` or `Sat, Sun`. */
function weekdaysOf(cell: Value): (number | undefined)[] {
  const text = cell.text
    .replace(/weekdays?/i, "Mon-Fri")
    .replace(/weekends?/i, "Sat-Sun")
    .replace(/daily|every day/i, "Mon-Sun");
  return text.split(/[,/&]/).flatMap((range) => {
    const [first = -1, last = first] = range
      .split(/[-–]| to /)
      .map((name) => WEEKDAYS.findIndex((day) => name.trim().toLowerCase().startsWith(day.toLowerCase())));
    if (first < 0 || last < 0)
      return [
        cell.fail("not-a-day", `${cell.label}, ${quote(cell.text)}, is not a day. Write it like Mon or Mon-Fri.`),
      ];
    return Array.from({ length: ((last - first + 7) % 7) + 1 }, (_, step) => ((first + step) % 7) * DAY);
  });
}

/** "2 to 8 March" includes the 8th, unless the rota's habit is to start the next shift on that day. */
function includeLastDays(shifts: Shift[]): void {
  const starts = [...new Set(shifts.map(({ from }) => from))];
  // A day on which the clocks change is an hour longer or shorter.
  const byDay = new Map(starts.map((start) => [Math.round((start - (starts[0] ?? 0)) / DAY), start]));
  const startAfter = ({ to }: Shift, days: number) => byDay.get(Math.round((to - (starts[0] ?? 0)) / DAY) + days);
  const meeting = (days: number) =>
    shifts.filter((shift) => shift.to > shift.from && startAfter(shift, days) !== undefined).length;
  if (meeting(0) > meeting(1)) return;
  for (const shift of shifts) shift.to = startAfter(shift, 1) ?? shift.to + DAY;
}
