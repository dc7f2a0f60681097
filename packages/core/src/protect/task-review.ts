// What becomes of an edit in a task. A person reviews the result, so what the checks depend on may change.
import type { Edit, Protection, Rule } from "../model/protection.ts";
import type { EditReview } from "../model/test-edits.ts";
import { isExpectedResult, isTest } from "./ecosystems/common.ts";
import { dropped, type ReviewContext, reviewEdit } from "./review.ts";
import { buildLanguageOf } from "./tests/build-files.ts";

/** Agent settings would act before anyone has reviewed them, and a tool's caches are nobody's work. */
export const isProposedInTask = ({ role }: Rule): boolean => role !== "agent" && role !== "output";

/** Whether a file belongs to the tests, going by its path. */
export const isTestMaterial = (path: string): boolean => isTest(path) || isExpectedResult(path);

const WHAT_IT_IS: Partial<Record<Rule["role"], string>> = {
  "auto-run": "a file that later runs by itself, with your rights",
  suppression: "a file, and may silence a checker in it",
  dependencies: "a dependency, or where one comes from",
};

export async function reviewTaskEdit(
  keeps: NonNullable<Protection["keeps"]>,
  edit: Edit,
  context: ReviewContext,
): Promise<EditReview> {
  const strict = await reviewEdit(edit, context);
  if (keeps === "tests") {
    const isOfTests = strict.withOldTests === "base" || isTestMaterial(edit.path) || buildLanguageOf(edit.path);
    return isOfTests ? strict : dropped("it is not a test, and this worker writes only tests");
  }
  const why = await context.objection(edit, isProposedInTask);
  if (why) return dropped(why);
  if (!strict.leftOut) return strict;

  const roles = await objectingRoles(edit, context);
  // Tests that were written for the task stay as they are.
  if (context.failed.length > 0 && (roles.length === 0 || roles.includes("tests"))) return strict;
  const verb = !edit.before ? "adds" : edit.after ? "changes" : "removes";
  const what = roles.map((role) => WHAT_IT_IS[role]).find(Boolean) ?? "a file that the checks depend on";
  const isOfChecks = roles.some((role) => role !== "auto-run" && role !== "suppression") || roles.length === 0;
  return {
    delivered: "worker",
    withOldTests: isOfChecks ? strict.withOldTests : "worker",
    proposals: [...strict.proposals, { file: edit.path, reason: `${verb} ${what}` }],
  };
}

async function objectingRoles(edit: Edit, { rules, objection }: ReviewContext): Promise<Rule["role"][]> {
  const roles: Rule["role"][] = [];
  for (const role of new Set(rules.map((rule) => rule.role)))
    if (await objection(edit, (rule) => rule.role !== role)) roles.push(role);
  return roles;
}
