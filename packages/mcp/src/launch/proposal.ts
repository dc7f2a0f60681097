import type { RunOptions } from "@bounded-loops/core/internal/engine";
import type { GraphRun } from "@bounded-loops/core/internal/ledger";
import type { Engine, SettingsRequest } from "@bounded-loops/core/internal/prepare";
import type { PreparedRun } from "@bounded-loops/core/internal/runs";
import type { Project } from "@bounded-loops/core/internal/system";
import type { CompiledGraph, GraphOptions, Manifest } from "@bounded-loops/graph";
import type { PreviewMessage } from "./protocol.ts";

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
  compile(engine: Engine, manifest: Manifest, request: CompileFlags): CompiledGraph;
  /** Carries out a run that has been agreed to. */
  runPrepared(prepared: PreparedRun, onEvent: RunOptions["onEvent"]): Promise<unknown>;
  runPreparedGraph(drive: (options: GraphOptions) => Promise<GraphRun>): Promise<unknown>;
}

export interface Proposal extends Pick<PreviewMessage, "preview" | "digest"> {
  /** Runs what was previewed, and calls `onStarted` once the run has an id and a record. */
  run(onStarted: (id: string) => void): Promise<unknown>;
}
