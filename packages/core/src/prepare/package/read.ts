import { existsSync, realpathSync } from "node:fs";
import path from "node:path";
import type { Bounds } from "../../model/bounds.ts";
import { isFolder, isWithin } from "../../system/disk.ts";
import { readTextFile, TASK_BYTES } from "../../system/input/text-file.ts";
import type { Where } from "../../system/input/validate.ts";
import { readYamlFile } from "../../system/input/yaml-file.ts";
import { Refusal } from "../../system/refusal.ts";
import { refuseConflictingKeys } from "./contract-rules.ts";
import { BoundsFile, LoopFile } from "./manifest.ts";

export interface LoopPackage {
  dir: string;
  loop: LoopFile;
  /** Locates a key in loop.yaml, for later errors. */
  where: Where;
  boundsFile: BoundsFile;
  bounds: Partial<Bounds>;
  needsApproval: boolean;
  prompt: string;
  memory: string;
}

const IN_PLACE_OF_A_LOOP = [
  ["loop.yml", "Rename loop.yml to loop.yaml."],
  ["graph.yaml", "It has a graph, which goes to bl graph."],
] as const;

const CONTENTS = {
  spec: "the task",
  bounds: "the limits, such as max_iterations: 10",
  memory: "what every lap should know",
};

/** Reads and checks a package's own files. It runs nothing. */
export function readLoopPackage(given: string): LoopPackage {
  const folder = path.basename(given) === "loop.yaml" ? path.dirname(given) : given;
  if (!existsSync(folder)) throw new Refusal(`${folder} does not exist`);
  if (!isFolder(folder)) {
    const fix = /graph.*\.(ya?ml|json)$/.test(folder)
      ? "A graph goes to bl graph."
      : "Your own file goes in as --input PORT=FILE, and bl loops search finds a loop for it.";
    throw new Refusal(`${folder} is a file, and a loop is a folder or a name. ${fix}`);
  }
  if (!existsSync(path.join(folder, "loop.yaml"))) {
    const [, fix = "bl new --list shows templates for one."] =
      IN_PLACE_OF_A_LOOP.find(([name]) => existsSync(path.join(folder, name))) ?? [];
    throw new Refusal(`${folder} is not a loop package: it has no loop.yaml. ${fix}`);
  }
  const dir = realpathSync(folder);
  const { value: loop, where } = readYamlFile(path.join(folder, "loop.yaml"), LoopFile, { "bounds.yaml": BoundsFile });
  refuseConflictingKeys(loop, where);
  function named(key: "spec" | "bounds" | "memory"): string {
    const file = path.join(folder, loop[key]);
    if (!existsSync(file)) throw new Refusal(`${file} does not exist. Create it, with ${CONTENTS[key]}`);
    if (!isWithin(dir, realpathSync(file))) throw new Refusal(`${where([key])} is a link that leaves the package`);
    return file;
  }

  const boundsFile = readYamlFile(named("bounds"), BoundsFile, { "loop.yaml": LoopFile }).value;
  const { require_approval, quarantine_inputs, schema, sandbox, trace, ...bounds } = boundsFile;
  return {
    dir,
    loop,
    where,
    boundsFile,
    bounds,
    needsApproval: require_approval ?? loop.rung !== "L1",
    prompt: readTextFile(named("spec"), TASK_BYTES),
    memory: existsSync(path.join(folder, loop.memory)) ? readTextFile(named("memory"), TASK_BYTES) : "",
  };
}
