// From a manifest to the shape of its graph: each node's kind, ports and edges, in an order that can run.
import type { Edge, GraphNode } from "@bounded-loops/core/internal/model";
import type { LoopPackage } from "@bounded-loops/core/internal/prepare";
import { suggest } from "@bounded-loops/core/internal/system";
import { COMMON_KEYS, type Declared, KEYS_OF } from "../manifest/node.ts";
import { type Place, refuse, within } from "../manifest/problem.ts";
import type { Manifest } from "../manifest/read.ts";
import { checkForEach } from "./for-each.ts";
import { inOrder } from "./order.ts";
import type { Packages } from "./packages.ts";
import { checkRules } from "./rules.ts";
import { flatten } from "./subgraph.ts";
import { type Link, linksOf, wire } from "./wiring.ts";

const DEEPEST = 8;

export interface Outlined {
  id: string;
  kind: GraphNode["kind"];
  declared: Declared;
  place: Place;
  /** The manifest that declares it, and what stands before the ids of that manifest's nodes. */
  manifest: Manifest;
  prefix: string;
  needs: Edge[];
  /** Each port with its type, where one is declared. */
  inputs: Record<string, string | null>;
  outputs: Record<string, string | null>;
  /** Of a join: the joins whose outputs are its own too, though `outputs` does not list them. */
  forwarded: Outlined[];
  /** Both are undefined for one that was not found, if that was to be let pass. */
  package?: LoopPackage;
  inner?: Outline;
}

export interface Outline {
  manifest: Manifest;
  /** Every node comes after those that it needs, and the nodes of subgraphs are among them. */
  nodes: Outlined[];
}

/** `trail` holds the digests of the graphs that this one is inside. */
export function outlineOf(manifest: Manifest, packages: Packages, trail: string[] = []): Outline {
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
  const links = new Map<string, Link[]>([...nodes.keys()].map((id) => [id, []]));
  for (const link of linksOf(manifest, nodes)) {
    const stranger = [link.from, link.to].find((id) => !nodes.has(id));
    if (stranger)
      refuse("unknown_node", link.place, `names no node: ${stranger}`, suggest(stranger, [...nodes.keys()]));
    links.get(link.to)?.push(link);
  }

  const ordered = inOrder(nodes, links);
  for (const node of ordered) {
    if (node.kind === "loop") node.package = packages.loopOf(node);
    const inner = node.kind === "subgraph" ? packages.graphOf(node) : undefined;
    if (inner && (trail.length >= DEEPEST || [...trail, manifest.digest].includes(inner.digest)))
      refuse("cycle", node.place, `holds itself, or graphs more than ${DEEPEST} deep`, "Flatten them.");
    node.inner = inner && outlineOf(inner, packages, [...trail, manifest.digest]);
    wire(node, links.get(node.id) ?? [], nodes);
    checkForEach(node);
  }
  checkRules(manifest, nodes);
  return { manifest, nodes: flatten(manifest, ordered) };
}

/** A node need not say its kind if one of these keys shows it. */
const TELLING = {
  until: "loop",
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

function kindOf(declared: Declared, place: Place): GraphNode["kind"] {
  const kind = declared.kind ?? Object.entries(TELLING).find(([key]) => key in declared)?.[1];
  if (!kind) {
    const fix = `Give it until, loop or run, or a kind: ${Object.keys(KEYS_OF).join(", ")}.`;
    refuse("invalid_value", place, "does not say what it does", fix);
  }
  const taken: readonly string[] = [...COMMON_KEYS, ...KEYS_OF[kind]];
  const stray = Object.keys(declared).find((key) => !taken.includes(key));
  if (stray)
    refuse("unknown_key", within(place, stray), `is not a key of the kind ${kind}`, suggest(stray, KEYS_OF[kind]));
  return kind;
}
