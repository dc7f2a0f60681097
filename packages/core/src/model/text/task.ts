// What people and workers read about a task.
import { shorten } from "../../system/format.ts";
import type { TaskKind } from "../plan.ts";

const TITLE_CHARS = 200;

/** A task's first line of text, without the marks of a heading. */
export const titleOf = (task: string): string =>
  shorten((/\S.*/.exec(task)?.[0] ?? "").replace(/^#+\s+/, "").trim(), TITLE_CHARS);

const REVIEWED = "A person reviews the result. Do not weaken, skip or work around the checks.";

export const TASK_RULES: Record<TaskKind, string[]> = {
  change: [
    "Add or change a test that fails without your change and passes with it. Every test that passes now must go on passing, unless the task changes what it tests.",
    REVIEWED,
  ],
  refactor: [
    "Keep the behaviour as it is. Every test that passes now must go on passing, and no new one is needed.",
    REVIEWED,
  ],
  tests: [
    "Do not do the task. Write only tests that will pass once it is done, and that fail now because it is not. Another worker then does it, and cannot change your tests.",
    'Put further cases, with other inputs, in a second new test file that has "more" in its name and that no other file needs. That worker will not see it, so it may use only names that the task or your other tests show.',
  ],
  implement: [
    "The tests that fail now were written for this task. Make them pass, and keep the others passing.",
    REVIEWED,
  ],
};

export const UNPROVEN =
  "The checks pass, but no test fails without your change, so nothing shows that it works. Add such a test. If this task can have none, say why and change nothing.";
