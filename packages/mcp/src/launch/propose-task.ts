// A task is one loop. A list, or a task whose tests come first, is a graph.
import { Refusal } from "@bounded-loops/core";
import { checksFor, type Engine } from "@bounded-loops/core/internal/prepare";
import { jobOfTask } from "@bounded-loops/core/internal/runs";
import { compileTasks, type TaskPlan } from "@bounded-loops/graph";
import { type LaunchHost, type Proposal, requestOf } from "./proposal.ts";
import { proposeCompiled } from "./propose-graph.ts";
import { proposeJob } from "./propose-loop.ts";
import type { RequestOf } from "./protocol.ts";

export async function proposeTask(host: LaunchHost, engine: Engine, launch: RequestOf<"do">): Promise<Proposal> {
  const { checks, refactor, from, scope, forbid, allow, held_out: heldOut, setup } = launch;
  const rules = { scope, forbid, allow, heldOut, setup };
  const plan = await planOf(launch);
  if (typeof plan === "string")
    return proposeJob(
      host,
      engine,
      launch,
      jobOfTask(engine, { ...rules, task: plan, checks, refactor, from }),
      "bl do",
    );

  if (from !== undefined) throw new Refusal("from goes with a single task, and not with list or test_first");
  const compiled = compileTasks(
    engine,
    plan,
    { ...rules, checks: checksFor(engine, checks), kind: refactor ? "refactor" : undefined },
    { ...requestOf(engine, launch), ...host.lookup(engine.project) },
  );
  return proposeCompiled(host, engine, { ...launch, jobs: 1 }, compiled);
}

async function planOf({ task, list, refactor, test_first, review_tests }: RequestOf<"do">): Promise<TaskPlan | string> {
  const isTestFirst = test_first || review_tests;
  if (isTestFirst && (refactor || list !== undefined))
    throw new Refusal("test_first goes with neither list nor refactor");
  if (task?.trim() && list === undefined) return isTestFirst ? { testFirst: task, reviewTests: review_tests } : task;
  if (task !== undefined || list === undefined)
    throw new Refusal("give either a task, or the text of a to-do list in list");
  const { parseTodoList } = await import("@bounded-loops/core/internal/tasks");
  // As an item, the name of a file would be paid for.
  if (/^\S+\.(md|markdown|txt)$/i.test(list.trim()))
    throw new Refusal(`list takes the text of ${list.trim()}, and not its name`);
  return { list: { name: "a to-do list", items: parseTodoList(list) } };
}
