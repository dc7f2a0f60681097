// Running a loop from a program. The call itself is the consent that the command line would ask for.
import path from "node:path";
import type * as z from "zod";
import { readRun } from "../ledger/read.ts";
import type { Event } from "../model/events.ts";
import type { Spec } from "../model/plan.ts";
import { type EngineOptions, openEngine } from "../prepare/config/engine.ts";
import { type ImproveRequest, improveJob } from "../prepare/job/improve.ts";
import type { Job, SettingsRequest } from "../prepare/job/job.ts";
import { type PackageRequest, packageJob } from "../prepare/job/package.ts";
import { type UntilRequest, untilJob } from "../prepare/job/until.ts";
import { readLoopPackage } from "../prepare/package/read.ts";
import type { Preview } from "../prepare/preview.ts";
import { checksFor } from "../prepare/tasks/project-checks.ts";
import { type PreparedRun, prepareResume, prepareRun } from "../runs/prepare.ts";
import { findRunDir } from "../runs/records/find.ts";
import { type RunSummary, summarize } from "../runs/records/summary.ts";
import { startRun } from "../runs/start.ts";
import { jobOfTask, type TaskOptions } from "../runs/task.ts";
import { validate } from "../system/input/validate.ts";
import { Refusal } from "../system/refusal.ts";
import {
  DoTaskOptions,
  ImproveOptions,
  inOptions,
  ResumeOptions,
  RunLoopOptions,
  UntilOptions,
} from "./library-options.ts";

export interface LoopOptions
  extends Pick<EngineOptions, "plugins" | "cwd">,
    Omit<SettingsRequest, "optionalFailures" | "agentDefaults"> {
  /** Stops the run, which ends as KILLED with its edits kept. */
  signal?: AbortSignal;
  /** Called with each event once it is in the ledger. If it throws, the run is stopped and the call rejects. */
  onEvent?(event: Event): void;
  /** Shown what will run, before anything does. If it returns false, the run is refused. */
  confirm?(preview: Preview): boolean | Promise<boolean>;
}

interface NewRun extends Omit<LoopOptions, "runner"> {
  /** A runner's name, or its kind with options. */
  runner?: string | Spec;
  runId?: string;
}

/** Runs a loop on the git repository at `cwd` until every gate passes, as `bl until` does. */
export async function until(options: NewRun & UntilRequest): Promise<RunSummary> {
  const engine = await open(UntilOptions, options);
  return start(await prepareRun(engine, ...withRunner(untilJob(engine, options), options)), options);
}

/** Runs any task on the git repository at `cwd`, as `bl do` does. It ends PAUSE at best: only a person makes it DONE. */
export async function doTask(options: NewRun & TaskOptions): Promise<RunSummary> {
  const engine = await open(DoTaskOptions, options);
  return start(await prepareRun(engine, ...withRunner(jobOfTask(engine, options), options)), options);
}

/** Lowers or raises the number that a command prints, on the git repository at `cwd`, as `bl improve` does. */
export async function improve(options: NewRun & ImproveRequest): Promise<RunSummary> {
  const engine = await open(ImproveOptions, options);
  const job = improveJob(engine, { ...options, checks: checksFor(engine, options.checks) });
  return start(await prepareRun(engine, ...withRunner(job, options)), options);
}

/** Runs the loop package in the folder `loop`, as `bl run` does. */
export async function runLoop(options: NewRun & PackageRequest & { loop: string }): Promise<RunSummary> {
  const engine = await open(RunLoopOptions, options);
  const job = packageJob(engine, readLoopPackage(path.resolve(engine.cwd, options.loop)), options);
  return start(await prepareRun(engine, ...withRunner(job, options)), options);
}

/** Resumes a run, as `bl resume` does. */
export async function resume(
  options: LoopOptions & { runId: string; answer?: string; setup?: string; allow?: readonly string[] },
): Promise<RunSummary> {
  const engine = await open(ResumeOptions, options);
  const run = readRun(findRunDir(engine.project, options.runId));
  return start(await prepareResume(engine, run, options), options);
}

function open(schema: z.ZodType, options: Pick<EngineOptions, "plugins" | "cwd">) {
  validate(schema, options, inOptions);
  return openEngine({ plugins: options.plugins, cwd: options.cwd });
}

/** A runner with options replaces the loop's own. */
function withRunner(job: Job, { runner, ...request }: NewRun): [Job, SettingsRequest] {
  if (typeof runner !== "object") return [job, { ...request, runner }];
  const where = (keys: readonly PropertyKey[]) => inOptions(["runner", ...keys]);
  return [
    { ...job, runner: { spec: runner, where } },
    { ...request, runner: runner.kind },
  ];
}

async function start(prepared: PreparedRun, { confirm, signal, onEvent }: NewRun): Promise<RunSummary> {
  if (confirm && !(await confirm(prepared.preview))) throw new Refusal("the run was not confirmed");
  const listener = new AbortController();
  const thrown: unknown[] = [];
  const run = await startRun(prepared, {
    signal: AbortSignal.any([listener.signal, ...(signal ? [signal] : [])]),
    onEvent(event) {
      try {
        // A listener gets its own copy, since the event is part of the state that decides the run.
        if (thrown.length === 0) onEvent?.(structuredClone(event));
      } catch (error) {
        thrown.push(error);
        listener.abort("onEvent threw");
      }
    },
  });
  if (thrown.length > 0) throw thrown[0];
  return summarize(run);
}
