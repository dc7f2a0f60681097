import type { Program } from "@bounded-loops/core";
import { GraphNode, showLimits, usualBounds } from "@bounded-loops/core/internal/model";
import { missingProgram } from "@bounded-loops/core/internal/plugin";
import { chooseSandbox } from "@bounded-loops/core/internal/sandbox";
import { PROBLEMS } from "@bounded-loops/graph";
import { EVIDENCE_CONTRACTS, TOOL_NAMES } from "@bounded-loops/mcp";
import manifest from "../../package.json" with { type: "json" };
import { catalog } from "../catalog/shipped.ts";
import { EXIT, type ExitCode } from "../exit.ts";
import type { CommonOptions } from "../locate.ts";
import { engineFor } from "../plugins.ts";
import { facts } from "../terminal/layout.ts";
import { printResult, styled } from "../terminal/print.ts";

/** Read from the registry, so that it cannot be out of date. `bl doctor` probes more deeply. */
export async function capabilities(options: CommonOptions): Promise<ExitCode> {
  const { registry, config, project, env } = await engineFor(options);
  const kindsOf = (parts: ReadonlyMap<string, { kind: { description: string; programs?: readonly Program[] } }>) =>
    Array.from(parts, ([name, { kind }]) => ({
      kind: name,
      description: kind.description,
      installed: !missingProgram(kind.programs ?? [], env),
    }));
  const document = {
    version: manifest.version,
    sandbox: chooseSandbox("auto", project.cacheDir, env).name,
    runners: kindsOf(registry.runners),
    configured_runners: Object.keys(config.runners),
    gates: kindsOf(registry.gates),
    default_bounds: usualBounds(),
    exit_codes: EXIT,
    catalog_loops: catalog().length,
    graph: { node_kinds: GraphNode.options.map(({ shape }) => shape.kind.value), refusals: PROBLEMS },
    mcp_tools: TOOL_NAMES,
    evidence_contracts: EVIDENCE_CONTRACTS,
  };
  const names = (kinds: typeof document.gates, installed: boolean) =>
    kinds.flatMap((each) => (each.installed === installed ? each.kind : []));
  printResult(options, document, () => [
    styled("bold", `bl ${document.version}`),
    ...facts({
      sandbox: document.sandbox,
      runners: [...names(document.runners, true), ...document.configured_runners].join(", "),
      gates: names(document.gates, true).join(", "),
      "not installed": [...names(document.runners, false), ...names(document.gates, false)].join(", "),
      "by default": showLimits(document.default_bounds),
      catalog: `${document.catalog_loops} loops`,
      "graph nodes": document.graph.node_kinds.join(", "),
      "MCP tools": TOOL_NAMES.join(", "),
      evidence: EVIDENCE_CONTRACTS.map(({ id, tool }) => `${id}, from ${tool}`),
    }),
  ]);
  return EXIT.done;
}
