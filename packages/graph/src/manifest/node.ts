// One node of graph.yaml: the keys that every kind takes, and those of each kind.

import { CommandLine } from "@bounded-loops/core";
import {
  Bounds,
  Digest,
  Direction,
  Effect,
  type GraphNode,
  JoinMode,
  RaceSize,
  SettingValues,
  Tier,
  When,
} from "@bounded-loops/core/internal/model";
import { VariableName } from "@bounded-loops/core/internal/prepare";
import { Allowlist } from "@bounded-loops/core/internal/sandbox";
import * as z from "zod";
import { anyCase, Id, listOf, words } from "./fields.ts";

export const MAX_SPAWNS = 1000;

/** A kind with its options, or what stands for one when it is written as text. */
const specOr = (plain: (text: string) => object) =>
  z.preprocess((value) => (typeof value === "string" ? plain(value) : value), z.looseObject({ kind: words }));

const Gate = specOr((run) => ({ kind: "command", run })).superRefine(({ kind, run }, context) => {
  const [issue] = (kind === "command" && CommandLine.safeParse(run ?? "").error?.issues) || [];
  if (issue) context.addIssue({ code: "custom", message: issue.message });
});
const Ports = z.preprocess(
  (value) =>
    typeof value === "string" || Array.isArray(value)
      ? Object.fromEntries([value].flat().map((port) => [port, null]))
      : (value ?? {}),
  z.record(Id, z.string().nullable()),
);
const Need = z.preprocess(
  (value) => (typeof value === "string" ? { node: value } : value),
  z.strictObject({ node: Id, when: anyCase(When).optional() }),
);

export const spend = {
  max_tokens: Bounds.shape.max_tokens.optional(),
  max_cost_usd: Bounds.shape.max_cost_usd.optional(),
};

const Https = z.strictObject({
  url: z.url({ error: "must be a whole address, such as https://example.com/releases" }),
  method: z
    .string()
    .toUpperCase()
    .pipe(z.enum(["POST", "PUT", "PATCH", "DELETE"]))
    .default("POST"),
  headers: z
    .record(z.string().regex(/^[\w-]+$/), z.string().regex(/^[ -~]*$/, "must be one line of ASCII"))
    .default({}),
  body: z.string().optional().describe("The input to send"),
  key_env: VariableName.optional().describe("The variable that holds the key"),
  key_header: z
    .string()
    .regex(/^[\w-]+$/)
    .default("Authorization"),
  key_prefix: z.string().default("Bearer "),
});

const ForEach = z.preprocess(
  (value) => (typeof value === "string" ? { from: value } : Array.isArray(value) ? { items: value } : value),
  z.strictObject({
    items: z
      .array(z.unknown().refine((item) => item !== null, "is empty"))
      .min(1)
      .optional()
      .describe("The items themselves"),
    files: listOf(words).optional().describe("Files, or one folder of them, from this file"),
    from: words.optional().describe("The NODE or NODE.PORT that makes a folder, a JSON list or lines"),
    as: Id.default("item").describe("The input at which each worker finds its item"),
    max_spawns: z.int().min(1).max(MAX_SPAWNS).optional().describe("More items than this are a failure"),
    max_summary_bytes: z.int().min(0).max(1500).default(300),
  }),
);

const common = {
  id: Id,
  kind: anyCase(
    z.enum([
      ...["loop", "tool", "verifier", "router", "join", "approval", "review", "publish"],
      ...["research_source", "research_claim", "audit", "subgraph"],
    ] as const),
  ).optional(),
  description: z.string().optional(),
  needs: listOf(Need).default([]).describe("The nodes that come before this one"),
  from: z.record(Id, words).default({}).describe("For each input, the NODE or NODE.PORT that fills it"),
  inputs: Ports.default({}),
  outputs: Ports.default({}),
  budget: z
    .strictObject({
      max_attempts: z.int().min(1).max(100).default(1),
      max_iterations: Bounds.shape.max_iterations.optional(),
      max_wallclock_s: z.number().min(1).max(86_400).optional(),
      max_cost_microunits: z.int().min(0).nullish(),
      ...spend,
    })
    .prefault({}),
  effects: listOf(anyCase(Effect)).optional(),
  isolation: anyCase(Tier).optional(),
  queue: Id.optional(),
  connection_slot: Id.nullish(),
  on_failure: z
    .union(
      [
        z.enum(["fail_graph", "continue", "await_human"]),
        z.strictObject({ mode: z.literal("repair").optional(), target: Id }),
      ],
      {
        error: "must be fail_graph, or { mode: repair, target: NODE }",
      },
    )
    .nullish(),
};

const kindKeys = {
  loop: words.describe("A loop package: its name, or its path from this file"),
  loop_package: Digest.describe("The digest that the loop package must have"),
  files: z.record(Id, words).describe("For an input of the loop package, your own file"),
  set: SettingValues.describe("Values for the settings of the loop package"),
  until: listOf(Gate).describe("The gates of a loop on the repository"),
  task: words,
  do: words.describe("Any task on the repository, as for bl do. A person reviews it"),
  improve: words.describe("A command whose number is to be lowered or raised, as for bl improve"),
  better: anyCase(Direction).describe("Which way that number is better"),
  metric: words.describe("The name beside the number, or time for how long the command takes"),
  goal: z.union([z.number(), words]).describe("The number at which to stop, such as 90 or 200ms"),
  check: listOf(Gate).describe("The checks of do or improve; by default the project's own"),
  refactor: z.boolean().describe("Whether the task needs no new test"),
  tests_only: z.boolean().describe("Whether the worker is only to write failing tests for the task"),
  implements: Id.describe("The tests_only node whose tests this task has to pass"),
  scope: listOf(words),
  forbid: listOf(words),
  allow: listOf(words),
  held_out: listOf(words),
  setup: words,
  must_fail_first: z.boolean(),
  recheck: z.boolean().describe("Whether its gate must pass on the trees of later nodes too"),
  runner: specOr((kind) => ({ kind })),
  agent_cmd: words,
  model: words,
  fallback: listOf(words).describe("Each RUNNER or RUNNER:MODEL that takes over after a stall or during a usage limit"),
  race: RaceSize.describe("How many workers work at once, within the node's bounds"),
  prompt: words.describe("What to ask a model. The node's inputs follow it"),
  hosts: Allowlist.describe("The hosts that it may reach"),
  env: listOf(VariableName).describe("Variables that only this node gets, if you agree with --env"),
  run: CommandLine.describe("The command, which runs without a shell"),
  gate: listOf(Gate),
  for_each: ForEach.describe("Runs the node once for each item, side by side"),
  verify: listOf(Gate).describe("The gates of a verifier, which see only its one input"),
  uses: listOf(words).describe("Files that a verifier needs beside those that its commands name"),
  tool_ref: words,
  routes: z.record(z.string(), listOf(Id)).describe("For each value, the nodes that it leads to"),
  default_route: words.nullable(),
  by: words.describe("Where the value is in a JSON input, such as review.severity"),
  mode: anyCase(JoinMode),
  required_role: words,
  publication_policy: words,
  https: Https,
  source_policy: words,
  file: words.describe("The source, by its path from this file"),
  url: z.url().describe("Where to fetch the source"),
  digest: Digest.describe("The digest that the source must have"),
  audit_profile: words,
  graph: words.describe("Another manifest, by its path from this file"),
  graph_package: Digest,
};
export type KindKey = keyof typeof kindKeys;
export const COMMON_KEYS = Object.keys(common);

const MODEL_CALL_KEYS = ["runner", "agent_cmd", "model", "prompt", "hosts", "env"] as const;
export const REPOSITORY_KEYS = ["task", "scope", "forbid", "allow", "held_out", "setup", "must_fail_first"] as const;

export const TASK_KEYS = ["check", "refactor", "tests_only", "implements"] as const;

export const MEASURE_KEYS = ["better", "metric", "goal"] as const;

/** The keys that each kind takes beside the common ones. */
export const KEYS_OF: Record<GraphNode["kind"], readonly KindKey[]> = {
  loop: [
    "loop",
    "loop_package",
    "files",
    "set",
    "until",
    "do",
    ...TASK_KEYS,
    "improve",
    ...MEASURE_KEYS,
    ...REPOSITORY_KEYS,
    "recheck",
    "for_each",
    "runner",
    "agent_cmd",
    "model",
    "fallback",
    "race",
    "hosts",
    "env",
  ],
  tool: ["run", "gate", "tool_ref", "for_each", ...MODEL_CALL_KEYS],
  verifier: ["verify", "uses"],
  router: ["routes", "default_route", "by", ...MODEL_CALL_KEYS],
  join: ["mode"],
  approval: ["required_role"],
  review: [],
  publish: ["publication_policy", "run", "https", "hosts", "env"],
  research_source: ["source_policy", "file", "url", "digest", ...MODEL_CALL_KEYS],
  research_claim: MODEL_CALL_KEYS,
  audit: ["audit_profile", ...MODEL_CALL_KEYS],
  subgraph: ["graph", "graph_package"],
};

export const Node = z.strictObject(kindKeys).partial().extend(common);
export type Declared = z.output<typeof Node>;
