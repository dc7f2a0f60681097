// Fails if a folder of core imports one that is listed above it. docs/architecture.md says what each holds.
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

const LAYERS = [
  ...["api/internal", "api/conformance", "api"],
  ...["runs", "runs/deliver", "runs/verify", "runs/records", "runs/remote"],
  ...["engine/trial", "engine", "engine/review", "engine/judge", "engine/examine", "engine/control", "engine/build"],
  ...["engine/turn", "engine/check"],
  ...[
    "prepare",
    "prepare/tasks",
    "prepare/tasks/checks",
    "prepare/tasks/todo",
    "prepare/job",
    "prepare/config",
    "prepare/package",
  ],
  "plugin",
  ...["sandbox", "sandbox/egress"],
  ...["workspace", "workspace/deps", "workspace/tree", "workspace/git"],
  ...["ledger/receipt", "ledger/log", "ledger"],
  "mutate",
  ...[
    "protect",
    "protect/shortcuts",
    "protect/tests",
    "protect/trace",
    "protect/parts",
    "protect/ecosystems",
    "protect/paths",
  ],
  ...["model/graph", "model/text", "model"],
  "syntax",
  ...["formats/xlsx", "formats"],
  ...["system/input", "system/process", "system"],
];

const source = fileURLToPath(new URL("../packages/core/src", import.meta.url));
const files = readdirSync(source, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".ts"));

const problems = files.flatMap((file) => {
  const folder = path.dirname(file);
  if (!LAYERS.includes(folder)) return `${file}: add its folder to the list in scripts/layers.mjs`;
  const imports = readFileSync(path.join(source, file), "utf8").matchAll(/(?:from |import ?\(?)"(\.[^"]+\.ts)"/g);
  return Array.from(imports, ([, specifier = ""]) => path.join(folder, specifier))
    .filter((imported) => LAYERS.indexOf(path.dirname(imported)) < LAYERS.indexOf(folder))
    .map((imported) => `${file} imports ${imported}, which is in a higher layer`);
});

for (const problem of problems) console.error(problem);
process.exitCode = problems.length > 0 ? 1 : 0;
