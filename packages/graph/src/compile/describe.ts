// A compiled graph as `bl graph plan` and `bl graph lint` print it.
import { type GraphNode, parentsOf, resolveBounds, usualBounds } from "@bounded-loops/core/internal/model";
import type { Engine } from "@bounded-loops/core/internal/prepare";
import { policyDigest } from "@bounded-loops/core/internal/runs";
import { digestOfJson } from "@bounded-loops/core/internal/system";
import type { Manifest } from "../manifest/read.ts";
import { API_VERSION } from "../manifest/schema.ts";
import type { CompiledGraph } from "./compile.ts";
import { levelsOf } from "./order.ts";
import { type Outlined, outlineGraph } from "./outline.ts";
import { type Lookup, packagesFor } from "./packages.ts";
import { type Ceilings, worstCaseOf } from "./worst-case.ts";

/** `isLifted` says that the person has lifted the default cap of each node. */
export function describePlan({ manifest, nodes }: CompiledGraph, ceilings: Ceilings, isLifted = false) {
  const resolve = isLifted || ceilings.max_cost_usd !== null ? resolveBounds : usualBounds;
  const bounded = nodes.map(({ node, job }) => {
    const bounds = job && resolve(job.bounds);
    return { node, bounds, hasDefaultCap: job && bounds?.max_cost_usd !== resolveBounds(job.bounds).max_cost_usd };
  });
  const planned = nodes.map(({ node, job, notes }, index) => {
    const { id, kind, max_attempts, isolation, effects, fires, repair } = node;
    const max_iterations = bounded[index]?.bounds?.max_iterations ?? 0;
    const package_digest = (kind === "loop" && job?.package?.digest) || null;
    return {
      node_id: id,
      kind,
      needs: parentsOf(node),
      max_attempts,
      max_iterations,
      max_spawns: node.for_each?.max_spawns,
      isolation,
      effects,
      fires,
      repair,
      package_digest,
      notes,
    };
  });
  return {
    name: manifest.name,
    plan_id: digestOfJson([manifest.digest, planned]),
    source_graph_digest: manifest.digest,
    policy_digest: policyDigest(manifest.policies),
    schema_version: API_VERSION,
    levels: levelsOf(nodes.map(({ node }) => node)),
    nodes: planned,
    bindings: nodes.flatMap(({ node: { id, connection } }) => (connection ? { node_id: id, ...connection } : [])),
    execution_bound: worstCaseOf(bounded, manifest.policies.repair_budget, ceilings),
  };
}

const SHAPES: Partial<Record<GraphNode["kind"], [string, string]>> = {
  router: ["{", "}"],
  join: ["([", "])"],
  approval: ["{{", "}}"],
  review: ["{{", "}}"],
  publish: ["[/", "/]"],
  subgraph: ["[[", "]]"],
};

/** Nodes are numbered, because an id such as `end` is a word of Mermaid's own. */
export function mermaidOf(nodes: GraphNode[]): string {
  const names = new Map(nodes.map(({ id }, index) => [id, `n${index}`]));
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const quoted = (text: string) => `"${text.replace(/[^\w ./,:-]/gu, (character) => `#${character.codePointAt(0)};`)}"`;
  const boxes = nodes.map(({ id, kind, for_each }) => {
    const [open, close] = SHAPES[kind] ?? ["[", "]"];
    return `${names.get(id)}${open}${quoted(`${id}: ${kind}${for_each ? `, for each of at most ${for_each.max_spawns}` : ""}`)}${close}`;
  });
  const arrows = nodes.flatMap(({ id, needs, repair }) => [
    ...needs.map(({ from, when }) => {
      const parent = byId.get(from);
      const routes = parent?.kind === "router" ? Object.entries({ ...parent.routes, otherwise: parent.otherwise }) : [];
      const label = [
        ...routes.flatMap(([value, ids]) => (ids?.includes(id) ? value : [])),
        ...(when ? [when] : []),
      ].join(", ");
      return `${names.get(from)} -->${label && `|${quoted(label)}|`} ${names.get(id)}`;
    }),
    ...(repair ? [`${names.get(id)} -.->|repair| ${names.get(repair)}`] : []),
  ]);
  return ["flowchart LR", ...boxes, ...new Set(arrows)].join("\n  ");
}

/** Checks all that does not depend on the machine. It throws a refusal for a manifest that could run nowhere. */
export function lintGraph(engine: Pick<Engine, "project" | "cwd" | "env">, manifest: Manifest, lookup: Lookup) {
  /** Packages that are not on this machine, so that their ports could not be checked. */
  const warnings: string[] = [];
  const { nodes } = outlineGraph(
    manifest,
    packagesFor(engine, lookup, (message) => warnings.push(message)),
  );
  return {
    valid: true,
    digest: manifest.digest,
    node_ids: nodes.map(({ id }) => id),
    slot_ids: manifest.connection_slots.map(({ id }) => id),
    edge_count: edgeCountOf(manifest, nodes),
    schema_version: API_VERSION,
    warnings,
  };
}

/** As the author would count them: each entry of `edges`, and a `needs` once, however many ports it carries. */
function edgeCountOf({ edges }: Manifest, nodes: Outlined[]): number {
  const repeats = edges.length - new Set(edges.map(({ from_node, to_node }) => `${from_node} ${to_node}`)).size;
  return nodes.reduce((sum, node) => sum + parentsOf(node).length, repeats);
}
