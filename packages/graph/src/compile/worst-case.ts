import {
  askedBounds,
  type Bounds,
  flagOf,
  type GraphNode,
  type GraphSettings,
  inside,
  MEASURES,
  showDuration,
} from "@bounded-loops/core/internal/model";
import type { Declared } from "../manifest/node.ts";
import { refuse } from "../manifest/problem.ts";
import type { Compiled } from "./compile.ts";

/** No cap can be zero, so the smallest amount that can be counted stands for it. */
export const costCapOf = ({ max_cost_usd, max_cost_microunits: micro }: Partial<Declared["budget"]>) =>
  max_cost_usd ?? (typeof micro === "number" ? Math.max(1, micro) / 1e6 : undefined);

/** The most that a graph can use. Null is no limit. */
export interface WorstCase {
  /** `total_attempt_slots` is `(1 + repair_rounds) × attempts_per_round`. */
  attempts_per_round: number;
  repair_rounds: number;
  total_attempt_slots: number;
  laps: number;
  /** If the nodes ran one after another. The gates that run again on merged trees come on top. */
  seconds: number;
  tokens: number | null;
  cost_usd: number | null;
}

export type Ceilings = Pick<GraphSettings, "max_tokens" | "max_cost_usd" | "max_wallclock_s">;

/** A node with what its settings allow it. */
export const withBounds = (node: GraphNode, { nodes }: GraphSettings) => ({
  node,
  bounds: nodes[node.id]?.bounds,
  hasDefaultCap: Boolean(nodes[node.id]?.default_cap),
});

export function worstCaseOf(
  /** `spawned` counts those of a node's items that are in the list themselves. */
  nodes: { node: GraphNode; bounds: Bounds | undefined; hasDefaultCap?: boolean; spawned?: number }[],
  repairBudget: number,
  ceilings: Ceilings,
): WorstCase {
  const total = (of: (each: (typeof nodes)[number]) => number) =>
    nodes.reduce((sum, each) => {
      const copies = (each.node.for_each?.max_spawns ?? 1) - (each.spawned ?? 0);
      return copies > 0 ? sum + copies * of(each) : sum;
    }, 0);
  const rounds = 1 + repairBudget;
  // Listing and gathering a node's items is one attempt more.
  const attempts = total(({ node }) => node.max_attempts) + nodes.filter(({ node }) => node.for_each).length;
  const capped = (cap: "max_tokens" | "max_cost_usd") => {
    const sum = total(({ node, bounds, hasDefaultCap }) => {
      const times = hasDefaultCap && cap === "max_cost_usd" ? 1 : rounds;
      return node.spends ? times * (bounds?.[cap] ?? Number.POSITIVE_INFINITY) : 0;
    });
    const most = Math.min(sum, ceilings[cap] ?? sum);
    return Number.isFinite(most) ? most : null;
  };
  const waits = (node: GraphNode) =>
    (node.kind === "publish" && node.https) || (node.kind === "research_source" && node.url);
  const seconds =
    rounds *
    total(
      ({ node, bounds }) => node.max_attempts * (bounds?.max_wallclock_s ?? (waits(node) ? node.max_wallclock_s : 0)),
    );
  return {
    attempts_per_round: attempts,
    repair_rounds: repairBudget,
    total_attempt_slots: rounds * attempts,
    laps: rounds * total(({ node, bounds }) => node.max_attempts * (bounds?.max_iterations ?? 0)),
    seconds: Math.min(seconds, ceilings.max_wallclock_s ?? seconds),
    tokens: capped("max_tokens"),
    cost_usd: capped("max_cost_usd"),
  };
}

// A subgraph's nodes run under the one ceiling, so a budget of its own holds only if theirs add up to no more.

const TIME = {
  measure: "seconds",
  cap: "max_wallclock_s",
  name: "time",
  grain: 0,
  show: (seconds: number) => showDuration(seconds * 1000),
} as const;

/** Refuses a cap that its nodes could pass. */
export function checkSubgraphBudget(subgraph: Compiled, all: Compiled[], settings: GraphSettings): void {
  const { node, declared, inner, place } = subgraph;
  if (!inner) return;
  const nodes = inside(node.id, all).map(({ node }) => {
    // A default cap lets through what a worker does not report, and so cannot keep a budget.
    const own = settings.nodes[node.id];
    return { node, bounds: own && askedBounds(own) };
  });
  const worst = worstCaseOf(nodes, 0, settings);
  const own = { ...declared.budget, max_cost_usd: costCapOf(declared.budget ?? {}) };
  const least = (cap: keyof typeof inner.budget) =>
    Math.min(...[own[cap], inner.budget[cap]].map((each) => each ?? Number.POSITIVE_INFINITY));

  for (const { measure, cap, name, grain, show } of [...MEASURES, TIME]) {
    const most = worst[measure];
    if ((most ?? Number.POSITIVE_INFINITY) <= least(cap) + grain / 2) continue;
    refuse(
      "node",
      place,
      `has a ${name} budget of ${show(least(cap))}, which its nodes could pass${most === null ? "" : `: theirs come to ${show(most)}`}`,
      `Raise it, give them caps that add up to no more, or give the whole run ${flagOf(cap)} ${least(cap)}.`,
    );
  }
}
