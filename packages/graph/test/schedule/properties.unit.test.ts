import { attemptsIn, spentIn } from "@bounded-loops/core/internal/model";
import fc from "fast-check";
import { expect, test } from "vitest";
import { worstCaseOf } from "../../src/compile/worst-case.ts";
import { graphStarted, simulate } from "./simulation.ts";

const weighted = (weights) =>
  fc.oneof(...Object.entries(weights).map(([value, weight]) => ({ weight, arbitrary: fc.constant(value) })));
const some = (arbitrary) => fc.array(arbitrary, { minLength: 1, maxLength: 24, size: "max" });

const node = fc.record({
  kind: weighted({ loop: 5, join: 2, approval: 2, publish: 3 }),
  mode: fc.constantFrom("all_successful", "all_selected", "any_successful"),
  edges: fc.array(
    fc.record({
      from: fc.nat(),
      when: weighted({ "": 6, ":succeeded": 4, ":failed": 1, ":skipped": 1, ":terminal": 2 }),
    }),
    { maxLength: 3 },
  ),
  attempts: fc.integer({ min: 1, max: 3 }),
  repairs: fc.option(fc.nat(), { freq: 2 }),
  bounds: fc.record({
    max_iterations: fc.integer({ min: 1, max: 3 }),
    max_tokens: fc.option(fc.integer({ min: 1, max: 900 }), { freq: 2 }),
  }),
});
const scenario = fc.record({
  nodes: fc.array(node, { minLength: 2, maxLength: 9, size: "max" }),
  options: fc.record({
    jobs: fc.integer({ min: 1, max: 4 }),
    repair_budget: fc.nat(2),
    max_tokens: fc.option(fc.integer({ min: 1, max: 4000 }), { freq: 2 }),
    fail_mode: weighted({ continue_declared: 5, fail_closed: 1 }),
  }),
  turns: some(fc.record({ passes: fc.boolean(), tokens: fc.nat(300) })),
  effects: some(weighted({ fired: 8, failed: 1, unknown: 1, unsent: 1 })),
  decisions: some(weighted({ approved: 8, rejected: 1, "": 1 })),
  order: some(fc.nat(3)),
  deaths: fc.uniqueArray(fc.nat(120), { maxLength: 8 }),
});

const inTurn = (list) => {
  let next = 0;
  return () => list[next++ % list.length];
};

async function play({ nodes, options, turns, effects, decisions, order, deaths }) {
  const ancestors = {};
  const declared = nodes.map(({ kind, mode, edges, attempts, repairs, bounds }, index) => {
    const id = `n${index}`;
    const needs = index === 0 ? [] : edges.map(({ from, when }) => `n${from % index}${when}`);
    const parents = needs.map((need) => need.split(":")[0]);
    const before = [...new Set(parents.flatMap((parent) => [parent, ...ancestors[parent]]))];
    ancestors[id] = before;
    const repair = repairs === null ? null : (before[repairs % before.length] ?? null);
    const own = { loop: { max_attempts: attempts, bounds }, join: { mode } }[kind];
    return [id, { kind, needs, repair, ...own }];
  });
  let steps = 0;
  const first = graphStarted(Object.fromEntries(declared), options);
  const world = { turn: inTurn(turns), effect: inTurn(effects), decide: inTurn(decisions), pick: inTurn(order) };
  const intents = [];
  const onEvent = ({ type, node: id }, state) =>
    type === "effect.intended" &&
    intents.push(structuredClone(ancestors[id].map((each) => ({ ...state.nodes.get(each), attempts: [] }))));
  return { first, intents, ...(await simulate(first, { ...world, onEvent, dies: () => deaths.includes(steps++) })) };
}

test("on random graphs that crash at random, no bound is passed and no effect is unearned or repeated", async () => {
  const seen = { DONE: 0, HALT: 0, PAUSE: 0, ERROR: 0, repairs: 0, gated: 0, ceilings: 0, lost: 0 };
  const property = fc.asyncProperty(scenario, async (given) => {
    const { first, state, events, fired, intents, mostAtOnce } = await play(given);
    const { plan, terms } = first;
    const nodes = plan.nodes.map((each) => ({ node: each, bounds: terms.nodes[each.id]?.bounds }));
    const worst = worstCaseOf(nodes, plan.repair_budget, terms);
    const inLoops = events.flatMap(({ event }) => event ?? []);
    const count = (list, type) => list.filter((event) => event.type === type).length;

    expect(attemptsIn(state).length).toBeLessThanOrEqual(worst.total_attempt_slots);
    expect(count(inLoops, "lap.started")).toBeLessThanOrEqual(worst.laps);
    expect(count(events, "repair.started")).toBeLessThanOrEqual(plan.repair_budget);
    expect(mostAtOnce).toBeLessThanOrEqual(terms.jobs);
    const tokens = inLoops.reduce((sum, { spend }) => sum + (spend?.tokens ?? 0), 0);
    expect(tokens).toBeLessThanOrEqual(worst.tokens ?? Number.POSITIVE_INFINITY);
    expect(spentIn(attemptsIn(state), "tokens").amount).toBe(tokens);

    expect(fired).toEqual([...new Set(fired)]);
    for (const { node: ancestor, status, decision } of intents.flat()) {
      expect(["SUCCEEDED", "SKIPPED"]).toContain(status);
      if (ancestor.kind === "approval" && status === "SUCCEEDED") expect(decision.decision).toBe("approved");
    }
    // An approval that was skipped is a missing one too, unless the manifest gives a way round it.
    if (plan.nodes.every(({ needs, mode }) => needs.every(({ when }) => !when) && (!mode || mode === "all_successful")))
      for (const { status } of intents.flat()) expect(status).toBe("SUCCEEDED");

    if (state.ending.status === "DONE")
      for (const { status, outcome, children } of state.nodes.values()) {
        expect(outcome.cause).not.toBe("blocked");
        if (status === "FAILED")
          expect(children.map((id) => state.nodes.get(id).node.mode)).toContain("any_successful");
      }

    seen[state.ending.status] += 1;
    seen.repairs += count(events, "repair.started");
    seen.gated += intents.filter((before) => before.some(({ node: { kind } }) => kind === "approval")).length;
    seen.ceilings += Number(state.ending.cause === "tokens");
    seen.lost += events.filter(({ detail }) => detail?.includes("engine ended")).length;
  });
  await fc.assert(property, { seed: 7, numRuns: 600 });
  for (const [what, times] of Object.entries(seen)) expect(times, what).toBeGreaterThan(3);
});
