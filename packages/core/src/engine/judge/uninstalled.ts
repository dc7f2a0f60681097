// A pass speaks only for the dependencies that the gate had, and so is not DONE if the snapshot asks for others.
import { posix } from "node:path";
import type { FileTree } from "../../model/file-tree.ts";
import type { Judgement } from "../../model/judgement.ts";
import type { Settings } from "../../model/plan.ts";
import type { Gate } from "../../plugin/contract.ts";
import { showCommand } from "../../system/command-line.ts";
import { someOf } from "../../system/format.ts";
import { changedDependencies } from "../../workspace/deps/manifests.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { editsToBuild } from "../build/protection.ts";
import { fail } from "../check/check.ts";

/** Commands that read the manifest or the lockfile itself, and load nothing that is installed. */
const SCANNER = /^((npm|pnpm|yarn|composer) audit|osv-scanner|trivy|grype)\b/;

/** For the message: the usual install command, by the first of these files that the project has. */
const INSTALLS = {
  "pnpm-lock.yaml": "pnpm install",
  "yarn.lock": "yarn install",
  "bun.lock": "bun install",
  "package-lock.json": "npm ci",
  "package.json": "npm install",
  "uv.lock": "uv sync",
  "composer.json": "composer install",
};

export async function unlessUninstalled(
  judgement: Judgement,
  { workspace, gate, settings }: { workspace: Workspace; gate: Gate; settings: Pick<Settings, "setup"> },
  tree: FileTree,
): Promise<Judgement> {
  const { plan, store, base } = workspace;
  if (judgement.verdict.status !== "pass" || !plan.repository) return judgement;
  if (settings.setup) {
    // It was named after the plan was fixed, so nothing has protected its scripts.
    const edits = await editsToBuild(workspace, settings.setup, { base, snapshot: tree });
    const summary = `${showCommand(settings.setup)} installs the dependencies, so undo the edits to ${someOf(edits)}, which it depends on`;
    return edits.length > 0 ? { verdict: fail("setup", summary) } : judgement;
  }
  const mayLoadThem = gate.commands?.some((argv) => !SCANNER.test(argv.join(" ")));
  const changed = mayLoadThem && !plan.setup ? changedDependencies(store, base, tree) : [];
  if (changed.length === 0) return judgement;

  const { subfolder } = plan.repository;
  const isNode = changed.some((file) => /(package|npm|yarn|bun)[^/]*$/.test(file));
  const [, install = "COMMAND"] =
    Object.entries(INSTALLS).find(
      ([name]) => isNode === /package|npm|yarn|bun/.test(name) && tree.leaf(posix.join(subfolder, name)),
    ) ?? [];
  const summary = `the gate passed, but with the dependencies from before the change to ${someOf(changed)}. To install them and check again, resume with --setup "${install}"; if nothing needs installing, with --setup true`;
  return { verdict: { status: "error", summary }, needs: {} };
}
