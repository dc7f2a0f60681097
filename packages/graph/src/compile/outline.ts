// From a manifest to the shape of its graph: each node's kind, ports and edges, in an order that can run.
import type { Edge, GraphNode } from "@bounded-loops/core/internal/model";
import type { LoopPackage } from "@bounded-loops/core/internal/prepare";
import { suggest } from "@bounded-loops/core/internal/system";
import { COMMON_KEYS, type Declared, KEYS_OF } from "../manifest/node.ts";
import { type Location, refuse, within } from "../manifest/problem.ts";
import type { Manifest } from "../manifest/read.ts";
import { checkForEach } from "./for-each.ts";
import { topologicalOrder } from "./order.ts";
import type { Packages } from "./packages.ts";
import { checkRules } from "./rules.ts";
import { flatten } from "./subgraph.ts";
import { type DeclaredEdge, linksOf, wire } from "./wiring.ts";

const MAX_DEPTH = 8;

export interface Outlined {
  id: string;
  kind: GraphNode["kind"];
  declared: Declared;
  place: Location;
  /** The manifest that declares it, and the prefix for the ids of that manifest's nodes. */
  manifest: Manifest;
  prefix: string;
  needs: Edge[];
  /** Each port with its type, where one is declared. */
  inputs: Record<string, string | null>;
  outputs: Record<string, string | null>;
  /** Of a join: the joins whose outputs are its own too, though `outputs` does not list them. */
  forwarded: Outlined[];
  /** Both are undefined if the package was not found and that is only a warning. */
  package?: LoopPackage;
  inner?: GraphOutline;
}

export interface GraphOutline {
  manifest: Manifest;
  /** Every node comes after those that it needs, and the nodes of subgraphs are among them. */
  nodes: Outlined[];
}

/** `ancestry` holds the digests of the graphs that this one is inside. */
export function outlineGraph(manifest: Manifest, packages: Packages, ancestry: string[] = []): GraphOutline {
  const nodes = new Map<string, Outlined>();
  for (const { declared, place } of manifest.nodes) {
    if (nodes.has(declared.id)) refuse("duplicate", within(place, "id"), "is used twice", "Give each node its own id.");
    const { id, inputs, outputs } = declared;
    const kind = kindOf(declared, place);
    nodes.set(id, {
      id,
      kind,
      declared,
      place,
      manifest,
      prefix: "",
      needs: [],
      forwarded: [],
      inputs: { ...inputs },
      outputs: { ...outputs },
    });
  }
  const links = new Map<string, DeclaredEdge[]>([...nodes.keys()].map((id) => [id, []]));
  for (const link of linksOf(manifest, nodes)) {
    const unknownId = [link.from, link.to].find((id) => !nodes.has(id));
    if (unknownId)
      refuse("unknown_node", link.place, `names no node: ${unknownId}`, suggest(unknownId, [...nodes.keys()]));
    links.get(link.to)?.push(link);
  }

  const ordered = topologicalOrder(nodes, links);
  for (const node of ordered) {
    if (node.kind === "loop") node.package = packages.loopOf(node);
    const inner = node.kind === "subgraph" ? packages.graphOf(node) : undefined;
    if (inner && (ancestry.length >= MAX_DEPTH || [...ancestry, manifest.digest].includes(inner.digest)))
      refuse("cycle", node.place, `holds itself, or graphs more than ${MAX_DEPTH} deep`, "Flatten them.");
    node.inner = inner && outlineGraph(inner, packages, [...ancestry, manifest.digest]);
    wire(node, links.get(node.id) ?? [], nodes);
    checkForEach(node);
  }
  checkRules(manifest, nodes);
  return { manifest, nodes: flatten(manifest, ordered) };
}

/** A node need not say its kind if one of these keys shows it. */
const KIND_BY_KEY = {
  until: "loop",
  do: "loop",
  improve: "loop",
  loop: "loop",
  loop_package: "loop",
  verify: "verifier",
  routes: "router",
  mode: "join",
  required_role: "approval",
  https: "publish",
  graph: "subgraph",
  graph_package: "subgraph",
  run: "tool",
  file: "research_source",
  url: "research_source",
  audit_profile: "audit",
  prompt: "tool",
} as const;

function kindOf(declared: Declared, place: Location): GraphNode["kind"] {
  const kind = declared.kind ?? Object.entries(KIND_BY_KEY).find(([key]) => key in declared)?.[1];
  if (!kind) {
    const fix = `Give it until, do, improve, loop or run, or a kind: ${Object.keys(KEYS_OF).join(", ")}.`;
    refuse("invalid_value", place, "does not say what it does", fix);
  }
  const taken: readonly string[] = [...COMMON_KEYS, ...KEYS_OF[kind]];
  const stray = Object.keys(declared).find((key) => !taken.includes(key));
  if (stray)
    refuse("unknown_key", within(place, stray), `is not a key of the kind ${kind}`, suggest(stray, KEYS_OF[kind]));
  return kind;
}
