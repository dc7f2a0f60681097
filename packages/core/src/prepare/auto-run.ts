import { existsSync, realpathSync } from "node:fs";
import path from "node:path";
import type { Rule } from "../model/protection.ts";
import { autoRunRules } from "../protect/auto-run.ts";
import { entriesOf, isWithin } from "../system/disk.ts";
import { askGit } from "../system/git.ts";
import type { Engine } from "./config/engine.ts";
import type { Job } from "./job/job.ts";

/**
 * The rules for what runs by itself later: the usual files, this repository's git hooks, and what our own config runs.
 * A loop's seed has none, since its result goes only into the files that the user names.
 */
export function autoRunOf({ project, configFiles, pluginFiles }: Engine, { repository }: Job): Rule[] {
  if (!repository) return [];
  const root = path.resolve(project.root, repository.root);
  // Git gives core.hooksPath here if that is set. A hook may be a link to a script in the tree.
  const hooksDir = path.resolve(root, askGit(["rev-parse", "--git-path", "hooks"], { cwd: root }) ?? ".git/hooks");
  const linked = [hooksDir, ...entriesOf(hooksDir)].filter(existsSync).map((hook) => realpathSync(hook));
  const own = [hooksDir, ...linked.filter((hook) => !isWithin(hooksDir, hook)), ...configFiles, ...pluginFiles]
    .filter((file) => isWithin(root, file))
    .map((file) => path.relative(root, file))
    .filter((file) => file !== "" && !/(^|\/)(\.git|\.bounded-loops|node_modules)\//.test(file));
  return autoRunRules([...new Set(own)]);
}
