// The messages between the server and a run's process.
import { Direction, RaceSize, SettingValues } from "@bounded-loops/core/internal/model";
import * as z from "zod";
import { ERROR_TYPES, ProblemDetails } from "../failure.ts";

const names = (description: string) => z.array(z.string()).optional().describe(description);

export const RunId = z.string().regex(/^[A-Za-z0-9][A-Za-z0-9_.-]{0,127}$/, "expected a run's id, not a path");

/** The settings that an agent may ask for. None of them turns the sandbox off. */
export const SETTINGS = {
  runner: z.string().optional().describe("The worker, such as claude-code or codex; bl_capabilities lists them"),
  agent_cmd: z.string().optional().describe("Any command as the worker. It gets the prompt on standard input"),
  model: z.string().optional().describe("The model that the worker is to use"),
  fallbacks: names(
    "Each RUNNER or RUNNER:MODEL. The next takes over after a stall, and stands in during a usage limit",
  ),
  race: RaceSize.optional().describe("How many workers work at once, within the same bounds. The first pass wins"),
  max_iterations: z.int().min(1).max(1000).optional().describe("The most laps (default: the loop's own, else 10)"),
  max_wallclock_s: z.number().positive().optional().describe("The most seconds (default: the loop's own, else 3600)"),
  max_tokens: z.int().min(1).optional().describe("The most tokens, cached ones included"),
  max_cost_usd: z.number().positive().optional().describe("The most money, in US dollars (default: 10)"),
  gate_timeout_s: z.number().positive().optional().describe("The most seconds for one check (default: 600)"),
  require_sandbox: z
    .boolean()
    .optional()
    .describe("Refuse to run where no sandbox works, even if the person allows that"),
  gate_network: z.boolean().optional().describe("Let the gate use the network, for tests that need a database"),
  build: z.string().optional().describe("A command to run before each check, if the tests load build output"),
  known_failures: names("Tests, by name or glob, that fail before any work and may go on failing"),
  env: names("Variables to forward. Only those that the person listed in BOUNDED_LOOPS_ENV_PASSTHROUGH_ALLOW"),
};
export type CallSettings = z.infer<z.ZodObject<typeof SETTINGS>>;

export const PACKAGE = {
  inputs: z
    .record(z.string(), z.string())
    .optional()
    .describe("From a port's name to the person's own file, in place of the sample; bl_show lists the ports"),
  set: SettingValues.optional().describe("Values for the loop's settings, which bl_show lists"),
  gate_override: z.string().optional().describe("A command in place of the loop's own gate"),
};

export const UNTIL = {
  gates: z.array(z.string()).min(1).describe('Commands that must all exit 0, such as ["npm test"]. No shell runs them'),
  task: z.string().optional().describe("What the worker is to do (default: make the gate pass)"),
  scope: names("Globs: keep only edits to these files"),
  forbid: names("Globs: protect these files too"),
  allow: names("Globs: let the worker edit these protected files"),
  held_out: names("Globs: checks that the worker never sees"),
  setup: z.string().optional().describe("A command that installs fresh dependencies, with the network"),
};

const { gates, task, ...ON_REPOSITORY } = UNTIL;

export const TASK = {
  task: z.string().optional().describe("What the worker is to do. It sees nothing of your conversation"),
  list: z.string().optional().describe("In place of task: the text of a to-do list. Each open item is a task"),
  checks: gates
    .optional()
    .describe("Commands that must go on passing (default: the project's own). No shell runs them"),
  refactor: z.boolean().optional().describe("Ask for no new test"),
  test_first: z.boolean().optional().describe("One worker writes failing tests, and another the code"),
  review_tests: z.boolean().optional().describe("As test_first, but wait for the person once the tests are written"),
  from: RunId.optional().describe("A run whose result to go on from, if it has not been applied"),
  ...ON_REPOSITORY,
};

export const IMPROVE = {
  command: z.string().describe("A command that prints the number. No shell runs it"),
  better: Direction.optional().describe("Which way is better. Only the metric time has a default"),
  metric: z.string().optional().describe("The name beside the number, or time (default: the last number)"),
  goal: z.union([z.number(), z.string()]).optional().describe('The number at which to stop, such as 90 or "200ms"'),
  checks: TASK.checks,
  task: z.string().optional().describe("What the worker is to try"),
  ...ON_REPOSITORY,
  held_out: names("Globs: inputs of the command that the worker never sees"),
};

export const MANIFEST = {
  manifest_yaml: z.string().optional().describe("The manifest's text. Its paths start from the project's folder"),
  graph: z
    .string()
    .optional()
    .describe("In place of manifest_yaml: its file or folder, or a saved or shipped graph's name"),
};

const ceiling = (what: string) => `The most ${what} for the whole run (default: the graph's own, else its nodes')`;

export const GRAPH_SETTINGS = {
  ...SETTINGS,
  max_wallclock_s: SETTINGS.max_wallclock_s.describe(ceiling("seconds")),
  max_tokens: SETTINGS.max_tokens.describe(ceiling("tokens")),
  max_cost_usd: SETTINGS.max_cost_usd.describe(ceiling("US dollars")),
  jobs: z.int().min(1).optional().describe("How many nodes may run at once (default: 4)"),
};

export const GRAPH_INPUTS = PACKAGE.inputs.describe("From NODE.PORT to the person's own file, for a loop package");

export const RELEASED = names("With resume: globs of protected files to release, whose dropped edits are then taken");

export const GRAPH_RESUME = {
  node_id: z.string().optional().describe("The one node that the worker, the bounds and the answer are for"),
  retry: names("Failed nodes that are to have their attempts again"),
  answer: z.string().optional().describe("The person's answer to a worker's question"),
  setup: UNTIL.setup,
  allow: RELEASED.describe("With node_id: globs of protected files to release, whose dropped edits are then taken"),
};

export const DecisionValue = z.enum(["approved", "rejected"]);
export type DecisionValue = z.infer<typeof DecisionValue>;

const LoopRequest = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("run"), loop: z.string(), run_id: RunId.optional(), ...PACKAGE, ...SETTINGS }),
  z.object({ kind: z.literal("until"), run_id: RunId.optional(), ...UNTIL, ...SETTINGS }),
  z.object({
    kind: z.literal("resume"),
    run_id: RunId,
    answer: z.string().optional(),
    setup: UNTIL.setup,
    allow: RELEASED,
    ...SETTINGS,
  }),
]);
export type LoopRequest = z.infer<typeof LoopRequest>;

const GraphLaunchRequest = z.discriminatedUnion("kind", [
  z.object({
    kind: z.literal("graph"),
    run_id: RunId.optional(),
    inputs: GRAPH_INPUTS,
    ...MANIFEST,
    ...GRAPH_SETTINGS,
  }),
  z.object({ kind: z.literal("graph-resume"), run_id: RunId, ...GRAPH_RESUME, ...GRAPH_SETTINGS }),
  z.object({
    kind: z.literal("graph-decide"),
    run_id: RunId,
    decided: z.object({ node: z.string(), evidence: z.string(), decision: DecisionValue, by: z.string() }),
  }),
]);

export const LaunchRequest = z.union([
  LoopRequest,
  GraphLaunchRequest,
  z.object({ kind: z.literal("do"), run_id: RunId.optional(), ...TASK, ...SETTINGS }),
  z.object({ kind: z.literal("improve"), run_id: RunId.optional(), ...IMPROVE, ...SETTINGS }),
  /** `head` is that of the ledger which the person was asked about. */
  z.object({ kind: z.literal("decide"), run_id: RunId, head: z.string(), decision: DecisionValue, by: z.string() }),
]);
export type RequestOf<Kind extends LaunchRequest["kind"]> = Extract<LaunchRequest, { kind: Kind }>;
export type LaunchRequest = z.infer<typeof LaunchRequest>;

export const PreviewMessage = z.object({
  type: z.literal("offer"),
  preview: z.looseObject({ widens: z.array(z.string()) }),
  /** A digest of everything that would run. */
  digest: z.string(),
});
export type PreviewMessage = z.infer<typeof PreviewMessage>;

export const LaunchMessage = z.discriminatedUnion("type", [
  PreviewMessage,
  z.object({ type: z.literal("started"), run_id: z.string(), dir: z.string() }),
  z.object({
    type: z.literal("failed"),
    error_type: z.enum(ERROR_TYPES),
    message: z.string(),
    problem: ProblemDetails.optional(),
  }),
]);
export type LaunchMessage = z.infer<typeof LaunchMessage>;
