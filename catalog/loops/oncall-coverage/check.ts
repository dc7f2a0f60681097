import { checked, defineChecker, equalTo, hollowness, quote, removal } from "@bounded-loops/kit";
import { backHandover, backRotation, habitsOf } from "./pattern.ts";
import { HOUR, type Rota, rotaOf, type Shift, WEEKDAYS } from "./shifts.ts";
import { checkTurns } from "./turns.ts";

/** What people write in a shift that nobody has. */
const NOBODY =
  /^\W*(?:open|vacant|vacancy|unfilled|uncovered|unstaffed|unallocated|gap|free|off|any(?:one|body)|somebody|no[ -]?(?:one|cover(?:age)?)|not (?:yet )?(?:assigned|covered|filled)|needs? cover(?:age)?|(?:cover|volunteer|swap) (?:needed|wanted)|new hire|tbh)(?: (?:shift|slot))?(?:\W*| ?\(.*\))$/i;

export default defineChecker(async ({ input, settings }) => {
  const rota = await rotaOf(input("rota"));
  const base = (await input("rota").before(rotaOf)) ?? rota;
  const names = new Set(base.table.rows.map(({ who }) => who.text));

  for (const { who } of rota.table.rows) {
    if (NOBODY.test(who.text))
      who.fail("nobody", `${quote(who.text)} is not a person. Name who is on call, or report a blocker.`);
    else if (who.required() && !names.has(who.text))
      who.fail("new-name", `${quote(who.text)} was not on the rota. Report a blocker instead.`);
  }
  if (!rota.table.has("end")) checkTurns(rota, settings.boolean("allow_overlap"));
  for (const shifts of rota.roles.values()) {
    checkCover(shifts, rota, settings.boolean("allow_overlap"));
    backRotation(shifts, (who) => NOBODY.test(who) || hollowness(who) !== undefined);
  }
  // Faults also vanish if the period shrinks, or if a new column sets the shifts apart.
  const comparable =
    rota.roles.size > 0 && base.roles.size > 0 && [...base.roles.values()].flat().every(({ from, to }) => to > from);
  if (comparable && extentOf(rota) !== extentOf(base)) {
    rota.table.fail(
      "extent",
      "The rota no longer has the same period, roles and columns. Put them back, and move only handovers.",
    );
  }
  return checked(rota.table.rows.length, "shift");
});

function checkCover(shifts: Shift[], { table, cycle }: Rota, mayOverlap: boolean): void {
  const backwards = shifts.filter(({ from, to }) => to <= from);
  for (const shift of backwards) {
    const { line } = shift;
    line.end.fail("backwards", `The shift of ${line.who.text} does not end after it starts. Correct its times.`);
    line.start.mayChange();
    // If its start is a handover, its end is the start of the next shift.
    const next = shifts.find(({ from }) => from > shift.from);
    if (next?.line.zone.text === line.zone.text) line.end.supportedBy(equalTo(next.line.start));
  }
  const [first, ...rest] = shifts;
  if (!first || backwards.length > 0) return;

  const habits = habitsOf(shifts);
  let last = first;
  for (const next of cycle ? [...rest, { ...first, from: first.from + cycle, to: first.to + cycle }] : rest) {
    if (mayOverlap ? next.from > last.to : next.from !== last.to) {
      const isGap = next.from > last.to;
      const [from, to] = isGap ? [last.to, next.from] : [next.from, Math.min(last.to, next.to)];
      const when = `from ${shown(from, cycle)} to ${shown(to, cycle)} (rows ${last.line.row.line} and ${next.line.row.line})`;
      const fault = isGap ? "Nobody is on call" : `${last.line.who.text} and ${next.line.who.text} are both on call`;
      const role = next.line.role.blank ? "" : ` as ${next.line.role.text}`;
      next.line.start.fail(
        isGap ? "gap" : "overlap",
        `${fault}${role} ${when}. Make one shift end when the next starts.`,
      );
      last.line.end.mayChange();
      // A gap may need a shift of its own, and a shift with another inside it has to be split.
      if (isGap || next.to < last.to) table.mayGrow();
      if (next.from !== last.from || next.to !== last.to) backHandover(last, next, habits);
      else if (next.line.who.text === last.line.who.text) next.line.row.mayGo().supportedBy(removal);
      else next.line.row.mayGo();
    }
    if (next.to > last.to) last = next;
  }
}

function shown(time: number, cycle: number | undefined): string {
  const [date, clock] = new Date(time).toISOString().slice(0, 16).split("T");
  if (!cycle) return `${date} ${clock} UTC`;
  return cycle > 24 * HOUR ? `${WEEKDAYS[Math.floor(time / (24 * HOUR)) % 7]} ${clock}` : `${clock}`;
}

function extentOf({ table, roles, cycle }: Rota): string {
  const spans = [...roles].map(([role, shifts]) => [
    role,
    cycle ?? [shifts[0]?.from, shifts.reduce((end, { to }) => Math.max(end, to), 0)],
  ]);
  return JSON.stringify([spans.sort(), table.has("day"), table.has("zone")]);
}
