import { statSync } from "node:fs";
import { plural } from "@bounded-loops/core/internal/model";
import { missingProgram } from "@bounded-loops/core/internal/plugin";
import { type Engine, packageDigest } from "@bounded-loops/core/internal/prepare";
import { messageOf } from "@bounded-loops/core/internal/system";
import {
  describePlan,
  type KnownProvider,
  lintGraph,
  manifestIn,
  mermaidOf,
  providersOf,
  readManifest,
  readSideFiles,
  wholeRunSettings,
  withProviders,
} from "@bounded-loops/graph";
import { findLoop } from "../../catalog.ts";
import { EXIT, type ExitCode } from "../../exit.ts";
import { listGraphs } from "../../graphs.ts";
import { type CommonOptions, projectFor } from "../../locate.ts";
import { engineFor } from "../../plugins.ts";
import { type RunFlags, requestFrom } from "../../run-flags.ts";
import { describeWorstCase } from "../../terminal/graph-preview.ts";
import { facts, table } from "../../terminal/layout.ts";
import { noteLine, printResult, styled } from "../../terminal/print.ts";
import { compileFrom, findManifest, lookupFor, reportingProblems, type SourceFlags } from "./source.ts";

export const lint = (file: string, flags: SourceFlags): Promise<ExitCode> =>
  reportingProblems(flags, async () => {
    const here = { project: projectFor(flags), cwd: process.cwd(), env: process.env };
    const linted = lintGraph(here, findManifest(here, file), lookupFor(here.project, flags));
    printResult(flags, linted, () => [
      ...linted.warnings.map((warning) => styled("yellow", `warning: ${warning}`)),
      `${file} is valid: ${plural(linted.node_ids.length, "node")}, ${plural(linted.edge_count, "edge")}, ${linted.digest}`,
    ]);
    return EXIT.done;
  });

export const plan = (file: string, flags: SourceFlags & RunFlags & { mermaid?: boolean }): Promise<ExitCode> =>
  reportingProblems(flags, async () => {
    const engine = await engineFor(flags);
    const compiled = compileFrom(engine, findManifest(engine, file), { ...flags, isPlanOnly: true });
    const { budget } = readSideFiles({ budgetFile: flags.budgetFile }, engine.env);
    const ceilings = wholeRunSettings(compiled.manifest.budget, { ...requestFrom(flags), budget });
    const planned = describePlan(compiled, ceilings, flags.maxCostUsd === "none");
    const mermaid = flags.mermaid ? mermaidOf(compiled.nodes.map(({ node }) => node)) : undefined;
    printResult(flags, { ...planned, mermaid }, () => {
      if (mermaid) return [mermaid];
      const levels = new Map(planned.levels.flatMap((ids, level) => ids.map((id) => [id, String(level + 1)])));
      const rows = planned.nodes.map(
        ({ node_id, kind, needs, max_attempts, max_iterations, max_spawns, isolation, fires }) => [
          levels.get(node_id) ?? "",
          node_id,
          kind,
          needs.join(", "),
          [max_spawns && plural(max_spawns, "item"), max_attempts, max_iterations && plural(max_iterations, "lap")]
            .filter(Boolean)
            .join(" × "),
          isolation,
          fires ?? "",
        ],
      );
      return [
        styled("bold", `${planned.name}  ${planned.source_graph_digest}`),
        ...table(["STEP", "NODE", "KIND", "NEEDS", "ATTEMPTS", "ISOLATION", "EFFECT"], rows),
        "",
        ...facts({ "at most": describeWorstCase(planned.execution_bound) }),
        ...planned.nodes.flatMap(({ node_id, notes }) => notes.map((note) => noteLine(`${node_id}: ${note}`))),
      ];
    });
    return EXIT.done;
  });

/** What to pin: the digest of a package's folder, or of a single manifest. */
export function digest(given: string, options: CommonOptions): void {
  const isManifest = statSync(given, { throwIfNoEntry: false })?.isFile() && !/(^|\/)loop\.yaml$/.test(given);
  const dir = isManifest ? given : findLoop(projectFor(options), given.replace(/loop\.yaml$/, "./"));
  const pin = isManifest ? readManifest(given, process.env).digest : packageDigest(dir);
  printResult(
    options,
    { package: dir, [isManifest || manifestIn(dir) ? "graph_package" : "loop_package"]: pin },
    () => [pin],
  );
}

export function list(options: CommonOptions): void {
  const graphs = listGraphs({ project: projectFor(options), env: process.env });
  printResult(options, graphs, () =>
    table(
      ["NAME", "FROM", "NODES", "DESCRIPTION"],
      graphs.map(({ name, origin, node_ids, description, error }) =>
        error ? [name, origin, "", `error: ${error}`] : [name, origin, String(node_ids.length), description],
      ),
    ),
  );
}

/** It starts none of them. */
export async function providers(options: CommonOptions & { providers?: string }): Promise<void> {
  const engine = withProviders(await engineFor(options), options.providers);
  const listed = await Promise.all(Array.from(providersOf(engine), ([name, known]) => describe(engine, name, known)));
  printResult(options, { providers: listed }, () =>
    table(
      ["PROVIDER", "FROM", "REPORTS", "READY"],
      listed.map(({ name, origin, meters, problem }) => [name, origin, meters ?? "", problem ?? "yes"]),
    ),
  );
}

async function describe({ registry, env }: Engine, name: string, { runner: spec, origin }: KnownProvider) {
  const about = { name, origin, runner: spec.kind };
  try {
    const request = { spec, where: (keys: readonly PropertyKey[]) => [name, ...keys].join(".") };
    const { made, programs } = await registry.runner(request, { env, packageDir: undefined, inputs: {} });
    const problem = missingProgram(programs, env) ?? (made.lacksAccount ? made.account : undefined) ?? null;
    return { ...about, command: made.label, meters: made.meters, ready: problem === null, problem };
  } catch (error) {
    return { ...about, command: null, meters: null, ready: false, problem: messageOf(error) };
  }
}
