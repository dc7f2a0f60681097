// Finds the loop packages and graphs that a manifest names, and checks each against its pinned digest.

import { existsSync } from "node:fs";
import path from "node:path";
import { Refusal } from "@bounded-loops/core";
import { type Engine, type LoopPackage, packageDigest, readLoopPackage } from "@bounded-loops/core/internal/prepare";
import { entriesOf, isFolder, memoize } from "@bounded-loops/core/internal/system";
import { type Location, located, problemIn, refuse, within } from "../manifest/problem.ts";
import { type Manifest, manifestIn, readManifest } from "../manifest/read.ts";
import type { Outlined } from "./outline.ts";

/** The loops that are known beyond the manifest's own folder. Each call gives a package's folder. */
interface Catalog {
  /** Throws a refusal if there is none. */
  byName(name: string): string;
  byDigest(digest: string): string | undefined;
}

export interface Packages {
  loopOf(node: Outlined): LoopPackage | undefined;
  graphOf(node: Outlined): Manifest | undefined;
}

export interface Lookup {
  catalog: Catalog;
  /** Further folders whose children are loop packages or graphs. */
  loopRoots?: readonly string[];
}

/** With `onMissing`, a package that is not on this machine is reported to it instead of being refused. */
export function packagesFor(
  { project, cwd, env }: Pick<Engine, "project" | "cwd" | "env">,
  { catalog, loopRoots = [] }: Lookup,
  onMissing?: (message: string) => void,
): Packages {
  const absent = loopRoots.find((root) => !isFolder(path.resolve(cwd, root)));
  if (absent) throw new Refusal(`--loop-roots: ${absent} is not a folder`);
  const near = ({ dir }: Manifest, kind: "loops" | "graphs") =>
    [
      ...loopRoots.map((root) => path.resolve(cwd, root)),
      ...[dir, cwd, project.dir].map((each) => path.join(each, kind)),
    ].flatMap(entriesOf);
  const digestOf = memoize((dir) => unlessRefused(() => packageDigest(dir)));
  const readLoop = memoize(readLoopPackage);
  const readGraph = memoize((file) => readManifest(file, env));

  function loopDir({ declared: { loop: name, loop_package: pin }, manifest }: Outlined): string | undefined {
    const beside = name && path.resolve(manifest.dir, name);
    if (beside && (name.includes("/") || isLoop(beside))) return beside;
    const own = near(manifest, "loops").filter(isLoop);
    const pinned = pin && (own.find((dir) => digestOf(dir) === pin) ?? catalog.byDigest(pin));
    return pinned || (name && (own.find((dir) => path.basename(dir) === name) ?? catalog.byName(name)));
  }

  function graphsFor({ declared: { graph }, manifest }: Outlined): { found: Manifest; file: string }[] {
    if (graph) return [path.resolve(manifest.dir, graph)].map((file) => ({ found: readGraph(file), file }));
    const files = [...entriesOf(manifest.dir), ...entriesOf(path.dirname(manifest.dir)), ...near(manifest, "graphs")];
    return files.flatMap((file) => {
      const found = (manifestIn(file) || /\.(ya?ml|json)$/.test(file)) && unlessRefused(() => readGraph(file));
      return found ? { found, file } : [];
    });
  }

  function find<Found>(place: Location, search: (missing: (what: string, fix: string) => never) => Found) {
    try {
      return search((what, fix) => refuse("package_not_found", place, what, fix));
    } catch (error) {
      const refusal = located(error, "package_not_found", place);
      const problem = problemIn(refusal);
      if (!onMissing || problem?.code !== "package_not_found") throw refusal;
      onMissing(problem.message);
      return undefined;
    }
  }

  return {
    loopOf(node) {
      const { loop: name, loop_package: pin } = node.declared;
      if (!name && !pin) return undefined;
      const place = within(node.place, pin ? "loop_package" : "loop");
      return find(place, (missing) => {
        const dir = loopDir(node);
        if (!dir)
          return missing("is the digest of no loop here", "Install it, or name its parent folder with --loop-roots.");
        const found = readLoop(dir);
        if (pin && digestOf(found.dir) !== pin)
          return missing(
            `is not the digest of ${name}`,
            `Look at what changed. To accept it, pin ${digestOf(found.dir)}`,
          );
        return found;
      });
    },
    graphOf(node) {
      const { graph, graph_package: pin } = node.declared;
      if (!graph && !pin) return undefined;
      const place = within(node.place, pin ? "graph_package" : "graph");
      return find(place, (missing) => {
        // A folder's digest covers the scripts beside the manifest too.
        const match = graphsFor(node).find(
          ({ found, file }) => !pin || found.digest === pin || (isFolder(file) && digestOf(file) === pin),
        );
        if (match) return match.found;
        return missing(
          `is the digest of ${graph ? `something other than ${graph}` : "no graph here"}`,
          "bl graph digest PATH prints a graph's digest.",
        );
      });
    },
  };
}

const isLoop = (dir: string) => existsSync(path.join(dir, "loop.yaml"));

/** A neighbour that cannot be read is not the package that is being looked for. */
function unlessRefused<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}
