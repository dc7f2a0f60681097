import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, rmSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { temporaryFolder, writeFiles } from "@bounded-loops/test-support";
import { Verdict } from "../../../core/src/model/verdict.ts";
import { weighEvidence } from "../../../core/src/model/weigh.ts";
import plugin from "../../src/index.ts";

/** Makes a gate as the engine does, from its block in a manifest. */
export async function makeGate({ kind, ...options }, packageDir?: string) {
  const host = { packageDir, inputs: {}, env: {}, gate: (spec) => makeGate(spec, packageDir) };
  return plugin.gates[kind].create(plugin.gates[kind].options.parse(options), host);
}

/**
 * One gate on real files and processes, without the engine. `first` is its verdict at lap 0, and `after(edits)` its
 * verdict on the base with these files changed (null deletes one), weighed against lap 0. `reported` is lap 0's
 * verdict as the gate gave it, with each test, and `only(tests, edits)` that of a narrowed run.
 */
export async function bench(spec, base, { env = {}, packageDir = undefined, prepare = (_dir: string) => {} } = {}) {
  const gate = await makeGate(typeof spec === "string" ? { kind: "command", run: spec } : spec, packageDir);
  const root = temporaryFolder();
  const [dir, scratch] = [path.join(root, "my tree"), path.join(root, "scratch")];

  const { PATH, HOME, RUSTUP_HOME } = process.env;
  const variables = () => ({ PATH, HOME, RUSTUP_HOME, LANG: "C.UTF-8", ...env });
  const variable = (name: string) => variables()[name];

  async function exec([program, ...args]: string[], io = {}) {
    const child = spawn(program, args, {
      cwd: dir,
      env: { ...variables(), ...io.env },
      stdio: ["ignore", "pipe", "pipe"],
    });
    const chunks: string[] = [];
    for (const stream of ["stdout", "stderr"]) {
      child[stream].setEncoding("utf8").on("data", (text) => chunks.push(text));
      createInterface(child[stream]).on("line", (line) => io.onLine?.(line, stream));
    }
    const [code] = await once(child, "close");
    return { code, output: chunks.join("") };
  }

  function layOut(lap: number, edits) {
    const files = Object.fromEntries(Object.entries({ ...base, ...edits }).filter(([, content]) => content !== null));
    for (const folder of [dir, scratch]) {
      rmSync(folder, { recursive: true, force: true });
      mkdirSync(folder);
    }
    prepare(writeFiles(dir, files));
    const read = async (name: string, from?: string) => {
      const content = (from === "base" ? base : files)[name];
      return content === undefined ? undefined : Buffer.from(content);
    };
    const { signal } = new AbortController();
    const [names, changed] = [Object.keys(files), Object.keys(edits)];
    return { dir, cwd: dir, scratch, lap, signal, exec, variable, files: names, changed, read };
  }
  const check = async (lap: number, edits) => Verdict.parse(await gate.check(layOut(lap, edits)));

  const reported = await check(0, {});
  const first = weighEvidence(reported, []);
  return {
    gate,
    reported,
    first,
    after: async (edits) => weighEvidence(await check(1, edits), first.counts ?? []),
    only: async (tests, edits = {}) => Verdict.optional().parse(await gate.checkOnly(layOut(1, edits), tests)),
  };
}

/** Every test in a verdict, as `checkOnly` takes them. */
export const testsIn = ({ counts = [] }) =>
  counts.flatMap(({ source, tests = [] }) => tests.map((test) => ({ ...test, source })));

/** A verdict's status and summary on one line. */
export const gist = ({ status, summary }) => `${status}: ${summary}`;
