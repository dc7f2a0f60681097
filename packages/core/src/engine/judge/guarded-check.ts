// One check, and what keeps its verdict from counting: old build output, and changes to what the gate depends on.
import type { Judgement } from "../../model/judgement.ts";
import { showCommand } from "../../system/command-line.ts";
import { someOf } from "../../system/format.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Builder, BuildRequest } from "../build/builder.ts";
import { editsToBuild } from "../build/protection.ts";
import { fail } from "../check/check.ts";

export const needsFlag = (summary: string, output?: string): Judgement => ({
  verdict: { status: "error", summary, output },
  needs: {},
});

export async function guardedCheck(workspace: Workspace, builder: Builder, request: BuildRequest): Promise<Judgement> {
  const checked = await builder.check(request);
  const { verdict, altered } = checked;
  const outdated = builder.outdated(request, checked);
  if (outdated.length > 0 && verdict.status !== "error") {
    const failing = builder.failing && showCommand(builder.failing);
    const why = failing ? `${failing} fails on your files` : "no build that makes it was found";
    const fix = `Add ${showCommand(["--build", failing ?? "COMMAND"])}, or --build true if it is not made from these files`;
    return needsFlag(`the tests load ${someOf(outdated)}, which is old build output, and ${why}. ${fix}`);
  }
  const { repository, package: loop } = workspace.plan;
  if (altered.length > 0 && request.lap === 0 && repository && !loop)
    return needsFlag(
      `the gate itself changes ${someOf(altered)}, which is protected, so no lap could pass. Add ${showCommand(altered.slice(0, 5).flatMap((file) => ["--allow", workspace.fromSubfolder(file)]))}`,
    );
  // Excused failures can turn a fail into a pass, so a fail that names tests is held to the same rules.
  const mayPass =
    verdict.status === "pass" || (verdict.status === "fail" && request.lap > 0 && Boolean(verdict.counts));
  if (!mayPass) return { verdict };
  if (altered.length > 0)
    return { verdict: fail("altered", `protected files were altered while the gate ran: ${someOf(altered)}`) };
  const { command } = builder;
  const edits = command ? await editsToBuild(workspace, command, request) : [];
  if (!command || edits.length === 0) return { verdict };
  return {
    verdict: fail(
      "build",
      `${showCommand(command)} runs before each check, so undo the edits to ${someOf(edits)}, which it depends on; only --allow releases them`,
    ),
  };
}
