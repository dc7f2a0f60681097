import fc from "fast-check";
import { expect, test } from "vitest";
import { assumeFullySpent, beginFleet, type Member, nextInFleet, recordResult } from "../src/fleet/schedule.ts";

const usd = <Value>(cost_usd: Value, tokens = null) => ({ tokens, cost_usd });
const fresh = (): Member => ({
  lines: 1,
  spent: usd(0, 0),
  allowance: usd(null),
  cheapest: usd(null),
  isSilent: usd(false, false),
});
const fleetOf = (size: number, jobs: number, ceiling: number, each: number | null = null) =>
  beginFleet({ jobs, ceiling: usd(ceiling), each: usd(each) }, Array.from({ length: size }, fresh));

/** A run that needs `need` in all, and is cut off at its allowance. */
function after(member: Member, allowance, need: number): Member {
  const ending = need <= allowance.cost_usd ? { status: "DONE", cause: "passed" } : { status: "HALT", cause: "cost" };
  return { ...member, lines: member.lines + 1, ending, allowance, spent: usd(Math.min(need, allowance.cost_usd), 0) };
}

test("in any order, spent and reserved stay within the budget, and a budget that covers all is enough", () => {
  const world = fc.record({
    needs: fc.array(fc.integer({ min: 1, max: 20 }), { minLength: 1, maxLength: 12 }),
    jobs: fc.integer({ min: 1, max: 5 }),
    ceiling: fc.integer({ min: 1, max: 150 }),
    each: fc.option(fc.integer({ min: 1, max: 25 })),
    order: fc.infiniteStream(fc.nat()),
  });
  const holds = fc.property(world, ({ needs, jobs, ceiling, each, order }) => {
    const state = fleetOf(needs.length, jobs, ceiling, each);
    const active = new Map();
    for (let steps = 0; ; steps++) {
      expect(steps).toBeLessThan(20 * needs.length);
      const command = nextInFleet(state, active);
      if (command.do === "end") break;
      if (command.do === "wait") {
        const [index, allowance] = [...active][order.next().value % active.size];
        active.delete(index);
        recordResult(state, index, after(state.members[index], allowance, needs[index]));
        continue;
      }
      state.due.shift();
      if (command.do === "launch") active.set(command.member, command.allowance);
      const held = state.members.map(({ spent }, index) => (active.get(index) ?? spent).cost_usd);
      expect(held.reduce((sum, amount) => sum + amount)).toBeLessThanOrEqual(ceiling + 1e-9);
      expect(Math.max(...held)).toBeLessThanOrEqual(each ?? ceiling);
      expect(active.size).toBeLessThanOrEqual(jobs);
    }
    if (each === null && needs.reduce((sum, need) => sum + need) < ceiling)
      expect(state.members.map(({ ending }) => ending.status)).toEqual(needs.map(() => "DONE"));
  });
  fc.assert(holds, { seed: 11, numRuns: 200 });
});

test("once a worker has not said what it spent, no other is launched", () => {
  const state = fleetOf(2, 1, 10);
  state.due.shift();
  recordResult(state, 0, { ...after(fresh(), usd(10), 0), isSilent: usd(true, false) });
  expect(nextInFleet(state, new Map())).toMatchObject({ do: "close", ending: { cause: "unmetered" } });
});

test("a run that cannot be heard from is taken to have spent its whole share", () => {
  const state = fleetOf(2, 1, 10);
  state.due.shift();
  recordResult(state, 0, assumeFullySpent(fresh(), usd(7)));
  expect(nextInFleet(state, new Map())).toMatchObject({ do: "launch", allowance: usd(3) });
});

test("a resume takes up what was stopped, starved or turned away, and leaves what reached a bound of its own", () => {
  const ended = (status, cause, spent = 0, cap = 5) => ({
    ...fresh(),
    ending: { status, cause },
    spent: usd(spent, 0),
    allowance: usd(cap),
  });
  const members = [
    ...[ended("HALT", "cost", 2, 2), ended("HALT", "cost", 5), ended("HALT", "laps"), ended("DONE", "passed")],
    ...[ended("PAUSE", "approval"), ended("KILLED", "stopped"), ended("HALT", "cost"), fresh()],
    ...[ended("PAUSE", "limited"), ended("PAUSE", "blocked")],
  ];
  expect(beginFleet({ jobs: 1, ceiling: usd(20), each: usd(5) }, members).due).toEqual([5, 6, 7, 8, 0]);
});
