import * as z from "zod";
import { Bounds } from "./bounds.ts";
import { Contract } from "./contract.ts";
import { SettingValues } from "./loop-settings.ts";
import { Measure } from "./measure.ts";
import { NamedTest } from "./outcomes.ts";
import { Protection } from "./protection.ts";

/** A git object id, SHA-1 or SHA-256. */
export const ObjectId = z.string().regex(/^[0-9a-f]{40}([0-9a-f]{24})?$/);

/** Text as a ledger holds it: in place if it is short, otherwise in a blob named by its SHA-256. */
export const Text = z.union([z.string(), z.object({ blob: z.string().regex(/^[0-9a-f]{64}$/) })]);
export type Text = z.infer<typeof Text>;

/** A kind of gate or runner, with its options. */
export const Spec = z.looseObject({ kind: z.string() });
export type Spec = z.infer<typeof Spec>;

/** A gate or runner as the record shows it. `plugins` holds the name and version of each one it came from. */
const Part = z.object({ spec: Spec, label: z.string(), plugins: z.array(z.string()) });
const RunnerPart = Part.extend({ demonstration: z.boolean() });

/** An ignored file or folder of the checkout that both trees may use and that is never part of a snapshot. */
export const SharedDependency = z.object({
  path: z.string(),
  /** Paths inside it that are left out, such as secrets. */
  without: z.array(z.string()),
});
export type SharedDependency = z.infer<typeof SharedDependency>;

/** A loop package's input: its path in the tree, what it is called, and the user's file if one replaced it. */
export const Input = z.object({
  path: z.string(),
  name: z.string(),
  file: z.string().optional(),
  /** The paths that hold UTF-8 text where the user's file holds something else. */
  converted: z.array(z.string()).optional(),
  /** For a workbook, the sheet that the path holds as CSV. */
  sheet: z.string().optional(),
});
export type Input = z.infer<typeof Input>;

const Repository = z.object({
  /** The top of the repository, relative to the project root. */
  root: z.string(),
  /** Where the command was typed, relative to that. Worker and gate start there. */
  subfolder: z.string(),
  commit: ObjectId.nullable(),
  /** The folders of its submodules, whose files the base holds as its own. */
  submodules: z.array(z.string()).optional(),
  /** The globs of --unlent, which hold again when the gate judges a later state of the checkout. */
  unlent: z.array(z.string()).optional(),
});

const Package = z.object({
  dir: z.string(),
  digest: z.string(),
  /** The package's own files, frozen, so that editing the original cannot change a run. */
  tree: ObjectId,
  inputs: z.record(z.string(), Input),
  /** Its house rules, defaults included. */
  settings: SettingValues.optional(),
  /** A digest of its own seed/, for which fix/ is ground truth. Absent if the user changed a setting. */
  sample: z.string().optional(),
});

export const Isolation = z.enum(["auto", "required", "none"]);
export type Isolation = z.infer<typeof Isolation>;

/** The only hosts that a worker can reach: those listed, and its runner's own. */
const Egress = z.object({
  listed: z.array(z.string()),
  runner: z.array(z.string()),
  /** The project's package registries. Absent if the user asked for an allowlist of their own. */
  registries: z.array(z.string()).optional(),
});

/** What an agent has beside its instructions and skills or, if `bare`, that it has none. Servers go by name alone. */
const Customized = z.object({ mcp: z.array(z.string()), sub_agents: z.boolean(), bare: z.boolean() }).partial();

/** The settings that each worker of a run has for itself. */
const WorkerSettings = z.object({ runner: RunnerPart, egress: Egress.optional(), agent: Customized.optional() });
export type WorkerSettings = z.infer<typeof WorkerSettings>;

/** How many workers may work at once. */
export const RaceSize = z.int().min(1).max(16);

/** What the user may change when resuming a run. */
export const Settings = z.object({
  runner: RunnerPart,
  /** The workers that come after `runner`, in order. */
  fallbacks: z.array(WorkerSettings).optional(),
  race: RaceSize.optional(),
  bounds: Bounds,
  /** Set if the cap on cost is the default one. Without a cap on tokens, this many may be spent at an unknown price. */
  default_cap: z.object({ unpriced_tokens: z.number().min(0) }).optional(),
  isolation: Isolation,
  /** What `isolation` resolved to on this machine. */
  sandbox: z.enum(["bubblewrap", "seatbelt", "none"]),
  gate_network: z.boolean(),
  /** Absent if the worker's network is open. */
  egress: Egress.optional(),
  /** Variables that the user asked to forward. Only their names are recorded. */
  env: z.array(z.string()),
  /** Files, folders, sockets and devices that the user shared, by absolute path. */
  share: z.array(z.string()).optional(),
  /** The command that the user gave to run before each check. */
  build: z.array(z.string()).optional(),
  /** A setup command that the user gave on a resume. It replaces the plan's. */
  setup: z.array(z.string()).optional(),
  /** Globs that the user released on a resume. The fold adds them to the plan's. */
  allow: z.array(z.string()).optional(),
  /** Tests that may go on failing if they failed at lap 0. A `required` pattern has to match one. */
  known_failures: z.array(z.object({ pattern: z.string(), required: z.boolean() })).optional(),
  /** Set if lap 0 is to be compared with a run of the gate outside the sandbox's limits. */
  control: z.boolean().optional(),
  agent: Customized.optional(),
});
export type Settings = z.infer<typeof Settings>;

/**
 * What a task's lap has to show before a person reviews it. A `change` brings a test that fails without it, and a
 * `refactor` need not. `tests` writes failing tests and nothing else, and `implement` makes those pass.
 */
export const TaskKind = z.enum(["change", "refactor", "tests", "implement"]);
export type TaskKind = z.infer<typeof TaskKind>;

/** What is fixed for the life of a run: the task, the base, and everything that decides DONE. */
export const Plan = z.object({
  name: z.string(),
  /** Null if the base is a package's seed. */
  repository: Repository.nullable(),
  /** Null if the loop was given on the command line. */
  package: Package.nullable(),
  task: Text,
  /** The task's first line, if the user named a task. */
  title: z.string().optional(),
  /** Set for `bl do`, where the gate may pass from the start and only a person ends the run. */
  task_kind: TaskKind.optional(),
  /** Set for `bl improve`, where a lap that passes the gate is kept only if this number is better. */
  measure: Measure.optional(),
  /** For `implement`: the tests that failed before the new ones were written, and may go on failing. */
  old_failures: z.array(NamedTest).optional(),
  /** What the package's STATE.md held. */
  memory: Text,
  base: ObjectId,
  /** For a follow-up: the base with an earlier run's result, from which the first worker starts. */
  start: ObjectId.optional(),
  /** Set if `base` holds the work of earlier loops: the base before them, from which an agent's instructions come. */
  first_base: ObjectId.optional(),
  gate: Part,
  /** The runners that the gate asks. With any, no pass is DONE without a person. */
  reviewers: z.array(RunnerPart).optional(),
  contract: Contract.optional(),
  /** Plugins that the loop package names. */
  plugins: z.array(z.string()),
  protection: Protection,
  held_out: z.array(z.string()),
  setup: z.array(z.string()).nullable(),
  /** The shared dependencies. */
  lent: z.array(SharedDependency),
  /** Secret-bearing files that were kept out of the base. */
  quarantined: z.array(z.string()),
  /** Ignore rules from outside the tree: .git/info/exclude and the user's own. */
  excludes: z.string(),
  needs_approval: z.boolean(),
  /** Whether the receipt is to leave out paths and output. */
  redact: z.boolean(),
  /** Set when the user named a task: a gate that passes before any work cannot tell whether it was done. */
  must_fail_first: z.boolean(),
  /** Set when the worker is a graph's tool: it has to run, and to end well, before the gate is asked. */
  must_finish: z.boolean().optional(),
  /** Set when the worker is asked for a reply and not for edits: the path at which the engine puts that reply. */
  reply: z.string().optional(),
});
export type Plan = z.infer<typeof Plan>;

/** The first worker and then the fallbacks. Events name a worker by its index here. */
export const workersOf = ({
  runner,
  egress,
  agent,
  fallbacks = [],
}: WorkerSettings & Pick<Settings, "fallbacks">): WorkerSettings[] => [{ runner, egress, agent }, ...fallbacks];

/** What every worker may reach, for a command that runs the code of any of them. */
export function commonEgress(settings: Settings): Settings["egress"] {
  const [first, ...others] = workersOf(settings).flatMap(({ egress }) => egress ?? []);
  return (
    first && { ...first, runner: first.runner.filter((host) => others.every(({ runner }) => runner.includes(host))) }
  );
}

/** All that the worker can reach, or undefined if its network is open. */
export const reachable = ({ egress }: Pick<Settings, "egress">): string[] | undefined =>
  egress && [...new Set([...egress.runner, ...(egress.registries ?? []), ...egress.listed])];
