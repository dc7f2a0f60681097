// loop.yaml and bounds.yaml. Every key of the Python package's format is read, with the same meaning.

import * as z from "zod";
import { Bounds } from "../../model/bounds.ts";
import { DeclaredSettings } from "../../model/loop-settings.ts";
import { Allowlist, Posture } from "../../sandbox/egress/policy.ts";
import { CommandLine } from "../../system/command-line.ts";
import { ContractBlock } from "./contract-block.ts";
import { anyCase, innerPath, listOf, words } from "./fields.ts";

export const VariableName = z.string().regex(/^[A-Za-z_]\w*$/, "must be the name of a variable, without a value");
const portName = z.string().regex(/^[a-z][a-z0-9_-]{0,62}$/, "must be lower-case letters, digits, - and _");
const port = { path: innerPath, media_type: z.string().optional(), description: z.string().optional() };

export const LoopFile = z.strictObject({
  name: words,
  description: words,
  pattern: anyCase([
    "augmented-llm",
    "prompt-chaining",
    "routing",
    "parallelization",
    "orchestrator-workers",
    "evaluator-optimizer",
    "agents",
  ]).optional(),
  role: listOf(words).default([]),
  rung: anyCase(["L1", "L2", "L3"]).default("L1"),
  spec: innerPath.default("PROMPT.md"),
  bounds: innerPath.default("bounds.yaml"),
  memory: innerPath.default("STATE.md"),
  /** What the loop works on: its own seed/, or the git repository that it is run in. */
  base: z.enum(["seed", "repository"]).default("seed"),
  forbid: listOf(words).default([]),
  allow: listOf(words).default([]),
  scope: listOf(words).default([]),
  held_out: listOf(words).default([]),
  unlent: listOf(words).default([]),
  /** Refuse to start if the gate already passes, since it could not then tell whether the task was done. */
  must_fail_first: z.boolean().default(false),
  setup: CommandLine.optional(),
  gate_network: z.boolean().default(false),
  egress: Posture.optional(),
  allow_hosts: Allowlist.optional(),
  // Only what the project has installed, so that reading a package from elsewhere never runs code that came with it.
  plugins: listOf(z.string().regex(/^(@\w[\w.-]*\/)?\w[\w.-]*$/, "must be the name of an npm package")).default([]),
  runner: z.looseObject({ default: words.optional(), env_passthrough: listOf(VariableName).default([]) }).optional(),
  gate: z
    .unknown()
    .refine((gate) => gate != null, "is required: with no gate the loop has no exit rule, and nothing could end it")
    .refine((gate) => typeof gate !== "string", "must be a mapping, such as { kind: command, run: npm test }")
    .pipe(z.looseObject({ kind: words })),
  contract: ContractBlock.optional(),
  /** What `bl audit` needs to know of the rule. */
  audit: z
    .strictObject({
      may_remove: anyCase(["nothing", "faults", "anything"]).default("nothing"),
      exact_layout: z.boolean().default(false),
    })
    .prefault({}),
  inputs: z.record(portName, z.strictObject({ ...port, required: z.boolean().default(true) })).default({}),
  settings: DeclaredSettings,
  outputs: z.record(portName, z.strictObject(port)).default({}),
});
export type LoopFile = z.infer<typeof LoopFile>;

const { shape } = Bounds;
export const BoundsFile = z
  .strictObject({
    max_iterations: shape.max_iterations,
    no_progress_window: shape.no_progress_window.optional(),
    max_wallclock_s: shape.max_wallclock_s.nullish().transform((seconds) => seconds ?? undefined),
    handoff_reserve_s: shape.handoff_reserve_s.optional(),
    gate_timeout_s: shape.gate_timeout_s.optional(),
    turn_timeout_s: shape.turn_timeout_s,
    max_tokens: shape.max_tokens.optional(),
    max_cost_usd: shape.max_cost_usd.optional(),
    max_memory_bytes: shape.max_memory_bytes,
    max_scratch_bytes: shape.max_scratch_bytes,
    require_approval: z.boolean().nullish(),
    quarantine_inputs: z.boolean().default(true),
    /** The default schema of a jsonschema gate. */
    schema: innerPath.nullish(),
    // Accepted and without effect: isolation and tracing are for the user who runs a loop to decide.
    sandbox: z.boolean().optional(),
    trace: z.boolean().optional(),
  })
  .refine(({ handoff_reserve_s = 0, max_wallclock_s = 3600 }) => handoff_reserve_s < max_wallclock_s / 2, {
    path: ["handoff_reserve_s"],
    message: "must be under half of max_wallclock_s",
  });
export type BoundsFile = z.infer<typeof BoundsFile>;

/** Keys that the Python package accepts whatever the kind, so its manifests may carry ones that a kind has no use for. */
export const SHARED_GATE_KEYS = ["run", "mode", "gates", "schema", "config", "severity", "checkpoint"];
export const SHARED_RUNNER_KEYS = ["cassette", "agent_cmd", "module_path", "function_name", "image", "approve_policy"];
