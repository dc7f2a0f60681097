// A rota that gives each turn a date and no end.
import { groupBy } from "@bounded-loops/kit";
import { DAY, type Rota } from "./shifts.ts";

const dayOf = (instant: number) => new Date(instant).toISOString().slice(0, 10);

/** A turn lasts as long as most do, so a longer wait for the next one is a gap. */
export function checkTurns({ table }: Rota, mayOverlap: boolean): void {
  const turns = table.rows.flatMap((line) => {
    const from = (table.has("start") ? line.start : line.day).instant({ zone: line.zone });
    return from === undefined ? [] : { line, from };
  });
  if (turns.length < table.rows.length) return;
  // Where dates repeat, each team or shift has turns of its own.
  const isShared = new Set(turns.map(({ from }) => from)).size < turns.length;
  const roles = groupBy(turns, ({ line: { role, group, who } }) =>
    `${role.text} ${isShared && group !== who ? group.text : ""}`.toLowerCase(),
  );
  for (const role of roles.values()) {
    const sorted = role.toSorted((a, b) => a.from - b.from);
    const steps = sorted.slice(1).map((next, at) => ({ last: sorted[at] ?? next, next }));
    const waits = steps.map(({ last, next }) => next.from - last.from).filter(Boolean);
    const usual = waits.sort((a, b) => a - b)[Math.floor((waits.length - 1) / 2)] ?? DAY;
    for (const { last, next } of steps) {
      const rows = `(rows ${last.line.row.line} and ${next.line.row.line})`;
      if (next.from === last.from && !mayOverlap) {
        const both = `${last.line.who.text} and ${next.line.who.text} are both on call from ${dayOf(next.from)}`;
        next.line.row.fail("overlap", `${both} ${rows}. Keep one, or its owner can add --set columns=role=HEADER.`);
        next.line.row.mayGo();
      } else if (next.from - last.from > usual * 1.5) {
        const when = `from ${dayOf(last.from + usual)} to ${dayOf(next.from)}`;
        next.line.row.fail("gap", `Nobody is on call ${when} ${rows}. Add a turn, or report a blocker.`);
        table.mayGrow();
      }
    }
  }
}
