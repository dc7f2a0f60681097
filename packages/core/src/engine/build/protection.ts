import { EVERY_TEST } from "../../model/test-edits.ts";
import { reliedOn } from "../../prepare/draft.ts";
import { guard } from "../../protect/guard.ts";
import { inferRules } from "../../protect/infer.ts";
import { versionOf } from "../../workspace/tree/snapshot.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { CheckRequest } from "../check/check.ts";

/** A snapshot's edits to the scripts and settings of a build. The build may be detected or given after the plan was fixed. */
export async function editsToBuild(
  { plan, baseFiles, store }: Workspace,
  command: string[],
  { base, snapshot }: Pick<CheckRequest, "base" | "snapshot">,
): Promise<string[]> {
  // In a task, a person reviews such edits.
  if (plan.protection.keeps === "all") return [];
  const { rules } = await inferRules(
    reliedOn({ commands: [command] }, { ...plan, setup: null, measure: undefined }),
    baseFiles,
  );
  const own = rules.filter(({ role }) => role === "check" || role === "settings");
  const { review } = guard({ rules: own, allow: plan.protection.allow, forbid: [], scope: [] }, baseFiles);
  const edited: string[] = [];
  for (const { path, before, after } of base.diff(snapshot)) {
    const edit = { path, before: versionOf(store, before), after: versionOf(store, after) };
    if ((await review(edit, EVERY_TEST)).leftOut) edited.push(path);
  }
  return edited;
}
