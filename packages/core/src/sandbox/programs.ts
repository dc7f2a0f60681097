// Leaves a command only some of the machine's programs: each folder of them is hidden, and those few are put back.
import { existsSync, lstatSync, readlinkSync, realpathSync } from "node:fs";
import path from "node:path";
import { isWithin } from "../system/disk.ts";
import { type Environment, findProgram, searchPath } from "../system/environment.ts";
import { interpreterOf } from "./toolchains.ts";
import type { Visible } from "./visibility.ts";

const USUAL_FOLDERS = ["/bin", "/sbin", "/usr/bin", "/usr/sbin", "/usr/local/bin", "/usr/local/sbin"];

/** What no agent can read and edit files without. The egress forwarder needs /bin/sh, /usr/bin/env and Node too. */
const BASICS = [
  ...["/bin/sh", "/bin/bash", "/usr/bin/env", process.execPath, "sh", "bash", "env", "git", "rg", "grep", "find"],
  ...["ls", "cat", "head", "tail", "wc", "sort", "uniq", "cut", "tr", "sed", "awk", "diff", "cmp", "tee", "xargs"],
  ...["cp", "mv", "rm", "ln", "mkdir", "rmdir", "touch", "chmod", "mktemp", "basename", "dirname", "readlink"],
  ...["echo", "printf", "test", "[", "true", "false", "pwd", "date", "sleep", "uname", "id", "which"],
];

/** What is `visible`, without every program but these and the basics. What is in the tree at `root` stays. */
export function withOnlyPrograms(names: readonly string[], visible: Visible, env: Environment, root: string): Visible {
  const isVisible = (folder: string) =>
    process.platform === "darwin" || visible.readable.some((each) => isWithin(each, folder));
  const folders = new Set(
    [...USUAL_FOLDERS, ...searchPath(env)]
      .flatMap((folder) => (existsSync(folder) ? realpathSync(folder) : []))
      .filter((folder) => isVisible(folder) && !isWithin(root, folder)),
  );
  const readable = visible.readable.filter((each) => !folders.has(each));
  const links = [...visible.links];
  const seen = new Set<string>();

  function keep(name: string): void {
    const found = path.isAbsolute(name) ? name : findProgram(name, env);
    if (!found || !existsSync(found)) return;
    const folder = realpathSync(path.dirname(found));
    const file = path.join(folder, path.basename(found));
    if (seen.has(file)) return;
    seen.add(file);
    const target = lstatSync(file).isSymbolicLink() ? readlinkSync(file) : undefined;
    if (folders.has(folder) && target) links.push({ path: file, target });
    else if (folders.has(folder)) readable.push(file);
    for (const next of target ? [path.resolve(folder, target)] : [interpreterOf(file) ?? []].flat()) keep(next);
  }
  for (const name of [...BASICS, ...names]) keep(name);
  return { ...visible, hidden: [...visible.hidden, ...folders], readable, links };
}
