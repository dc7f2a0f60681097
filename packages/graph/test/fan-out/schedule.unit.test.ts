import { advanceGraph, attemptsIn, spentIn } from "@bounded-loops/core/internal/model";
import fc from "fast-check";
import { expect, test } from "vitest";
import { worstCaseOf } from "../../src/compile/worst-case.ts";
import { graphStarted, simulate } from "../schedule/simulation.ts";

const forEach = (max_spawns) => ({ as: "item", listed: null, max_spawns, max_summary_bytes: 0 });
const inTurn = (list) => {
  let next = 0;
  return () => list[next++ % list.length];
};
const some = (arbitrary) => fc.array(arbitrary, { minLength: 1, maxLength: 16, size: "max" });

const scenario = fc.record({
  options: fc.record({
    jobs: fc.integer({ min: 1, max: 4 }),
    repair_budget: fc.nat(2),
    max_tokens: fc.option(fc.integer({ min: 1, max: 3000 }), { freq: 2 }),
  }),
  fan: fc.record({ max_attempts: fc.integer({ min: 1, max: 2 }), repair: fc.constantFrom(null, "list") }),
  merge: fc.record({ needs: fc.constantFrom(["fan"], ["fan:terminal"]), repair: fc.constantFrom(null, "list", "fan") }),
  counts: some(fc.integer({ min: 1, max: 4 })),
  turns: some(fc.record({ passes: fc.nat(3).map(Boolean), tokens: fc.nat(300) })),
  order: some(fc.nat(3)),
  deaths: fc.uniqueArray(fc.nat(150), { maxLength: 4 }),
});

test("whatever fails, crashes or is repaired, items keep to the plan's bounds and no failed one is published", async () => {
  const seen = { published: 0, itemFailed: 0, dismissed: 0, ceilings: 0 };
  const property = fc.asyncProperty(scenario, async ({ options, fan, merge, counts, turns, order, deaths }) => {
    const bounds = { max_iterations: 2 };
    const first = graphStarted(
      {
        list: { bounds },
        fan: { ...fan, needs: ["list"], for_each: forEach(4), bounds },
        merge,
        publish: { kind: "publish", needs: ["merge"] },
      },
      options,
    );
    let steps = 0;
    const world = { turn: inTurn(turns), pick: inTurn(order), items: inTurn(counts) };
    const { state, events, fired, mostAtOnce, statuses } = await simulate(first, {
      ...world,
      dies: () => deaths.includes(steps++),
    });

    const nodes = first.plan.nodes.map((node) => ({ node, bounds: first.terms.nodes[node.id]?.bounds }));
    const worst = worstCaseOf(nodes, options.repair_budget, first.terms);
    const inLoops = events.flatMap(({ event }) => event ?? []);
    const tokens = inLoops.reduce((sum, { spend }) => sum + (spend?.tokens ?? 0), 0);
    expect(attemptsIn(state).length).toBeLessThanOrEqual(worst.total_attempt_slots);
    expect(inLoops.filter(({ type }) => type === "lap.started").length).toBeLessThanOrEqual(worst.laps);
    expect(tokens).toBeLessThanOrEqual(options.max_tokens ?? tokens);
    expect(spentIn(attemptsIn(state), "tokens").amount).toBe(tokens);
    expect(mostAtOnce).toBeLessThanOrEqual(options.jobs);

    if (fired.length > 0 || state.ending.status === "DONE") {
      const { items } = events.findLast(({ type }) => type === "node.spawned");
      expect(items.map((_, index) => statuses[`fan[${index + 1}]`])).toEqual(items.map(() => "SUCCEEDED"));
    }
    seen.published += fired.length;
    seen.itemFailed += events.filter(({ cause }) => cause === "item_failed").length;
    seen.dismissed += Number(Object.values(statuses).includes("unselected"));
    seen.ceilings += Number(state.ending.cause === "tokens");
  });
  await fc.assert(property, { seed: 10, numRuns: 200 });
  for (const [what, times] of Object.entries(seen)) expect(times, what).toBeGreaterThan(3);
});

test("no ledger can spawn past the cap, spawn twice, or end a fan-out well over a failed item", async () => {
  const first = graphStarted({ fan: { for_each: forEach(2) } });
  const { events } = await simulate(first, { items: () => 2, turn: (id) => ({ passes: id === "fan[1]" }) });
  const at = events.findIndex(({ type }) => type === "node.spawned");
  const spawned = events[at];
  const fold = (...parts) => structuredClone(parts.flat()).reduce(advanceGraph, undefined);

  const three = { ...spawned, items: [...spawned.items, spawned.items[0]] };
  expect(() => fold(events.slice(0, at), three)).toThrow("may spawn only 2");
  expect(() => fold(events.slice(0, at + 1), spawned)).toThrow("no items to spawn");
  expect(events.at(-2)).toMatchObject({ node: "fan", cause: "item_failed" });
  expect(() => fold(events.slice(0, -2), { ...events.at(-2), status: "SUCCEEDED" })).toThrow("has not earned");
});
