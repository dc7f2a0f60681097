// A subgraph's nodes join the parent's plan, so they run under its ledger, ceilings and repair budget.
import type { Edge } from "@bounded-loops/core/internal/model";
import { suggest } from "@bounded-loops/core/internal/system";
import { refuse, within } from "../manifest/problem.ts";
import type { Manifest } from "../manifest/read.ts";
import { MAX_NODES } from "../manifest/schema.ts";
import type { GraphOutline, Outlined } from "./outline.ts";
import { isAtLeast, isExternal } from "./rules.ts";
import { outputsOf } from "./wiring.ts";

export function flatten({ place }: Manifest, ordered: Outlined[]): Outlined[] {
  const flat: Outlined[] = [];
  for (const node of ordered) {
    flat.push(...(node.inner ? expand(node, node.inner) : [node]));
    if (flat.length > MAX_NODES)
      refuse(
        "invalid_value",
        within(place, "nodes"),
        `come to more than ${MAX_NODES} with their subgraphs`,
        "Split the graph.",
      );
  }
  return flat;
}

/** The isolation of a subgraph's node is the least for every node inside it. */
function confinedBy({ declared: { isolation, queue } }: Outlined, { kind, declared }: Outlined): Outlined["declared"] {
  const isEffect = kind === "publish" || declared.effects?.some(isExternal);
  const own = declared.isolation ?? (isEffect ? "container_restricted" : "workspace_only");
  return isolation && !isAtLeast(own, isolation) ? { ...declared, isolation, queue } : declared;
}

/** The node's edges lead to each of the inner graph's first nodes, and the node itself waits for all of them. */
function expand(outer: Outlined, inner: GraphOutline): Outlined[] {
  const named = (id: string) => `${outer.id}/${id}`;
  const takes = ({ inputs, needs, package: loop }: Outlined) =>
    Object.keys({ ...inputs, ...loop?.loop.inputs }).filter((port) => !needs.some(({ input }) => input === port));

  const nodes = inner.nodes.map((node): Outlined => {
    const own = node.needs.map((edge) => ({ ...edge, from: named(edge.from) }));
    const entering = outer.needs.flatMap(({ from, when, output, input }): Edge[] => {
      if (input && takes(node).includes(input)) return [{ from, when, output, input }];
      return own.length === 0 ? [{ from, when }] : [];
    });
    const inputs = {
      ...Object.fromEntries(entering.flatMap(({ input }) => (input ? [[input, null]] : []))),
      ...node.inputs,
    };
    const located = { id: named(node.id), prefix: named(node.prefix), needs: [...own, ...entering], inputs };
    return { ...node, ...located, declared: confinedBy(outer, node) };
  });

  const open = inner.nodes.flatMap(takes);
  const unused = Object.keys(outer.declared.from).find((port) => !open.includes(port));
  if (unused)
    refuse(
      "port_mismatch",
      within(outer.place, "from", unused),
      "is an input of no node in that graph",
      suggest(unused, open),
    );
  const leaving = Object.keys(outer.outputs).flatMap((port): Edge[] => {
    const maker = nodes.findLast((node) => outputsOf(node).includes(port));
    return maker ? [{ from: maker.id, when: "terminal", output: port, input: port }] : [];
  });
  const awaited = nodes.map(({ id }): Edge => ({ from: id, when: "terminal" }));
  const inputs = Object.fromEntries(leaving.map(({ input }) => [input, null]));
  return [...nodes, { ...outer, needs: [...leaving, ...awaited], inputs }];
}
