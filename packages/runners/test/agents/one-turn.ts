import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import type { Io, Usage } from "@bounded-loops/core";
import {
  CALC,
  type Files,
  loopbackOnly,
  project,
  type Routes,
  type Script,
  scriptedModel,
  temporaryFolder,
  toolPath,
  writeFiles,
} from "@bounded-loops/test-support";
import plugin from "../../src/index.ts";
import type { AgentCli } from "./suite.ts";

/** The runner that the engine would be given in this environment. */
export async function create(runner: string, env: Record<string, string | undefined>, options = {}) {
  const kind = plugin.runners[runner];
  return kind.create(kind.options.parse(options), { env, packageDir: undefined, gate: undefined });
}

/** A home folder with these files, each as text or as JSON. */
export function home(files: Record<string, object | string> = {}) {
  const spelled = Object.entries(files).map(([name, is]) => [name, typeof is === "string" ? is : JSON.stringify(is)]);
  return writeFiles(temporaryFolder(), Object.fromEntries(spelled));
}

interface Surroundings {
  files?: Files;
  /** Files in the user's home, given the model's URL. */
  home?: (url: string) => Files;
  env?: Record<string, string | undefined>;
  routes?: Routes;
  prompt?: string;
}

/** One turn of the real agent, offline, with no engine and nothing hidden or read-only: as under `--isolation none`. */
export async function oneTurn(
  cli: AgentCli,
  script: Script,
  { files = CALC, home, env, routes, prompt = "Mend the area." }: Surroundings = {},
) {
  const network = await loopbackOnly();
  const model = await scriptedModel(network, script, routes);
  const repo = project(files, { env: { PATH: toolPath(cli.runner), ...cli.env(model.url), ...env } });
  writeFiles(repo.home, home?.(model.url) ?? {});
  const runner = await create(cli.runner, repo.env, { model: cli.model });

  async function exec(argv: string[], io: Io) {
    const { PATH, HOME, TMPDIR } = repo.env;
    const ownProcesses = "bwrap --dev-bind / / --unshare-pid --proc /proc --die-with-parent".split(" ");
    const [file, ...args] = [...network.prefix, ...(process.platform === "linux" ? ownProcesses : []), ...argv];
    const child = spawn(file, args, { cwd: repo.dir, env: { PATH, HOME, TMPDIR, ...io.env } });
    io.signal.addEventListener("abort", () => child.kill("SIGKILL"));
    child.stdin.on("error", () => {}).end(io.stdin);
    for (const stream of ["stdout", "stderr"] as const) {
      createInterface(child[stream]).on("line", (line) => io.onLine(line, stream));
    }
    const [code] = await once(child, "close");
    return { code, output: "" };
  }

  const calls = new Map<string, Usage>();
  const doings: string[] = [];
  const turn = await runner.work({
    ...{ dir: repo.dir, cwd: repo.dir, scratch: temporaryFolder(), lap: 1, prompt, left: {} },
    signal: new AbortController().signal,
    exec,
    spent: (usage) => calls.set(usage.id, usage),
    doing: (activity) => doings.push(activity),
  });
  return { turn, calls: [...calls.values()], doings, model, repo, runner };
}
