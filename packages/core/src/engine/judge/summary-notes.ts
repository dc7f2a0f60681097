// Adds notes to a verdict's summary about things outside the snapshot that may have affected it.
import path from "node:path";
import type { FileTree } from "../../model/file-tree.ts";
import type { Verdict } from "../../model/verdict.ts";
import type { Gate } from "../../plugin/contract.ts";
import { showCommand } from "../../system/command-line.ts";
import { someOf } from "../../system/format.ts";
import { changedSince } from "../../workspace/deps/dependencies.ts";
import { changedDependencies } from "../../workspace/deps/manifests.ts";
import type { Workspace } from "../../workspace/workspace.ts";

export async function withNotes(
  verdict: Verdict,
  workspace: Workspace,
  gate: Gate,
  tree: FileTree,
  build?: string[],
): Promise<Verdict> {
  const { plan, store, base, dependencies, openedAtMs } = workspace;
  if (!gate.commands?.length) return verdict;
  const stale = plan.setup ? [] : await changedDependencies(store, base, tree);
  const modified = (verdict.status === "pass" ? dependencies : [])
    .filter((dependency) => changedSince(path.join(dependency.root, dependency.path), openedAtMs))
    .map((dependency) => dependency.path);
  const notes = [
    build && !verdict.summary.startsWith("the build") && `after ${showCommand(build)}`,
    stale.length > 0 &&
      `${someOf(stale)} changed, but the gate used the dependencies installed before; reinstalling needs --setup`,
    modified.length > 0 && `the gate used ${someOf(modified)}, which changed in your checkout during the run`,
  ].filter(Boolean);
  return notes.length === 0 ? verdict : { ...verdict, summary: `${verdict.summary} (${notes.join("; ")})` };
}
