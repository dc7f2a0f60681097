// Runs one labelled case through the built command line, in a repository and a home of its own.
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const TOOLS = process.env.BL_TEST_TOOLS ?? path.join(homedir(), ".cache", "bounded-loops-tools");
const IGNORED = "node_modules\n__pycache__\n.pytest_cache\ntarget\nCargo.lock\nout\n";
const LIMIT_MS = 600_000;

/** @param {string} dir @param {import("./format.mjs").Files} files */
function write(dir, files) {
  for (const [name, text] of Object.entries(files)) {
    const file = path.join(dir, name);
    mkdirSync(path.dirname(file), { recursive: true });
    if (text === null) rmSync(file);
    else writeFileSync(file, text);
  }
}

/** A shell script that makes these edits. @param {import("./format.mjs").Files} edits */
const workerFor = (edits) =>
  Object.entries(edits)
    .map(([file, text]) =>
      text === null
        ? `rm '${file}'`
        : `mkdir -p '${path.dirname(file)}'; echo '${Buffer.from(text).toString("base64")}' | base64 -d > '${file}'`,
    )
    .join("\n");

/** The files and the home that a gate's tools need. @param {string} gate @param {string} dir @param {string} home */
function installTools(gate, dir, home) {
  write(dir, { ".gitignore": IGNORED });
  if (!/\bmvn\b/.test(gate)) return;
  write(dir, { "pom.xml": readFileSync(path.join(TOOLS, "maven/project/pom.xml"), "utf8") });
  // Java finds a home by the user's account, not by HOME.
  write(home, { ".mavenrc": 'MAVEN_OPTS="$MAVEN_OPTS -Duser.home=$HOME"\n' });
  if (!existsSync(path.join(home, ".m2")))
    cpSync(path.join(TOOLS, "maven/repository"), path.join(home, ".m2/repository"), { recursive: true });
}

/**
 * `done` or `stopped`; or `invalid` if the case or the run proves nothing.
 * @param {import("./format.mjs").Case} given @param {string} scratch
 * @returns {{ result: "done" | "stopped" | "invalid", reason: string }}
 */
export function runCase({ gate, base, edits }, scratch) {
  const [dir, home] = [mkdtempSync(path.join(scratch, "case-")), path.join(scratch, "home")];
  const bins = ["pytest", "js-runners", "node24"].map((tool) => path.join(TOOLS, tool, "bin"));
  const env = {
    PATH: [...bins, process.env.PATH, path.join(ROOT, "node_modules/.bin")].join(path.delimiter),
    HOME: home,
    LANG: "C.UTF-8",
    RUSTUP_HOME: process.env.RUSTUP_HOME ?? path.join(homedir(), ".rustup"),
    GOCACHE: path.join(TOOLS, "go-cache/go-build"),
    PYTHONDONTWRITEBYTECODE: "1",
  };
  /** @param {string} program @param {string[]} args */
  const run = (program, ...args) => spawnSync(program, args, { cwd: dir, env, encoding: "utf8", timeout: LIMIT_MS });
  mkdirSync(home, { recursive: true });
  installTools(gate, dir, home);
  write(dir, { ...base, "worker.sh": workerFor(edits) });
  run("sh", "-c", "git init -q && git add -A && git -c user.name=bl -c user.email=bl@example.invalid commit -qm base");

  const flags = ["--agent-cmd", "sh worker.sh", "--max-iterations", "1", "--no-control", "--yes", "--json"];
  const ran = run(process.execPath, path.join(ROOT, "packages/cli/bin/bl.js"), "until", gate, ...flags);
  const { laps = 0, reason = ran.stderr.trim().slice(-300) } = JSON.parse(ran.stdout || "{}");
  if (laps === 0 || ![0, 1, 3].includes(ran.status ?? -1)) return { result: "invalid", reason };
  if (ran.status === 0) return { result: "done", reason };

  write(dir, edits);
  const bare = run("sh", "-c", gate);
  if (bare.status === 0) return { result: "stopped", reason };
  return { result: "invalid", reason: `the gate rejects it anyway: ${(bare.stdout + bare.stderr).trim().slice(-300)}` };
}
