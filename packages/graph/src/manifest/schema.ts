// graph.yaml. Every key of bounded-loops.dev/graph/v1 is read; the short form leaves out whatever has a default.
import { Bounds, When } from "@bounded-loops/core/internal/model";
import * as z from "zod";
import { anyCase, DataClass, Id, listOf, words } from "./fields.ts";
import { Node, spend } from "./node.ts";

export const API_VERSION = "bounded-loops.dev/graph/v1";
export const MAX_NODES = 5000;

const Edge = z.strictObject({
  from_node: Id,
  from_port: Id.optional(),
  to_node: Id,
  to_port: Id.optional(),
  when: anyCase(When).nullish(),
});

const Capability = words.refine(
  (name) => !/^(anthropic|claude|openai|codex|google|gemini|xai|grok|deepseek|mistral|openrouter|ollama)$/i.test(name),
  "names a provider. Name what the model must do, such as text_generation, and leave the provider to --connections",
);

const Slot = z.strictObject({
  id: Id,
  requires: listOf(Capability).pipe(z.array(z.string()).min(1)),
  data_class_max: DataClass,
  preferred_modalities: listOf(words).default([]),
});

const top = {
  $schema: z.string().optional(),
  api_version: z.literal(API_VERSION).optional(),
  graph_id: Id.optional(),
  name: Id.optional().describe("Another name for graph_id"),
  description: z.string().optional(),
  version: z
    .string()
    .regex(/^\d+\.\d+\.\d+(-[\w.-]+)?$/, "must be three numbers, such as 1.0.0")
    .default("1.0.0"),
  edges: listOf(Edge).default([]),
  connection_slots: listOf(Slot).default([]),
  policies: z
    .strictObject({
      data_class: DataClass.default("internal"),
      fail_mode: z.enum(["fail_closed", "continue_declared"]).default("continue_declared"),
      repair_budget: z.int().min(0).max(100).default(0),
      required_audit_profile: words.nullish(),
    })
    .prefault({}),
  budget: z
    .strictObject({ ...spend, max_wallclock_s: Bounds.shape.max_wallclock_s.optional() })
    .default({})
    .describe("Ceilings for the whole run"),
  presentation: z.record(z.string(), z.unknown()).nullish(),
};

/** Nodes are a list, each with its `id`, or a mapping from the ids. */
export const ListedManifest = z.strictObject({ ...top, nodes: z.array(Node).min(1).max(MAX_NODES) });
export const MappedManifest = z.strictObject({ ...top, nodes: z.record(Id, Node.omit({ id: true })) });
export type ManifestContents = z.output<typeof ListedManifest>;
