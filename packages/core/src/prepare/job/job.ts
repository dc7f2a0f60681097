import type { Bounds } from "../../model/bounds.ts";
import type { LoopSetting, SettingValues } from "../../model/loop-settings.ts";
import type { Isolation, Plan, Settings, Spec, TaskKind } from "../../model/plan.ts";
import type { KindRequest } from "../../plugin/registry.ts";
import type { EgressChoice } from "../../sandbox/egress/policy.ts";
import type { EarlierWork } from "../../workspace/git/carry-over.ts";
import type { Source, SourceFiles } from "../../workspace/tree/source.ts";
import type { DeclaredContract } from "../package/contract-rules.ts";

/** The settings that the user can ask for, whether starting a run or resuming one. */
export interface SettingsRequest {
  /** A kind of runner, or a name from the config's `[runners]`. */
  runner?: string;
  /** The command for a `shell` runner. Giving it without `runner` implies one. */
  agentCmd?: string;
  model?: string;
  /** Options of the runner's own. Text is read as a number, a boolean or a list where its schema wants one. */
  runnerOptions?: Readonly<Record<string, unknown>>;
  /** Each a `RUNNER` or `RUNNER:MODEL`. The next takes over after a stall, and stands in during a usage limit. */
  fallbacks?: readonly string[];
  /** How many workers work at once, each on its own tree, within the same bounds. */
  race?: number;
  /** The agent's MCP servers to start, by name. One that it does not have is refused. */
  mcp?: readonly string[];
  subAgents?: boolean;
  /** Starts the agent without the instructions and skills of the project and the user. */
  bareAgent?: boolean;
  /** The same three from the config, or from the run so far, where an agent may lack what they name. */
  agentDefaults?: Settings["agent"];
  bounds?: Partial<Bounds>;
  isolation?: Isolation;
  gateNetwork?: boolean;
  /** `allowlist` holds the worker to its runner's hosts and `allowHosts`. Unset, an agent has the project's registries too. */
  egress?: "open" | "allowlist";
  allowHosts?: readonly string[];
  /** Names of variables to forward. */
  env?: readonly string[];
  /** Files, folders, sockets and devices to share with the sandbox, for the worker and the gate. */
  share?: readonly string[];
  /** A command to run before each check, where the tests load build output. */
  build?: string;
  /** Tests, by name or glob, that failed at lap 0 and may go on failing. One that matches none is refused. */
  knownFailures?: readonly string[];
  /** The same from the config, or for many loops at once, where a pattern need not match. */
  optionalFailures?: readonly string[];
  /** Whether to compare lap 0 with a run of the gate that has the caller's variables, network and files. */
  control?: boolean;
}

/** Globs that say what a worker may touch, and what it may see. */
export interface PathRules {
  forbid?: readonly string[];
  allow?: readonly string[];
  scope?: readonly string[];
  heldOut?: readonly string[];
}

/** A loop as someone described it, on the command line or in a package, before it is resolved on this machine. */
export interface Job {
  name: string;
  task: string;
  /** True if the user named the task, whose first line then names the run. */
  hasTitle?: boolean;
  taskKind?: TaskKind;
  measure?: Plan["measure"];
  /** For a follow-up: the work that its first worker starts from. */
  earlier?: EarlierWork;
  memory: string;
  source: Source;
  repository: Plan["repository"];
  package: (Omit<NonNullable<Plan["package"]>, "tree"> & { files: SourceFiles }) | null;
  /** The house rules that a package declares, and the values that the user gave. */
  houseRules?: { declared: Record<string, LoopSetting>; given: SettingValues };
  /** True for a loop of the catalog, as it ships and with its own gate. */
  isShipped?: boolean;
  plugins: string[];
  gate: KindRequest;
  /** The runner to take unless another is asked for. */
  runner: KindRequest | undefined;
  bounds: Partial<Bounds>;
  pathRules: Required<PathRules>;
  setup: string[] | null;
  /** Variables that the package wants forwarded. The user has to agree to each. */
  wantedEnv: string[];
  gateNetwork: boolean;
  egress?: EgressChoice;
  contract?: DeclaredContract;
  needsApproval: boolean;
  mustFailFirst: boolean;
  /** Set for a graph's tool, as in `Plan.must_finish`. */
  mustFinish?: boolean;
  /** As in `Plan.reply`. */
  reply?: string;
  /** Commands that a graph will run on this loop's result. What they depend on is protected as the gate's files are. */
  laterCommands?: string[][];
}

/** A command, or a kind of gate with its options. */
export type GateRequest = string | Spec;
