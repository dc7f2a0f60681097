// Any task on the user's own repository, whether its checks pass or not. Only a person ends it.
import type { TaskKind } from "../../model/plan.ts";
import { Refusal } from "../../system/refusal.ts";
import type { Engine } from "../config/engine.ts";
import type { GateRequest, Job } from "./job.ts";
import { type UntilRequest, untilJob } from "./until.ts";

export interface TaskRequest extends Omit<UntilRequest, "gates" | "task"> {
  task: string;
  /** All must pass, but for the tests that fail at lap 0. */
  checks?: readonly GateRequest[];
  /** By default `change`. */
  kind?: TaskKind;
}

export function taskJob(engine: Engine, { checks = [], kind = "change", ...request }: TaskRequest): Job {
  if (request.task.trim() === "") throw new Refusal("the task is empty");
  const job = untilJob(engine, { ...request, gates: checks });
  return { ...job, taskKind: kind, needsApproval: true, mustFailFirst: false };
}
