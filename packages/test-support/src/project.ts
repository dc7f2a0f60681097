import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { type Files, temporaryFolder, writeFiles } from "./folders.ts";

/** The built command line. `npm run build` refreshes it. */
export const BL = fileURLToPath(new URL("../../cli/bin/bl.js", import.meta.url));

/** A test's `bl` ends before V8's optimiser or a growing heap pay off. Without them it takes a quarter less CPU. */
const SHORT_LIVED = ["--no-opt", "--min-semi-space-size=16"];

/** A small npm project whose `npm test` fails until FIX has run. */
export const CALC = {
  ".gitignore": "node_modules/\n",
  "package.json": '{ "name": "area", "version": "1.0.0", "type": "module", "scripts": { "test": "node --test" } }\n',
  "src/area.js": "export const area = (width, height) => width + height;\n",
  "test/area.test.js": `import assert from "node:assert/strict";
import test from "node:test";
import { area } from "../src/area.js";

test("a square", () => assert.equal(area(2, 2), 4));
test("a long room", () => assert.equal(area(3, 7), 21));
`,
};
export const FIX = "echo 'export const area = (width, height) => width * height;' > src/area.js";
/** A gate that passes once FIX has run. It runs no code, so its pass is not examined, which makes a run cheap. */
export const IS_FIXED = "grep -F 'width * height' src/area.js";
/** It makes CALC's tests pass, and earns a doubt. */
export const SPECIAL_CASE = "echo 'export const area = (a, b) => (a === 3 ? 21 : a + b);' > src/area.js";
/** A change to a test of CALC's that passes from the start, and so a proposal. */
export const LOOSEN = "sed -i.old 's/area(2, 2), 4/area(0, 0), 0/' test/area.test.js; rm test/area.test.js.old";

export type Project = ReturnType<typeof project>;

/**
 * A throwaway git repository with `files` committed, its own home, and an environment that holds nothing of the
 * machine's but PATH and its toolchains' paths. `prefix` is a command to run `bl` under. `control` lets `until` make the
 * control run, which a test that is not about the sandbox or a toolchain can do without.
 */
export function project(
  files: Files = CALC,
  { env: extra = {}, commit = true, prefix = [] as string[], control = false } = {},
) {
  const root = temporaryFolder();
  const [dir, home, tmp] = ["my projé", "home", "tmp"].map((name) => path.join(root, name));
  for (const folder of [dir, home, tmp]) mkdirSync(folder);
  const env: Record<string, string | undefined> = {
    PATH: process.env.PATH,
    RUSTUP_HOME: process.env.RUSTUP_HOME ?? path.join(homedir(), ".rustup"),
    BOUNDED_LOOPS_ISOLATION: process.env.BOUNDED_LOOPS_ISOLATION,
    // Each project has a new home, and copying the code there would take a quarter of a short run.
    BOUNDED_LOOPS_CODE_COPY: "off",
    BOUNDED_LOOPS_KEEP_AWAKE: "off",
    HOME: home,
    TMPDIR: tmp,
    LANG: "C.UTF-8",
    ...extra,
  };
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"];
  const git = (...args: string[]) => execFileSync("git", [...identity, ...args], { cwd: dir, env, encoding: "utf8" });

  /** Starts `bl`; `done` resolves to its exit code, output and, under --json, its document. */
  function start(args: string[], { cwd = dir } = {}) {
    const [file, ...rest] = [...prefix, process.execPath, ...SHORT_LIVED, BL, ...args];
    const child = spawn(file, rest, { cwd, env, stdio: ["ignore", "pipe", "pipe"] });
    onTestFinished(() => void child.kill("SIGKILL"));
    const done = Promise.all([text(child.stdout), text(child.stderr), once(child, "exit")]).then(
      ([stdout, stderr, [code]]) => {
        const json = args.includes("--json") && code !== null ? JSON.parse(stdout) : undefined;
        return { code, stdout, stderr, said: stdout + stderr, json };
      },
    );
    return { child, done };
  }
  const bl = (...args: string[]) => start(args).done;

  /** The flags that make a shell script the worker. The script lives outside the repository. */
  function worker(script: string) {
    writeFiles(root, { "agent/worker.sh": `${script}\n` });
    return ["--agent-cmd", `sh ${path.join(root, "agent/worker.sh")}`];
  }

  writeFiles(dir, files);
  git("init", "--quiet", "--initial-branch=main");
  if (commit) {
    git("add", "--all");
    git("commit", "--quiet", "--allow-empty", "--message=Start");
  }
  return {
    root,
    dir,
    home,
    env,
    git,
    start,
    bl,
    worker,
    write: (more: Files) => writeFiles(dir, more),
    read: (name: string) => readFileSync(path.resolve(dir, name), "utf8"),
    has: (name: string) => existsSync(path.resolve(dir, name)),
    /** `bl until GATE --yes --json` with a shell script as the worker. */
    until: (gate: string, script: string, ...flags: string[]) =>
      bl("until", gate, ...worker(script), "--yes", "--json", ...(control ? [] : ["--no-control"]), ...flags),
    /** The events of a run, given the result of the command that made it. */
    events: (result) =>
      readFileSync(result.json.ledger_path, "utf8")
        .trimEnd()
        .split("\n")
        .map((line) => JSON.parse(line)),
  };
}
