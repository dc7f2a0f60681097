// Finds graphs: by path, among the project's saved ones, and among those that ship beside the bundle.
import { existsSync, statSync } from "node:fs";
import path from "node:path";
import { Refusal } from "@bounded-loops/core";
import type { Engine } from "@bounded-loops/core/internal/prepare";
import { entriesOf, type Project, suggest } from "@bounded-loops/core/internal/system";
import { GraphRefusal, manifestIn, readManifest } from "@bounded-loops/graph";
import { SHIPPED_DIR } from "./catalog/shipped.ts";

const ENDING = /\.(ya?ml|json)$/;

interface NamedGraph {
  /** What `bl graph run` takes for it. */
  name: string;
  origin: "saved" | "shipped";
  path: string;
}

export interface ListedGraph extends NamedGraph {
  description: string;
  digest: string | null;
  node_ids: string[];
  /** Why its manifest cannot be read. */
  error: string | null;
}

function graphsIn(folder: string, origin: NamedGraph["origin"]): NamedGraph[] {
  return entriesOf(folder).flatMap((entry) => {
    const name = path.basename(entry);
    const inner = manifestIn(entry);
    if (inner) return { name, origin, path: inner };
    return ENDING.test(name) ? { name: name.replace(ENDING, ""), origin, path: entry } : [];
  });
}

/** A saved graph hides a shipped one of the same name. */
const namedGraphs = ({ dir }: Project): NamedGraph[] =>
  [...graphsIn(path.join(dir, "graphs"), "saved"), ...graphsIn(path.join(SHIPPED_DIR, "graphs"), "shipped")].filter(
    (graph, index, all) => all.findIndex(({ name }) => name === graph.name) === index,
  );

/** Resolves a path, else a saved graph, else a shipped one. */
export function findGraph(project: Project, given: string): string {
  if (given.includes("/") || manifestIn(given) || statSync(given, { throwIfNoEntry: false })?.isFile()) return given;
  const graphs = namedGraphs(project);
  const found = graphs.find(
    ({ name, path: file }) => name === given || file === path.join(project.dir, "graphs", given),
  );
  if (found) return found.path;
  if (ENDING.test(given) || existsSync(given)) return given;
  const names = graphs.map(({ name }) => name);
  throw new GraphRefusal("unreadable", undefined, `there is no graph named ${given}.`, suggest(given, names));
}

export const listGraphs = ({ project, env }: Pick<Engine, "project" | "env">): ListedGraph[] =>
  namedGraphs(project).map((graph) => {
    try {
      const { description = "", digest, nodes } = readManifest(graph.path, env);
      return { ...graph, description, digest, node_ids: nodes.map(({ declared }) => declared.id), error: null };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return { ...graph, description: "", digest: null, node_ids: [], error: error.message };
    }
  });
