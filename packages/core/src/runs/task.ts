// A task as a caller asks for it who cannot be asked which checks are meant.
import { readAnyRun } from "../ledger/read.ts";
import type { Engine } from "../prepare/config/engine.ts";
import type { Job } from "../prepare/job/job.ts";
import { type TaskRequest, taskJob } from "../prepare/job/task.ts";
import { checksFor } from "../prepare/tasks/project-checks.ts";
import { followUpJob } from "./follow-up.ts";
import { findRunDir } from "./records/find.ts";

export interface TaskOptions extends Omit<TaskRequest, "kind"> {
  /** Asks for no new test. */
  refactor?: boolean;
  /** The run whose result to go on from. */
  from?: string;
}

/** Without `checks`, they are those of the earlier run, or else the project's. */
export function jobOfTask(engine: Engine, { refactor, from, ...rules }: TaskOptions): Job {
  const request: TaskRequest = { ...rules, kind: refactor ? "refactor" : "change" };
  return from === undefined
    ? taskJob(engine, { ...request, checks: checksFor(engine, request.checks) })
    : followUpJob(engine, readAnyRun(findRunDir(engine.project, from)), request);
}
