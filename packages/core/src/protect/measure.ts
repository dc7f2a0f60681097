// What a measured command depends on, beyond what a gate would. A gate's data may be the thing to fix, but a
// benchmark's is its workload, and shrinking that is no gain.
import type { BaseFiles, Rule } from "../model/protection.ts";
import { exactly, matcher } from "./paths/globs.ts";
import { folderOf, nameOf, resolve } from "./paths/paths.ts";
import { Tree } from "./paths/tree.ts";
import { followCommand } from "./trace/command.ts";
import { isInSource, isNamedAsBenchmark, isNamedAsProgram } from "./trace/roles.ts";
import { START, Trace } from "./trace/trace.ts";

const DATA = /\.(jsonl?|ndjson|[ct]sv|txt|log|xml|ya?ml|bin|dat|in|gz|zip|parquet|db|sqlite3?)$/i;
const MANIFEST = /^(package|[tj]sconfig|composer|pom|requirements|CMakeLists|pnpm-)|lock/;
const MOST_SCRIPTS = 100;

export interface MeasureFiles {
  /** The scripts that do the measuring. */
  scripts: string[];
  /** The data that they give to the project's code. */
  inputs: string[];
}

export async function measureFiles(argv: string[], base: BaseFiles): Promise<MeasureFiles> {
  const tree = new Tree(base);
  const trace = new Trace(tree, followCommand);
  await trace.follow(argv, START);
  const isScript = matcher(trace.rules.flatMap(({ role, part, globs }) => (role === "check" && !part ? globs : [])));
  const run = base.tree.paths(isScript).slice(0, MOST_SCRIPTS);
  // A command such as `wc -c data.json` runs none of the project's code, and measures the very file that it names.
  if (run.length === 0 && trace.subjects.size === 0 && !trace.testsRun) return { scripts: [], inputs: [] };

  const isBenchmark = (path: string) => isNamedAsBenchmark(path) && !path.includes("node_modules/");
  // A script that only prints a number gives no verdict, by which a gate's own scripts are known.
  const entries = [...trace.entryScripts].filter((path) => !isNamedAsProgram(path));
  const scripts = [...new Set([...run, ...entries, ...[...trace.subjects].filter(isBenchmark)])];
  const manifests = base.tree.paths((path) => /^(package\.json|Makefile)$/.test(path));
  const texts = await Promise.all([...scripts, ...manifests].map((path) => tree.text(path)));
  const words = new Set([...argv, ...texts].flatMap((text) => text.match(/[\w./-]+/g) ?? []));
  const names = new Set([...words].map(nameOf));
  const folders = new Set(
    [...words].flatMap((word) => ["", ...scripts.map(folderOf)].flatMap((from) => resolve(from, word) || [])),
  );
  const isNamed = (path: string) => names.has(nameOf(path)) || folders.has(folderOf(path));
  const isData = (path: string) => DATA.test(path) && !MANIFEST.test(nameOf(path)) && !isInSource(path);
  return { scripts, inputs: base.tree.paths((path) => isBenchmark(path) || (isData(path) && isNamed(path))) };
}

export async function measureRules(argv: string[], base: BaseFiles): Promise<Rule[]> {
  const { scripts, inputs } = await measureFiles(argv, base);
  const files = [...new Set([...scripts, ...inputs])];
  // A benchmark may take every file that it finds in a folder, so none may be added there either.
  const folderOfBenchmarks = (path: string) => /^(.*\/)?(bench(es|marks?)?|perf)\//i.exec(path)?.[0];
  const globs = files.map((path) => {
    const folder = folderOfBenchmarks(path);
    return folder && !isInSource(path) ? `${exactly(folder.slice(0, -1))}/**` : exactly(path);
  });
  return globs.length > 0 ? [{ role: "check", globs: [...new Set(globs)] }] : [];
}
