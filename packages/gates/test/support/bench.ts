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
 * verdict on the base with these files changed (null deletes one), weighed against lap 0.
 */
export async function bench(spec, base, { env = {}, packageDir = undefined, prepare = (_dir: string) => {} } = {}) {
  const gate = await makeGate(typeof spec === "string" ? { kind: "command", run: spec } : spec, packageDir);
  const root = temporaryFolder();
  const [dir, scratch] = [path.join(root, "my tree"), path.join(root, "scratch")];

  async function exec([program, ...args]: string[], io = {}) {
    const { PATH, HOME, RUSTUP_HOME } = process.env;
    const variables = { PATH, HOME, RUSTUP_HOME, LANG: "C.UTF-8", ...env, ...io.env };
    const child = spawn(program, args, { cwd: dir, env: variables, stdio: ["ignore", "pipe", "pipe"] });
    const chunks: string[] = [];
    for (const stream of ["stdout", "stderr"]) {
      child[stream].setEncoding("utf8").on("data", (text) => chunks.push(text));
      createInterface(child[stream]).on("line", (line) => io.onLine?.(line, stream));
    }
    const [code] = await once(child, "close");
    return { code, output: chunks.join("") };
  }

  async function check(lap: number, edits, baseline) {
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
    const verdict = await gate.check({ dir, cwd: dir, scratch, lap, signal, exec, files: names, changed, read });
    return weighEvidence(Verdict.parse(verdict), baseline);
  }

  const first = await check(0, {}, []);
  return { gate, first, after: (edits) => check(1, edits, first.counts ?? []) };
}

/** A verdict's status and summary on one line. */
export const gist = ({ status, summary }) => `${status}: ${summary}`;
