// A pass speaks only for the dependencies that the gate had, and so is not DONE if the snapshot asks for others.
import { posix } from "node:path";
import type { Terms } from "../model/plan.ts";
import { someOf } from "../model/words.ts";
import { showCommand } from "../plugin/command-line.ts";
import type { Gate } from "../plugin/contract.ts";
import { changedDependencies } from "../workspace/dependencies.ts";
import type { FileTree } from "../workspace/file-tree.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { editsToBuild } from "./build/protection.ts";
import { fail } from "./check.ts";
import type { Ruling } from "./judge.ts";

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
  ruling: Ruling,
  { workspace, gate, terms }: { workspace: Workspace; gate: Gate; terms: Pick<Terms, "setup"> },
  tree: FileTree,
): Promise<Ruling> {
  const { plan, store, base } = workspace;
  if (ruling.verdict.status !== "pass" || !plan.repository) return ruling;
  if (terms.setup) {
    // It was named after the plan was fixed, so nothing has protected its scripts.
    const edits = await editsToBuild(workspace, terms.setup, { base, snapshot: tree });
    const summary = `${showCommand(terms.setup)} installs the dependencies, so undo the edits to ${someOf(edits)}, which it depends on`;
    return edits.length > 0 ? { verdict: fail("setup", summary) } : ruling;
  }
  const mayLoadThem = gate.commands?.some((argv) => !SCANNER.test(argv.join(" ")));
  const changed = mayLoadThem && !plan.setup ? changedDependencies(store, base, tree) : [];
  if (changed.length === 0) return ruling;

  const { subfolder } = plan.repository;
  const isNode = changed.some((file) => /(package|npm|yarn|bun)[^/]*$/.test(file));
  const [, install = "COMMAND"] =
    Object.entries(INSTALLS).find(
      ([name]) => isNode === /package|npm|yarn|bun/.test(name) && tree.leaf(posix.join(subfolder, name)),
    ) ?? [];
  const summary = `the gate passed, but with the dependencies from before the change to ${someOf(changed)}. To install them and check again, resume with --setup "${install}"; if nothing needs installing, with --setup true`;
  return { verdict: { status: "error", summary }, needs: {} };
}
