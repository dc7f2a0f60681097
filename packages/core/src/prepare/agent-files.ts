// Reads an agent's instructions and skills, from the base and from the user's own folders. This process is not
// sandboxed and what it reads goes into the sandbox, so every link and every file from outside the base is checked.

import { constants, readFileSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import path, { posix } from "node:path";
import { EXECUTABLE, LINK } from "../model/file-tree.ts";
import type { Plan } from "../model/plan.ts";
import type { BaseFiles } from "../model/protection.ts";
import type { Customizing, FileReader } from "../plugin/contract.ts";
import { matcher } from "../protect/paths/globs.ts";
import { canAccess, isWithin, namesIn } from "../system/disk.ts";
import { orUndefined } from "../system/errors.ts";
import { showCount, showSize } from "../system/format.ts";
import { redactor } from "../system/redact.ts";
import { hasSecretContent, hasSecretName } from "../workspace/deps/quarantine.ts";
import { mayRead } from "./authority.ts";
import type { Engine } from "./config/engine.ts";

const MOST_LINKS = 40;
const MOST = { textBytes: 2 ** 20, folderBytes: 20 * 2 ** 20, folderEntries: 2000 };
const INSTALLED = [".git", "node_modules", ".venv", "__pycache__"];
const PROSE = /\.mdc?$/i;

/** `real` is free of links, and is relative only in the base. A base file's `size` is known only by reading it. */
type Found =
  { real: string; names(): string[] } | { real: string; size?: number; executable: boolean; read(): Uint8Array };
/** A string says why what is there is left out. */
type Entry = Found | string | undefined;

export type AgentPlan = Pick<Plan, "repository" | "contract" | "protection" | "lent" | "quarantined">;

/** `leftOut` fills as the readers are used. */
export function agentFiles(
  { env, project, remote }: Engine,
  plan: AgentPlan,
  base: BaseFiles,
): Pick<Customizing, "project" | "user"> & { leftOut: Map<string, string> } {
  const checkout =
    plan.repository && remote !== "worker" ? path.resolve(project.root, plan.repository.root) : undefined;
  const isGiven = mayRead(plan);
  const isLent = (relative: string) => plan.lent.some((each) => isWithin(each.path, relative));
  const maskKeys = redactor({});

  function inProject(relative: string, links = 0): Entry {
    const names = posix.normalize(relative).split("/");
    if (names[0] === ".." || names[0] === "" || links > MOST_LINKS) return "it leads out of the repository";
    let real = "";
    for (const [index, name] of names.entries()) {
      real = name === "." ? real : posix.join(real, name);
      const rest = names.slice(index + 1);
      if (checkout && isLent(real))
        return isGiven(posix.join(real, ...rest)) ? onDisk(path.join(checkout, real, ...rest), links) : undefined;
      if (base.tree.leaf(real)?.mode !== LINK) continue;
      const target = new TextDecoder().decode(base.bytes(real));
      return inProject(posix.join(posix.isAbsolute(target) ? "/" : posix.dirname(real), target, ...rest), links + 1);
    }
    const leaf = base.tree.leaf(real);
    if (leaf) {
      let bytes: Uint8Array | undefined;
      const read = () => (bytes ??= base.bytes(real) ?? new Uint8Array());
      return isGiven(real) ? { real, executable: leaf.mode === EXECUTABLE, read } : undefined;
    }
    const prefix = real && `${real}/`;
    const lent = plan.lent.flatMap((each) => (each.path.startsWith(prefix) ? each.path.slice(prefix.length) : []));
    const inside = [...(base.tree.folder(real)?.names() ?? []), ...lent.map((each) => each.replace(/\/.*/s, ""))];
    return inside.length > 0 ? { real, names: () => [...new Set(inside)] } : undefined;
  }

  function onDisk(file: string, links = 0): Entry {
    const real = orUndefined(() => realpathSync(file));
    if (real === undefined) return undefined;
    // The checkout also holds held-out checks, and edits that were made since the run began.
    const relative = checkout && isWithin(checkout, real) ? path.relative(checkout, real) : undefined;
    if (relative !== undefined && !isLent(relative)) return inProject(relative, links + 1);
    const isOurs = [project.configDir, project.cacheDir, project.recordsDir].some((each) => isWithin(each, real));
    if (isOurs || hasSecretName(real) || hasSecretName(path.basename(file))) return "a secret";
    if (!canAccess(real, constants.R_OK)) return "it cannot be read";
    const stats = statSync(real);
    if (stats.isDirectory()) return { real, names: () => namesIn(real) };
    if (!stats.isFile()) return undefined;
    const isProse = PROSE.test(real);
    if (!isProse && hasSecretContent(real, false)) return "a secret";
    const read = () => (isProse ? Buffer.from(maskKeys(readFileSync(real, "utf8"))) : readFileSync(real));
    return { real, size: stats.size, executable: (stats.mode & 0o100) !== 0, read };
  }

  const leftOut = new Map<string, string>();
  const home = env.HOME || homedir();
  const leaveOut = (file: string, why: string) =>
    void leftOut.set(isWithin(home, file) ? `~/${path.relative(home, file)}` : file, why);
  return {
    leftOut,
    user: readerOf(onDisk, leaveOut),
    project: {
      ...readerOf(inProject, leaveOut),
      subfolder: plan.repository?.subfolder ?? "",
      checkout,
      find: (globs) => base.tree.paths(matcher(globs)).filter(isGiven),
      isPrivate: (relative) => isLent(relative) || plan.quarantined.some((each) => isWithin(each, relative)),
    },
  };
}

function readerOf(locate: (file: string) => Entry, leaveOut: (file: string, why: string) => undefined): FileReader {
  function find(file: string): Found | undefined {
    const entry = locate(file);
    return typeof entry === "string" ? leaveOut(file, entry) : entry;
  }
  const namesOf = (entry: Found | undefined) => (entry && "names" in entry ? entry.names().sort() : []);

  function files(folder: string, main: string) {
    const [top, mainFile] = [find(folder), find(posix.join(folder, main))];
    if (!top || !mainFile || "names" in mainFile) return [];
    // A dotfile manager links each file by itself, to a folder that has the same layout.
    const roots = [top.real, ...(posix.basename(mainFile.real) === main ? [posix.dirname(mainFile.real)] : [])];
    const found: ReturnType<FileReader["files"]> = [];
    const pending = namesOf(top);
    let bytes = 0;
    for (const inner of pending) {
      const file = posix.join(folder, inner);
      const entry = INSTALLED.includes(posix.basename(inner)) ? undefined : find(file);
      if (!entry) continue;
      // A link in the base leads only to what the worker's tree holds anyway.
      if (posix.isAbsolute(entry.real) && !roots.some((root) => isWithin(root, entry.real))) {
        leaveOut(file, "it leads out of its folder");
      } else if ("names" in entry) pending.push(...namesOf(entry).map((name) => `${inner}/${name}`));
      else {
        bytes += entry.size ?? 0;
        found.push({ path: inner, executable: entry.executable, read: entry.read });
      }
      if (pending.length > MOST.folderEntries || bytes > MOST.folderBytes) {
        leaveOut(folder, `over ${showCount(MOST.folderEntries)} files or ${showSize(MOST.folderBytes)}`);
        return [];
      }
    }
    return found;
  }

  function text(file: string) {
    const entry = find(file);
    if (!entry || "names" in entry) return undefined;
    if ((entry.size ?? entry.read().length) > MOST.textBytes) return leaveOut(file, `over ${showSize(MOST.textBytes)}`);
    return new TextDecoder().decode(entry.read());
  }
  return { text, files, names: (folder) => namesOf(find(folder)) };
}
