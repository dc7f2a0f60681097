// A graph's digest, computed as the Python package computes it, so that pins carry over.
import { sha256 } from "@bounded-loops/core/internal/system";
import * as z from "zod";
import { COMMON_KEYS } from "./node.ts";

const Mapping = z.record(z.string(), z.unknown()).catch({});
const Mappings = z.array(Mapping).catch([]);
const sorted = (list: unknown) => (Array.isArray(list) ? list.toSorted() : list);

/** Of the manifest as it is written: its layout and comments do not count, and nor does a default that is spelled out as null. */
export function graphDigest(data: unknown): string {
  const manifest = Mapping.parse(data);
  const { repair_budget, ...policies } = Mapping.parse(manifest.policies);
  const nodes = Array.isArray(manifest.nodes)
    ? Mappings.parse(manifest.nodes)
    : Object.entries(Mapping.parse(manifest.nodes)).map(([id, node]) => ({ id, ...Mapping.parse(node) }));
  const canonical = {
    ...manifest,
    presentation: manifest.presentation ?? {},
    nodes: nodes.map(canonicalNode),
    edges: Mappings.parse([manifest.edges ?? []].flat()).map((edge) => ({ when: null, ...edge })),
    connection_slots: Mappings.parse([manifest.connection_slots ?? []].flat()).map((slot) => ({
      preferred_modalities: [],
      ...slot,
      requires: sorted(slot.requires),
    })),
    policies: { required_audit_profile: null, ...policies, repair_budget: repair_budget || undefined },
  };
  return `sha256:${sha256(canonicalJson(canonical))}`;
}

function canonicalNode(node: Record<string, unknown>): object {
  const having = (isCommon: boolean) =>
    Object.fromEntries(Object.entries(node).filter(([key]) => COMMON_KEYS.includes(key) === isCommon));
  return {
    connection_slot: null,
    on_failure: null,
    ...having(true),
    effects: sorted(node.effects),
    budget: { max_tokens: null, max_cost_microunits: null, ...Mapping.parse(node.budget) },
    details: having(false),
  };
}

/** Keys in code-point order. An object cannot hold that order itself, since it puts keys like "10" first. */
function canonicalJson(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join(",")}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const members = Object.entries(value)
    .filter(([, inner]) => inner !== undefined)
    .sort(([a], [b]) => Buffer.compare(Buffer.from(a), Buffer.from(b)))
    .map(([key, inner]) => `${JSON.stringify(key)}:${canonicalJson(inner)}`);
  return `{${members.join(",")}}`;
}
