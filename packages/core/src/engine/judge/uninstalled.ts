// A pass holds only for the dependencies that the gate had, so it is not DONE if the snapshot asks for others.
import { posix } from "node:path";
import { mentionsMissing } from "../../model/compare.ts";
import type { FileTree } from "../../model/file-tree.ts";
import type { Judgement } from "../../model/judgement.ts";
import type { Settings } from "../../model/plan.ts";
import type { Gate } from "../../plugin/contract.ts";
import { packageManagerAt } from "../../protect/ecosystems/package-manager.ts";
import { showCommand } from "../../system/command-line.ts";
import { someOf } from "../../system/format.ts";
import { packageJsonIn } from "../../system/input/package-json.ts";
import { changedDependencies } from "../../workspace/deps/manifests.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { editsToBuild } from "../build/protection.ts";
import { fail } from "../check/check.ts";

/** Commands that read the manifest or the lockfile itself, and load nothing that is installed. */
const SCANNER = /^((npm|pnpm|yarn|composer) audit|osv-scanner|trivy|grype)\b/;

/** The usual command to install what the `changed` manifests ask for. */
export function installCommand(
  { checkout = "", subfolder }: Pick<Workspace, "checkout" | "subfolder">,
  tree: FileTree,
  changed: string[],
): string {
  const has = (name: string) => tree.leaf(posix.join(subfolder, name));
  if (!changed.some((file) => /(package|npm|yarn|bun)[^/]*$/.test(file)))
    return has("uv.lock") ? "uv sync" : has("composer.json") ? "composer install" : "COMMAND";
  if (!has("package.json")) return "COMMAND";
  const manifestIn = (folder: string) => packageJsonIn(posix.join(checkout, folder));
  const manager = packageManagerAt(subfolder, manifestIn, (file) => Boolean(tree.leaf(file)));
  return manager === "npm" && has("package-lock.json") ? "npm ci" : `${manager} install`;
}

export async function checkDependencyChanges(
  judgement: Judgement,
  { workspace, gate, settings }: { workspace: Workspace; gate: Gate; settings: Pick<Settings, "setup"> },
  tree: FileTree,
): Promise<Judgement> {
  const { plan, store, base } = workspace;
  const { verdict } = judgement;
  // A task may well need a new dependency, and no lap can pass until that is installed.
  const lacksOne = plan.task_kind && verdict.status === "fail" && mentionsMissing(verdict);
  if (!(verdict.status === "pass" || (lacksOne && !settings.setup)) || !plan.repository) return judgement;
  if (settings.setup) {
    // It was given after the plan was fixed, so nothing has protected its scripts.
    const edits = await editsToBuild(workspace, settings.setup, { base, snapshot: tree });
    const summary = `${showCommand(settings.setup)} installs the dependencies, so undo the edits to ${someOf(edits)}, which it depends on`;
    return edits.length > 0 ? { verdict: fail("setup", summary) } : judgement;
  }
  const mayLoadThem = gate.commands?.some((argv) => !SCANNER.test(argv.join(" ")));
  const changed = mayLoadThem && !plan.setup ? await changedDependencies(store, base, tree) : [];
  if (changed.length === 0) return judgement;

  const install = installCommand(workspace, tree, changed);
  const fix = `To install them and check again, resume with --setup "${install}"`;
  if (plan.task_kind && !lacksOne) {
    const proposals = changed.map((file) => ({
      file,
      reason: `the checks ran with the dependencies from before this change. ${fix}`,
    }));
    return { ...judgement, proposals: [...proposals, ...(judgement.proposals ?? [])] };
  }
  const summary = `the gate ${lacksOne ? "failed," : "passed, but"} with the dependencies from before the change to ${someOf(changed)}. ${fix}; if nothing needs installing, with --setup true`;
  return { verdict: { status: "error", summary, output: lacksOne ? verdict.output : undefined }, needs: {} };
}
