// Finds a manifest and compiles it with the given flags.

import type { Engine } from "@bounded-loops/core/internal/prepare";
import type { Project } from "@bounded-loops/core/internal/system";
import { readAtMost } from "@bounded-loops/core/internal/system";
import {
  type CompiledGraph,
  compile,
  GRAPH_BYTES,
  type Lookup,
  type Manifest,
  parseManifest,
  problemIn,
  readManifest,
  readSideFiles,
  type SideFileNames,
  withProviders,
} from "@bounded-loops/graph";
import { catalog } from "../../catalog/shipped.ts";
import { catalogLoop, findLoop } from "../../catalog.ts";
import { EXIT, type ExitCode } from "../../exit.ts";
import { findGraph } from "../../graphs.ts";
import type { CommonOptions } from "../../locate.ts";
import type { RunFlags } from "../../run-flags.ts";
import { printError, printJson } from "../../terminal/print.ts";

export interface SourceFlags
  extends CommonOptions,
    SideFileNames,
    Pick<RunFlags, "isolation" | "runner" | "agentCmd" | "model"> {
  providers?: string;
  isPlanOnly?: boolean;
  loopRoots?: string[];
  input?: Record<string, string>;
}

/** `-` is standard input, whose paths start from the current folder. */
export const findManifest = ({ project, env }: Pick<Engine, "project" | "env">, given: string): Manifest =>
  given === "-"
    ? parseManifest(readAtMost(0, GRAPH_BYTES + 1).toString(), { file: "manifest", dir: process.cwd() }, env)
    : readManifest(findGraph(project, given), env);

export const lookupFor = (project: Project, { loopRoots }: SourceFlags): Lookup => ({
  loopRoots,
  catalog: {
    byName: (name) => findLoop(project, name),
    byDigest(digest) {
      const pinned = catalog().find((loop) => loop.digest === digest);
      return pinned && catalogLoop(project, pinned);
    },
  },
});

export function compileFrom(engine: Engine, manifest: Manifest, flags: SourceFlags): CompiledGraph {
  const { isolation, runner, agentCmd, model, isPlanOnly, input: files } = flags;
  const given = { ...lookupFor(engine.project, flags), ...readSideFiles(flags, engine.env) };
  const request = { ...given, isolation, runner, agentCmd, model, isPlanOnly, files };
  return compile(withProviders(engine, flags.providers), manifest, request);
}

/** A refused manifest is reported with its code and location, for editors and scripts. */
export async function reportingProblems({ json }: CommonOptions, command: () => Promise<ExitCode>): Promise<ExitCode> {
  try {
    return await command();
  } catch (error) {
    const problem = problemIn(error);
    if (!problem) throw error;
    const { message } = problem;
    printError(message);
    if (json)
      printJson({ status: "REFUSED", reason: message, valid: false, execution: false, error: message, ...problem });
    return EXIT.refused;
  }
}
