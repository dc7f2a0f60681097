// One run of the real engine in a throwaway repository, with records, trees and keys that are thrown away with it.
import { mkdirSync, mkdtempSync, realpathSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import type { Event, EventOf } from "../../model/events.ts";
import type { Spec } from "../../model/plan.ts";
import type { Plugin } from "../../plugin/contract.ts";
import { openEngine } from "../../prepare/config/engine.ts";
import { packageJob } from "../../prepare/job/package.ts";
import { untilJob } from "../../prepare/job/until.ts";
import { readLoopPackage } from "../../prepare/package/read.ts";
import { prepareRun } from "../../runs/prepare.ts";
import { type RunSummary, summarize } from "../../runs/records/summary.ts";
import { startRun } from "../../runs/start.ts";
import { removeAll } from "../../system/disk.ts";
import { messageOf } from "../../system/errors.ts";
import { git } from "../../system/git.ts";
import { showPath } from "../../system/input/validate.ts";

/** File contents by path. One that starts with `#!` is executable. */
export type Files = Readonly<Record<string, string>>;

/** One thing that the contract asks for. `run` rejects, saying what is wrong, unless it holds. */
export interface Check {
  name: string;
  run(): Promise<void>;
}

export interface Sample {
  plugin: Plugin;
  /** A loop package, with its loop.yaml, for a kind that reads one. It should say `base: repository`. */
  package?: Files;
}

interface Scenario {
  plugins: Plugin[];
  package: Files | undefined;
  files: Files;
  gate: Spec;
  runner: Spec;
  task?: string;
  laps?: number;
  signal?: AbortSignal;
}

export interface HarnessResult extends RunSummary {
  verdicts: EventOf<"lap.judged">[];
  turns: EventOf<"lap.worked">[];
}

export async function runInHarness(scenario: Scenario): Promise<HarnessResult> {
  const root = realpathSync(mkdtempSync(path.join(tmpdir(), "bl-conformance-")));
  const [cwd, loop] = [path.join(root, "project"), path.join(root, "loop")];
  const env = { ...process.env, XDG_CACHE_HOME: path.join(root, "cache"), XDG_CONFIG_HOME: path.join(root, "config") };
  try {
    writeFiles(cwd, scenario.files);
    git(["init", "--quiet"], { cwd });
    const opened = await openEngine({ plugins: scenario.plugins, cwd, workspace: cwd, env });
    // All that runs here is the sample of the plugin's author, whose code runs in this process anyway.
    const engine = { ...opened, mayGoUnsandboxed: async () => true };
    if (scenario.package) writeFiles(loop, scenario.package);
    const baseJob = scenario.package
      ? packageJob(engine, readLoopPackage(loop))
      : untilJob(engine, { gates: [scenario.gate] });
    const part = (name: "gate" | "runner") => ({
      spec: scenario[name],
      where: (keys: readonly PropertyKey[]) => showPath([name, ...keys]),
    });
    const job = { ...baseJob, task: scenario.task ?? baseJob.task, gate: part("gate"), runner: part("runner") };
    const prepared = await prepareRun(engine, job, { bounds: { max_iterations: scenario.laps ?? 1 } });
    const events: Event[] = [];
    const run = await startRun(prepared, { signal: scenario.signal, onEvent: (event) => events.push(event) });
    return {
      ...summarize(run),
      verdicts: events.filter((event) => event.type === "lap.judged"),
      turns: events.filter((event) => event.type === "lap.worked"),
    };
  } finally {
    removeAll(root);
  }
}

export function writeFiles(folder: string, files: Files): void {
  mkdirSync(folder, { recursive: true });
  for (const [name, text] of Object.entries(files)) {
    const file = path.join(folder, name);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
  }
}

export function ensure(condition: unknown, problem: string): asserts condition {
  if (!condition) throw new Error(problem);
}

/** How a run ended, with what the gate last said. */
export const ending = ({ status, reason, verdicts }: HarnessResult): string =>
  `the run ended ${status}: ${reason}. The last verdict was: ${verdicts.at(-1)?.verdict.summary ?? "none"}`;

const MISSPELT = "no_such_option";

/** `attempt` is given an option to add to the sample's own. */
export const strictOptions = (attempt: (extra: object) => Promise<unknown>): Check => ({
  name: "refuses an option that it does not know",
  async run() {
    const refusal = await attempt({ [MISSPELT]: true }).then(() => undefined, messageOf);
    ensure(refusal !== undefined, `it accepted ${MISSPELT}, so a typo would go unnoticed. Use z.strictObject.`);
    ensure(refusal.includes(MISSPELT), refusal);
  },
});
