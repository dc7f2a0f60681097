import { readFileSync, statSync } from "node:fs";
import { CommandLine, showCommand } from "@bounded-loops/core";
import type { RunOptions } from "@bounded-loops/core/internal/engine";
import type { GraphRun } from "@bounded-loops/core/internal/ledger";
import type { RunState } from "@bounded-loops/core/internal/model";
import { requirePassthrough } from "@bounded-loops/core/internal/plugin";
import type { Engine, SettingsRequest } from "@bounded-loops/core/internal/prepare";
import type { PreparedRun } from "@bounded-loops/core/internal/runs";
import { orUndefined, type Project, sha256 } from "@bounded-loops/core/internal/system";
import type { CompiledGraph, GraphOptions, Lookup, Manifest } from "@bounded-loops/graph";
import { Failure } from "../failure.ts";
import type { CallSettings, PreviewMessage } from "./protocol.ts";

export const FILES_CHANGED = "the files changed after the preview. Ask for a new one.";

interface CompileFlags extends Pick<SettingsRequest, "isolation" | "runner" | "agentCmd" | "model"> {
  /** From `NODE.PORT` to a file. */
  input?: Record<string, string>;
}

/** What a launch needs from the command line. */
export interface LaunchHost {
  openEngine(): Promise<Engine>;
  /** The folder of a loop, given its path or name. */
  findLoop(project: Project, given: string): string;
  /** A manifest, given its path or name. */
  findManifest(engine: Engine, given: string): Manifest;
  /** Where a graph's packages are found. */
  lookup(project: Project): Lookup;
  compile(engine: Engine, manifest: Manifest, request: CompileFlags): CompiledGraph;
  /** Carries out a run that has been agreed to. */
  runPrepared(prepared: PreparedRun, onEvent: RunOptions["onEvent"]): Promise<unknown>;
  driveGraph(start: (options: GraphOptions) => Promise<GraphRun>, onEvent: GraphOptions["onEvent"]): Promise<unknown>;
}

export interface Proposal extends Pick<PreviewMessage, "preview" | "digest"> {
  /** Runs what was previewed, and calls `onStarted` once the run has an id and a record. */
  run(onStarted: (id: string) => void): Promise<unknown>;
}

/** From the settings that an agent asks for to those that the engine takes. */
export function requestOf(engine: Engine, settings: CallSettings): SettingsRequest {
  requirePassthrough(engine.env, settings.env ?? []);
  const { runner, model, max_iterations, max_wallclock_s, max_tokens, max_cost_usd, gate_timeout_s } = settings;
  return {
    runner,
    model,
    agentCmd: settings.agent_cmd,
    fallbacks: settings.fallbacks,
    race: settings.race,
    bounds: { max_iterations, max_wallclock_s, max_tokens, max_cost_usd, gate_timeout_s },
    isolation: settings.require_sandbox ? "required" : undefined,
    gateNetwork: settings.gate_network,
    build: settings.build,
    knownFailures: settings.known_failures,
    env: settings.env,
  };
}

/** A change to a released test needs no approval, so releasing it would accept a proposal in the person's place. */
export function refuseReleaseOfProposals(loops: RunState[], allow: string[] | undefined, command: string): void {
  if (allow?.length && loops.some(({ laps }) => laps.some(({ judgement }) => judgement?.proposals)))
    throw new Failure(
      "RequiresInteractiveApproval",
      `this run has changed old tests, so only the person can release files in it. Ask them to type: ${command} ${showCommand(allow.flatMap((glob) => ["--allow", glob]))}`,
    );
}

/** Larger files are programs that were installed, and are known by their size and time. */
const SCRIPT_BYTES = 1 << 20;
/** The keys under which requests, gates and runners hold a command. */
const COMMAND_KEYS = new Set(["agent_cmd", "argv", "checks", "command", "gate_override", "gates", "run", "setup"]);

/** A digest of where a run happens, its config, `facts`, and each script that a command names by its absolute path. */
export function launchDigest({ cwd, project, config }: Engine, ...facts: unknown[]): string {
  const scripts = new Set<string>();
  const text = JSON.stringify([cwd, project.root, config, ...facts], (key, value: unknown) => {
    if (COMMAND_KEYS.has(key)) for (const file of pathsIn(value)) scripts.add(file);
    return value;
  });
  return sha256(JSON.stringify([text, Array.from(scripts, contentOf)]));
}

const pathsIn = (commands: unknown): string[] =>
  [commands]
    .flat()
    .flatMap((each) => (typeof each === "string" ? [each, ...(CommandLine.safeParse(each).data ?? [])] : []))
    .filter((word) => word.startsWith("/"));

function contentOf(file: string): string | undefined {
  // A word that starts with a slash need not be a file, or one that can be read.
  const stats = orUndefined(() => statSync(file));
  if (!stats?.isFile()) return undefined;
  return stats.size > SCRIPT_BYTES ? `${stats.size} ${stats.ctimeMs}` : orUndefined(() => sha256(readFileSync(file)));
}
