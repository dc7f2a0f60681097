// A subgraph's nodes run under the one ceiling, so a budget of its own holds only if theirs add up to no more.
import {
  askedBounds,
  flagOf,
  type GraphSettings,
  inside,
  MEASURES,
  showDuration,
} from "@bounded-loops/core/internal/model";
import type { Compiled } from "../compile/compile.ts";
import { costCapOf, worstCaseOf } from "../compile/worst-case.ts";
import { refuse } from "../manifest/problem.ts";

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
