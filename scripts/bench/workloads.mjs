// What is measured. The worker takes one step a lap and the gate passes on the last, so DONE shows that every lap ran.
import { execFileSync } from "node:child_process";
import { createHash, randomBytes } from "node:crypto";
import { appendFileSync, cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";

/** @param {string} dir @param {Record<string, string>} files */
export function write(dir, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(dir, name)), { recursive: true });
    writeFileSync(path.join(dir, name), text);
  }
  return dir;
}

/** Each script is one process. The gate takes the number of laps. @param {string} at */
const counting = (at) => ({
  [`${at}steps`]: "",
  [`${at}worker.sh`]: `echo step >> ${at}steps\n`,
  [`${at}gate.sh`]: `n=$1; while read -r _; do n=$((n - 1)); done < ${at}steps; echo "$n failing"; [ $n -le 0 ]\n`,
});

/** @param {string} dir @param {number} laps */
export const loopPackage = (dir, laps) =>
  write(dir, {
    ...counting("seed/"),
    "PROMPT.md": "Take one step.\n",
    "bounds.yaml": `max_iterations: ${laps}\nmax_wallclock_s: 900\n`,
    "loop.yaml": `name: count
description: Count up.
pattern: evaluator-optimizer
role: [engineering]
rung: L1
forbid: [seed/gate.sh, seed/worker.sh]
runner: { default: shell, agent_cmd: sh seed/worker.sh }
gate: { kind: command, run: sh seed/gate.sh ${laps} }
`,
  });

/** The arguments that take a `repository` through this many laps. @param {number} laps */
export const until = (laps) => [
  ...["until", `sh gate.sh ${laps}`, "--agent-cmd", "sh worker.sh", "--max-iterations", String(laps)],
  ...["--isolation", "required", "--yes", "--json"],
];

/**
 * A repository as a clone has it, with further files of random hex.
 * @param {string} dir @param {{ files: number, bytes: number, installed?: number, perFolder?: number }} size
 */
export function repository(dir, { files, bytes, installed = 0, perFolder = 100 }) {
  const stream = `${dir}.import`;
  /** @param {string} name @param {string} text */
  const row = (name, text) => `M 100644 inline ${name}\ndata ${text.length}\n${text}\n`;
  const own = Object.entries({ ...counting(""), ".gitignore": "node_modules/\n", "README.md": "Counts.\n" });
  writeFileSync(stream, "commit refs/heads/main\ncommitter Bench <bench@example.invalid> 0 +0000\ndata 0\n");
  for (const [name, text] of own) appendFileSync(stream, row(name, text));
  for (let folder = 0; folder < files / perFolder; folder++) {
    const names = Array.from({ length: perFolder }, (_, index) => `src/d${folder}/f${index}.txt`);
    appendFileSync(stream, names.map((name) => row(name, randomBytes(bytes / 2).toString("hex"))).join(""));
  }
  const script = `git init -q -b main && git -c core.compression=1 fast-import --quiet --depth=0 < "$0" && git reset -q --hard`;
  // Git reads every file that is as new as its index, which in a checkout that is in use few are.
  const settle = "sleep 1 && git update-index -q --refresh --force-write-index";
  execFileSync("sh", ["-c", `${script} && ${settle}`, stream], { cwd: dir, env: { PATH: process.env.PATH } });
  rmSync(stream);
  for (let index = 0; index < installed; index++)
    write(dir, { [`node_modules/p${Math.floor(index / 20)}/${index % 20}.js`]: "module.exports = 0;\n" });
  return dir;
}

/**
 * A copy of a run whose first turn has reported its spend so often that the ledger holds this many events.
 * @param {string} run @param {string} dir @param {number} count
 */
export function lengthened(run, dir, count) {
  cpSync(run, dir, { recursive: true });
  const ledger = path.join(dir, "ledger.jsonl");
  const events = readFileSync(ledger, "utf8")
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  const turn = events.findIndex(({ type }) => type === "lap.started");
  const { ts, clock_ms, lap } = events[turn];
  const reports = Array.from({ length: count - events.length }, (_, tokens) => ({
    ...{ type: "lap.spent", ts, clock_ms, lap },
    spend: { tokens, cost_usd: null },
  }));
  let { prev } = events[0];
  const lines = [...events.slice(0, turn + 1), ...reports, ...events.slice(turn + 1)].map((event) => {
    const line = JSON.stringify(Object.assign({ prev }, event, { prev }));
    prev = createHash("sha256").update(line).digest("hex");
    return `${line}\n`;
  });
  writeFileSync(ledger, lines.join(""));
  return dir;
}

/** Ten layers, of commands and joins by turns. Each node needs two of the layer before. @param {string} dir @param {number} count */
export function graph(dir, count) {
  const width = count / 10;
  const nodes = Array.from({ length: count }, (_, index) => {
    const [layer, place] = [Math.floor(index / width), index % width];
    const needs = layer === 0 ? [] : [place, (place + 1) % width].map((each) => `n${layer - 1}-${each}`);
    return `  n${layer}-${place}: { ${layer % 2 ? "mode: all_successful" : 'run: "true"'}, needs: [${needs}] }\n`;
  });
  return path.join(write(dir, { "graph.yaml": `name: layers\nnodes:\n${nodes.join("")}` }), "graph.yaml");
}
