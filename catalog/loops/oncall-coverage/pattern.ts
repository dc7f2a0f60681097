// What the rest of a rota shows about a broken handover or an empty shift.
import { agreed, contradicted, groupBy, mustBe, supported, type Value } from "@bounded-loops/kit";
import { CLOCK, clockOf, DAY, HOUR, type Shift } from "./shifts.ts";

const LONGEST_ROTATION = 30;

/** The times of day at which shifts start or end, and the shifts of each length. */
export const habitsOf = (shifts: Shift[]) => ({
  clocks: groupBy(
    shifts.flatMap(({ from, to, line }) => [from, to].map((time) => ({ time, line }))),
    ({ time }) => time % DAY,
  ),
  lengths: groupBy(shifts, ({ from, to }) => to - from),
});

/** Either shift could be made to meet the other. The one that is out of step with the rota is the one to move. */
export function backHandover(last: Shift, next: Shift, { clocks, lengths }: ReturnType<typeof habitsOf>): void {
  const isOther = ({ line }: Pick<Shift, "line">) => line !== last.line && line !== next.line;
  const isUsualLength = (length: number) => lengths.get(length)?.some(isOther) ?? false;
  // A whole shift may be missing, or one may lie inside the other.
  if (isUsualLength(next.from - last.to) || next.to <= last.to || next.from <= last.from) return;
  const notes = `${last.line.notes.text} ${next.line.notes.text}`;
  const option = (time: number, moved: Shift, cell: Value, kept: Value) => {
    const by = time - (moved === last ? last.to : next.from);
    const isNoted = notes.includes(clockAfter(cell, by)) && !notes.includes(clockAfter(cell, 0));
    const isUsualClock = clocks.get(time % DAY)?.some(isOther) ?? false;
    const fits = [time - last.from, next.to - time].filter(isUsualLength).length;
    return { moved, cell, kept, by, score: 2 * Number(isNoted) + Number(isUsualClock) + fits };
  };
  const [one, other] = [
    option(next.from, last, last.line.end, next.line.start),
    option(last.to, next, next.line.start, last.line.end),
  ];
  if (one.score === other.score) return;
  const { moved, cell, kept, by } = one.score > other.score ? one : other;
  const why = contradicted(
    `By the rota's pattern, ${cell.label} is the one that is wrong. Move only that, to meet the other.`,
  );
  kept.supportedBy(() => why);
  cell.supportedBy(({ now }) =>
    now && "instant" in now && isMovedBy(by, cell, now as Value, moved) ? supported : undefined,
  );
}

function isMovedBy(by: number, was: Value, now: Value, { line: { zone } }: Shift): boolean {
  const isClock = CLOCK.test(was.text);
  const [from = 0, to = 0] = [was, now].map((time) => (isClock ? clockOf(time) : time.instant({ zone })));
  const error = to - from - by;
  // A whole day is an hour longer or shorter where the clocks change.
  return isClock ? error % DAY === 0 : Math.abs(error) <= (was.text.includes(":") ? 0 : HOUR);
}

/** The time of day that a cell would show if it were later by so much. */
function clockAfter({ text }: Value, by: number): string {
  const [, hours, minutes] = /(\d\d?):(\d\d)/.exec(text) ?? [];
  return hours ? new Date(Date.UTC(2000, 0, 1, Number(hours), Number(minutes)) + by).toISOString().slice(11, 16) : "";
}

/** Where the same people take turns in the same order, twice over, an empty shift is that of whoever's turn it is. */
export function backRotation(shifts: Shift[], isNobody: (who: string) => boolean): void {
  const names = shifts.map(({ line }) => (isNobody(line.who.text) ? "" : line.who.text));
  if (!names.includes("")) return;
  for (let period = 2; period <= Math.min(names.length / 2, LONGEST_ROTATION); period++) {
    const turns = Array.from({ length: period }, (_, turn) =>
      agreed(names.filter((_, index) => index % period === turn)),
    );
    if (turns.includes(undefined)) continue;
    for (const [index, { line }] of shifts.entries())
      if (!names[index]) line.who.supportedBy(mustBe(turns[index % period], "the order of turns"));
    return;
  }
}
