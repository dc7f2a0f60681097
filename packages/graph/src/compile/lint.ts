import { parentsOf } from "@bounded-loops/core/internal/model";
import type { Engine } from "@bounded-loops/core/internal/prepare";
import type { Manifest } from "../manifest/read.ts";
import { API_VERSION } from "../manifest/schema.ts";
import { type Outlined, outlineGraph } from "./outline.ts";
import { type Lookup, packagesFor } from "./packages.ts";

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
