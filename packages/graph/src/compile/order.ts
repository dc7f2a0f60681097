import { type GraphNode, parentsOf } from "@bounded-loops/core/internal/model";
import { refuse } from "../manifest/problem.ts";
import type { DeclaredEdge } from "./wiring.ts";

/** The nodes, each after all that it needs, and otherwise as they were written. `links` holds the edges into each. */
export function topologicalOrder<Node>(
  nodes: ReadonlyMap<string, Node>,
  links: ReadonlyMap<string, DeclaredEdge[]>,
): Node[] {
  const awaited = new Map(Array.from(links, ([id, incoming]) => [id, incoming.length]));
  const children = new Map(Array.from(links.keys(), (id): [string, string[]] => [id, []]));
  for (const { from, to } of [...links.values()].flat()) children.get(from)?.push(to);

  const order = new Set([...awaited.keys()].filter((id) => awaited.get(id) === 0));
  for (const id of order) {
    for (const child of children.get(id) ?? []) {
      awaited.set(child, (awaited.get(child) ?? 0) - 1);
      if (awaited.get(child) === 0) order.add(child);
    }
  }

  // Each remaining node waits for another remaining node, so following the edges leads to a cycle.
  const ancestry = new Set<string>();
  for (let id = [...nodes.keys()].find((each) => !order.has(each)); id !== undefined; ) {
    const link = links.get(id)?.find(({ from }) => !order.has(from));
    ancestry.add(id);
    if (link && ancestry.has(link.from)) {
      const cycle = [...ancestry].slice([...ancestry].indexOf(link.from)).concat(link.from);
      const fix = "Remove one of those edges. To go back after a failure, use on_failure with a repair target.";
      refuse("cycle", link.place, `closes a cycle: ${cycle.join(" needs ")}`, fix);
    }
    id = link?.from;
  }
  return [...order].flatMap((id) => nodes.get(id) ?? []);
}

/** The ids, grouped by how many nodes must run before each. Those of one level can run side by side. */
export function levelsOf(nodes: Pick<GraphNode, "id" | "needs">[]): string[][] {
  const depths = new Map<string, number>();
  const levels: string[][] = [];
  for (const node of nodes) {
    const depth = parentsOf(node).reduce((most, parent) => Math.max(most, (depths.get(parent) ?? 0) + 1), 0);
    depths.set(node.id, depth);
    levels[depth] ??= [];
    levels[depth].push(node.id);
  }
  return levels;
}
