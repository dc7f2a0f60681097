// What the monitor can start. A name from the page is looked up here, and never made into a path.
import path from "node:path";
import { plural } from "@bounded-loops/core/internal/model";
import { type PackageSummary, packageDigest, summarizePackage } from "@bounded-loops/core/internal/prepare";
import type { Project } from "@bounded-loops/core/internal/system";
import { describePlan } from "@bounded-loops/graph";
import type { Library } from "@bounded-loops/web";
import { catalog } from "../catalog/shipped.ts";
import { catalogLoop, loopsIn } from "../catalog.ts";
import { compileFrom, findManifest } from "../commands/graph/source.ts";
import { type ListedGraph, listGraphs } from "../graphs.ts";
import { engineFor } from "../plugins.ts";

const NO_CEILINGS = { max_tokens: null, max_cost_usd: null, max_wallclock_s: null };

export interface Startable {
  item: Library[number];
  /** The command that starts it, and a way to tell whether its files have changed. */
  locate(): { args: string[]; digest(): string | Promise<string> };
}

function loop(origin: "catalog" | "installed", name: string, found: PackageSummary, dirOf: () => string): Startable {
  const { description, roles, gate_kind, error } = found;
  const tags = [...roles, ...(gate_kind ? [`${gate_kind} gate`] : [])];
  return {
    item: { origin, name, description, tags, problem: error ?? undefined },
    locate() {
      const dir = dirOf();
      return { args: ["run", dir], digest: () => packageDigest(dir) };
    },
  };
}

function graph(project: Project, { name, origin, path: file, description, node_ids, error }: ListedGraph): Startable {
  /** A plan's id covers the manifest and each loop package that it names. */
  async function digest() {
    const engine = await engineFor({ workspace: project.root });
    return describePlan(compileFrom(engine, findManifest(engine, file), {}), NO_CEILINGS).plan_id;
  }
  const tags = error ? [] : [plural(node_ids.length, "node")];
  return {
    item: { origin, name, description, tags, problem: error ?? undefined },
    locate: () => ({ args: ["graph", "run", file, "--execute"], digest }),
  };
}

export const startables = (project: Project): Startable[] => [
  ...listGraphs({ project, env: process.env }).map((each) => graph(project, each)),
  ...loopsIn(project.loopsDir).map((dir) => loop("installed", path.basename(dir), summarizePackage(dir), () => dir)),
  ...catalog().map((pinned) => loop("catalog", pinned.name, pinned, () => catalogLoop(project, pinned))),
];
