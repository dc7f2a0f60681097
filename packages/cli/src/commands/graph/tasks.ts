// Starts the graph that `bl do` makes for a list, or for tests that come first.

import { Refusal } from "@bounded-loops/core";
import { plural, showDuration } from "@bounded-loops/core/internal/model";
import { compileTasks, prepareGraph, startGraph, type TaskPlan, type TaskRules } from "@bounded-loops/graph";
import type { ExitCode } from "../../exit.ts";
import { guardFiles } from "../../monitor/ask.ts";
import type { Placement } from "../../placement.ts";
import { type RunFlags, requestFrom } from "../../run-flags.ts";
import { type Rows, showCaps } from "../../terminal/layout.ts";
import { consent } from "../../terminal/preview.ts";
import { runGraph } from "./run.ts";
import { lookupFor } from "./source.ts";

export async function runTasks(
  { engine, temporal }: Placement,
  plan: TaskPlan,
  rules: TaskRules,
  flags: RunFlags,
): Promise<ExitCode> {
  const request = { ...requestFrom(flags), control: flags.control, jobs: 1 };
  if (flags.keepWorkspace)
    throw new Refusal("--keep-workspace is for a single task. To see one step's work: bl diff --node ID");
  if (request.redact) throw new Refusal("--redact is for a single task. Afterwards, use: bl receipt --redact");
  const prepared = await prepareGraph(
    compileTasks(engine, plan, rules, { ...request, ...lookupFor(engine.project, {}) }),
    request,
  );
  const { nodes, worstCase, name } = prepared.preview;
  const loops = nodes.flatMap(({ loop }) => loop ?? []);
  const [first, last] = [loops[0], loops.at(-1)];
  if (!first || !last) throw new Error("the graph has no task");
  const { laps, seconds, tokens, cost_usd } = worstCase;
  const rows: Rows = {
    ...stepsOf(plan),
    "in all": `${plural(laps, "lap")}, ${showDuration(seconds * 1000)}, ${showCaps(tokens, cost_usd)}; laps and time are for each ${"list" in plan ? "item" : "step"}, and spend is shared`,
  };
  const refuseIfEdited = guardFiles(prepared.drafts.values());
  const bounds = { ...last.bounds, max_tokens: tokens, max_cost_usd: cost_usd };
  await consent(`About to run ${name}`, { ...last, bounds, control: first.control, task: undefined }, flags, rows);
  refuseIfEdited();
  return runGraph("do", (options) => startGraph(prepared, options), flags, temporal);
}

function stepsOf(plan: TaskPlan): Rows {
  if ("list" in plan) return { items: plan.list.items.map(({ title }, index) => `${index + 1}. ${title}`) };
  return {
    steps: [
      "one worker writes failing tests",
      plan.reviewTests ? "you review those" : "with --review-tests, you would see those first",
      "another writes the code, and cannot change the tests",
      "if the first puts further cases in a second file, that file is hidden from the other",
    ],
  };
}
