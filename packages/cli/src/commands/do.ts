import path from "node:path";
import { Refusal } from "@bounded-loops/core";
import { type TaskRequest, taskJob } from "@bounded-loops/core/internal/prepare";
import { followUpJob, prepareRun } from "@bounded-loops/core/internal/runs";
import { readTextFile, TASK_BYTES } from "@bounded-loops/core/internal/system";
import type { TaskPlan } from "@bounded-loops/graph";
import type { ExitCode } from "../exit.ts";
import { launch } from "../launch.ts";
import { locateRun } from "../locate.ts";
import { placementOf } from "../placement.ts";
import { engineFor } from "../plugins.ts";
import { retryingWithFlags } from "../remember-flags.ts";
import { type RunFlags, requestFrom } from "../run-flags.ts";
import { chooseChecks } from "./choose-checks.ts";

export interface DoFlags extends RunFlags, Omit<TaskRequest, "task" | "checks" | "kind"> {
  check?: string[];
  taskFile?: string;
  list?: string;
  refactor?: boolean;
  testFirst?: boolean;
  reviewTests?: boolean;
  from?: string;
}

/** The words of a task that was typed without quotes are one task. */
export function taskFrom(words: string[], { taskFile, list }: DoFlags): string | undefined {
  if ([words.length > 0, taskFile, list].filter(Boolean).length > 1)
    throw new Refusal("give one of a task, --task-file and --list");
  if (list !== undefined) return undefined;
  const task = taskFile === undefined ? words.join(" ") : readTextFile(taskFile, TASK_BYTES);
  if (task.trim() === "") throw new Refusal('name a task, as in: bl do "Add percentage discounts to the cart"');
  return task;
}

async function planFrom(task: string | undefined, flags: DoFlags): Promise<TaskPlan | string> {
  const { list = "", testFirst, reviewTests } = flags;
  if (task !== undefined) return testFirst || reviewTests ? { testFirst: task, reviewTests } : task;
  const { readTodoList } = await import("@bounded-loops/core/internal/tasks");
  return { list: { name: path.basename(list), items: readTodoList(list) } };
}

export async function doTask(words: string[], flags: DoFlags): Promise<ExitCode> {
  const plan = await planFrom(taskFrom(words, flags), flags);
  const local = await engineFor(flags);
  const earlier = flags.from === undefined ? undefined : locateRun(flags.from, flags).run;
  const checks = earlier ? flags.check : await chooseChecks(local, flags);
  const rules = { ...flags, checks, kind: flags.refactor ? ("refactor" as const) : undefined };
  if (typeof plan !== "string")
    return (await import("./graph/tasks.ts")).runTasks(await placementOf(local, flags), plan, rules, flags);

  return retryingWithFlags(local, flags, async (opened) => {
    const { engine, temporal } = await placementOf(opened, flags);
    const request = { ...rules, task: plan };
    const job = earlier ? followUpJob(engine, earlier, request) : taskJob(engine, request);
    const prepared = await prepareRun(engine, job, { ...requestFrom(flags), control: flags.control });
    return launch("do", prepared, flags, { temporal });
  });
}
