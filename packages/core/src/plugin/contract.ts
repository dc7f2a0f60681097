// What a gate or a runner is. The built-in ones use this contract and nothing else.
import type * as z from "zod";
import type { LoopSetting, SettingValues } from "../model/loop-settings.ts";
import type { TestResult, Verdict } from "../model/verdict.ts";
import type { Context } from "../system/process/context.ts";

export type { Context, Exit, Io } from "../system/process/context.ts";

export interface Plugin {
  name: string;
  version?: string;
  apiVersion: 1;
  gates?: Record<string, Kind<Gate>>;
  runners?: Record<string, Kind<Runner>>;
}

/** A named way to make a gate or a runner from the options in a manifest or on the command line. */
export interface Kind<Made, Options = unknown> {
  /** One line, for `bl gates` and `bl doctor`. */
  description: string;
  /** Every key of the `gate:` or `runner:` block but the kind's name. Make it strict, so that a typo is refused. */
  options: z.ZodType<Options>;
  /** Programs that must be on PATH. The engine looks for them before it spends anything. */
  programs?: Program[];
  /** True if it was built from the tool's documentation and never run against it. `bl doctor` and the preview say so. */
  fromDocumentation?: boolean;
  /** Called when a run is planned, and again when it starts or resumes. Throw a `Refusal` for options that cannot work. */
  create(options: Options, host: Host): Made | Promise<Made>;
}

export interface Program {
  name: string;
  /** The command that installs it. */
  install: string;
  /** Arguments with which it exits 0 only if it is ready, as when it needs a library. `bl gates` and `bl doctor` run them. */
  probe?: string[];
}

/** What a kind may look at while it makes a gate or a runner. */
export interface Host {
  /** The loop package, out of the worker's reach: the original when planning, a frozen copy when running. */
  packageDir: string | undefined;
  /** The package's named inputs: where each is in the tree, what the user calls it and, if it is theirs, where it came from. */
  inputs: Readonly<Record<string, { path: string; name: string; file?: string }>>;
  /** The engine's own environment. Commands get only an allow-list of it, plus `needs.env`. */
  env: Readonly<Record<string, string | undefined>>;
  /** Makes another gate from its `{kind, ...options}` block. */
  gate(spec: { kind: string }): Promise<Gate>;
  /** Given for a worker alone, and not under --bare-agent. A reviewer, or a model that is asked for a reply, has none. */
  customizing?: Customizing;
}

/** Where an agent's instructions, skills and tools may come from. No lap can change any of it. */
export interface Customizing {
  /** The run's base, and the ignored files that are shared with it, by paths from the top of the tree. */
  project: FileReader & {
    /** Where the worker starts, from the top of the tree. */
    subfolder: string;
    /** The user's checkout, if the run has one on this machine. */
    checkout: string | undefined;
    /** The base's files that match any of these globs. */
    find(globs: string[]): string[];
    /** Whether git ignores the path, or it was kept out as a secret. Such a file is the user's, not the repository's. */
    isPrivate(path: string): boolean;
  };
  /** The user's own files, by absolute path. */
  user: FileReader;
  /** The names of the MCP servers that the user has agreed to. No other may be started. */
  mcpServers: readonly string[];
  subAgents: boolean;
}

/** Follows links, and leaves out secrets, files past a limit and links that lead too far. The preview lists those. */
export interface FileReader {
  text(path: string): string | undefined;
  /** The names in a folder, sorted. */
  names(folder: string): string[];
  /** The files at any depth of a folder. No link leads out of it, or out of the folder where its `main` file really is. */
  files(folder: string, main: string): { path: string; executable: boolean; read(): Uint8Array }[];
}

/** What the sandbox has to let through. The preview shows it. */
export interface Needs {
  /** Variables to forward, if they are set. */
  env?: string[];
  /** Hosts to reach, as `name` or `name:port`. A gate that names none has no network. */
  hosts?: string[];
  /** Absolute paths to keep readable, such as a script that ships with the plugin. */
  reads?: string[];
}

export interface Gate {
  /** What the preview and the receipt call it, such as the command it runs. */
  label: string;
  /** Commands that it runs in the tree. The engine works out what they depend on and protects that. */
  commands?: string[][];
  /** Globs of further files that the worker may not add, edit or delete. */
  protects?: string[];
  needs?: Needs;
  /** House rules that it adds to those of a loop package, for `--set` and `bl show`. */
  settings?: Record<string, LoopSetting>;
  /** Judges the snapshot. It never sees what the worker said. A throw is an error, never a pass. */
  check(context: GateContext): Promise<Verdict>;
  /**
   * Runs only these tests, which an earlier verdict listed under `source`, or as few more as the runner allows, such as
   * their files. Resolves to undefined, without running the suite, if it cannot. The result never counts as a whole
   * run, and the engine runs the whole suite if these tests do not show in it.
   */
  checkOnly?(context: GateContext, tests: readonly (TestResult & { source: string })[]): Promise<Verdict | undefined>;
  /** For work that has no exact test. A gate that has one, at any depth, never gives DONE without a person. */
  review?: Review;
}

export interface GateContext extends Context {
  /** The snapshot's paths, relative to the tree. Shared dependencies are not among them. */
  files: readonly string[];
  /** The paths that differ from the base: added, edited or deleted. */
  changed: readonly string[];
  /** The loop package's house rules, as they were fixed when the run began. */
  settings: SettingValues;
  /** What lap 0's verdict gave as `set_aside`. */
  setAside?: readonly string[];
  /** A regular file of the snapshot, or of the base. Undefined if there is none; a link is never followed. */
  read(path: string, from?: "snapshot" | "base"): Promise<Buffer | undefined>;
  /** The value that commands get for a variable, so that a gate can add to one such as PATH. Proxy settings are left out. */
  variable(name: string): string | undefined;
}

/** The part of a gate that asks a model. The engine starts it only once every exact check of the run has passed. */
export interface Review {
  /** A `{kind, ...options}` block for each runner that it will ask. The preview shows them, and who pays. */
  reviewers: { kind: string }[];
  /** What they look for, one thing to a line, for `bl spec`. */
  criteria?: string[];
  /** The files, folders or globs that they judge. A loop whose worker could not change one is refused. */
  artifacts?: string[];
  /** A throw is an error, never a pass. */
  judge(context: ReviewContext): Promise<Opinion>;
}

export interface ReviewContext extends Pick<GateContext, "files" | "changed" | "read" | "signal"> {
  /** The floor that the loop's contract sets, from 0 to 1. */
  confidenceFloor: number | undefined;
  /**
   * Gives a reviewer, named by its index in `reviewers`, one turn in a new tree that holds only `files`. Resolves to
   * its reply, which no text in those files can pose as. Its spend counts against the bounds, and a run pays for the
   * same question once. Rejects if there is no reply.
   */
  ask(reviewer: number, question: { prompt: string; files: Record<string, string | Uint8Array> }): Promise<string>;
}

export type Opinion = Verdict & {
  /** How far the work is from passing, in points. A lap that does not bring it to a new low makes no progress. */
  shortfall?: number;
  /** With a fail: why the reviewers could not decide. The run pauses, and a person decides. */
  doubt?: string;
};

export interface Runner {
  /** What the preview and the receipt call it. */
  label: string;
  needs?: Needs;
  /** Programs that must be on PATH, where its options decide which. */
  programs?: Program[];
  /**
   * What it can say of its spend; a cap on anything else is refused. `tokens` reports tokens and the engine prices
   * them by `model`; `cost` reports money too; `totals` gives only sums, in `Turn.total` or in $BL_REPORT.
   */
  meters: "nothing" | "tokens" | "cost" | "totals";
  /** The model it will use, where that is known beforehand. */
  model?: string;
  /** Who pays, for the preview: a login or a named variable, never a credential itself. */
  account?: string;
  /** Files of the user's own that it copies into the sandbox because its options say so, for the preview. */
  copies?: string[];
  /** What it made of `Host.customizing`, for the preview. Without it, the prompt points to the project's instructions. */
  customizations?: Customizations;
  /** Globs of files in the tree that its agent loads whatever it is told. Edits to them are dropped. */
  protects?: string[];
  /** True if it found no login or key. `account` then says how to get one. */
  lacksAccount?: boolean;
  /** How far a turn can run past a spend cap, for the preview, such as "one model call". */
  overshoot?: string;
  /** True if it replays recorded work, so that its runs are marked as demonstrations. */
  demonstration?: boolean;
  /** Takes one turn. When `signal` aborts, return promptly: what was spent and edited so far is kept. */
  work(context: WorkContext): Promise<Turn>;
}

export interface Customizations {
  /** The files of instructions and rules that the agent is given. */
  instructions: string[];
  skills: string[];
  /** The user's own, if they asked for sub-agents. Leave it out if the agent's cannot be metered. */
  subAgents?: string[];
  /**
   * Every server that is defined for the agent, named or not. One that a repository defines is given no variable or
   * host through `needs`: it lists them in `wants`, and the user has to allow each.
   */
  mcpServers: { name: string; source: string; wants?: Pick<Needs, "env" | "hosts"> }[];
}

export interface WorkContext extends Context {
  /** All that a fresh worker needs, even where there is a `conversation`. */
  prompt: string;
  /** The last turn's `Turn.conversation`, if the run has paused since, for the agent to continue. */
  conversation?: unknown;
  /** What is left under each cap that is set, for agents that have a limit of their own to pass it to. */
  left: { tokens?: number; costUsd?: number };
  /** Reports one model call as soon as it is known. The engine aborts the turn at a cap. */
  spent(usage: Usage): void;
  /** Adds what the worker has just done or said, in whole lines, to the terminal and to `bl logs`. */
  doing(activity: string): void;
}

/** The tokens of one model call. The four counts do not overlap. */
export interface Usage {
  /** A later report with the same id replaces the earlier one. */
  id: string;
  model?: string;
  input: number;
  output: number;
  cacheRead?: number;
  cacheWrite?: number;
  /** Leave it out to have the engine price the tokens. */
  costUsd?: number;
}

export type Turn = TurnEnd & {
  /** The end of what the worker printed, for the record. */
  output?: string;
  /** The agent's own account of the whole turn. The engine keeps the larger of this and the sum of `spent`. */
  total?: { tokens?: number; costUsd?: number };
  /** JSON from which a later turn can continue this one. It is kept outside the record, and only while the run is paused. */
  conversation?: unknown;
};

type TurnEnd =
  /**
   * The worker stopped; the gate decides the rest. `notes` go into later prompts. `summary`, its closing message, and
   * `warning` go to the user. With `crashed`, the warning is the error that it ended in.
   */
  | {
      outcome: "finished";
      claimedDone?: boolean;
      notes?: string;
      summary?: string;
      warning?: string;
      crashed?: boolean;
    }
  /** The provider rate-limited it. This costs no lap; `retryAt` is in milliseconds since the epoch. */
  | { outcome: "limited"; reason: string; retryAt?: number }
  /** Trying again cannot help, as with a bad login. `reason` includes the fix. */
  | { outcome: "failed"; reason: string };

/** Declares a kind of gate, inferring its options from the schema. */
export const defineGate = <Options>(kind: Kind<Gate, Options>): Kind<Gate> => kind;

/** Declares a kind of runner, inferring its options from the schema. */
export const defineRunner = <Options>(kind: Kind<Runner, Options>): Kind<Runner> => kind;
