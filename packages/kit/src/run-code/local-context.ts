// A gate's context with no sandbox, for the tests of a checker.
import { spawnSync } from "node:child_process";
import { mkdtemp, realpath, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import type { GateContext } from "@bounded-loops/core";
import type { CheckSubject } from "../run/tree.ts";

export async function withContext<Result>(subject: CheckSubject, use: (context: GateContext) => Promise<Result>) {
  const { now, base, changed, settings } = subject;
  const scratch = await realpath(await mkdtemp(path.join(tmpdir(), "bl-checker-")));
  const variables: Record<string, string | undefined> = { PATH: process.env.PATH, HOME: scratch };
  return use({
    ...{ dir: scratch, cwd: scratch, scratch, lap: 1, signal: new AbortController().signal },
    ...{ files: now.paths, changed, settings },
    variable: (name) => variables[name],
    async read(file, from) {
      const bytes = (from === "base" ? base : now).read(file)?.bytes();
      return bytes && Buffer.from(bytes);
    },
    async exec([program = "", ...args], { env, onLine } = {}) {
      const run = spawnSync(program, args, { env: { ...variables, ...env }, encoding: "utf8", timeout: 60_000 });
      for (const stream of ["stdout", "stderr"] as const)
        for (const line of run[stream].split("\n")) onLine?.(line, stream);
      return { code: run.status, output: run.stdout + run.stderr };
    },
  }).finally(() => rm(scratch, { recursive: true, force: true }));
}
