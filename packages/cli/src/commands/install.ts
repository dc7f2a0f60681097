import { existsSync, lstatSync } from "node:fs";
import path from "node:path";
import { Refusal, showCommand } from "@bounded-loops/core";
import {
  type Archive,
  archiveOf,
  fetchPackage,
  installArchive,
  isGitUrl,
  readLoopPackage,
  refuseOtherDigest,
} from "@bounded-loops/core/internal/prepare";
import { type Project, suggest } from "@bounded-loops/core/internal/system";
import { withScratch } from "@bounded-loops/core/internal/workspace";
import { catalog } from "../catalog/shipped.ts";
import { archiveFor, isLoop } from "../catalog.ts";
import { type CommonOptions, projectFor } from "../locate.ts";
import { printResult } from "../terminal/print.ts";

interface InstallFlags extends CommonOptions {
  dest?: string;
  overwrite?: boolean;
  digest?: string;
  ref?: string;
  path?: string;
}

interface Obtained {
  name: string;
  digest: string;
  archive: Archive;
}

/** History that a package's folder may hold, and that no new copy would bring back. */
const RECORDS = [".git", ".bounded-loops", ".ledger.jsonl"];

export async function install(source: string, flags: InstallFlags): Promise<void> {
  const project = projectFor(flags);
  const { name, digest, archive } = await obtain(project, source, flags);
  const dir = path.resolve(flags.dest ?? project.loopsDir, name);
  const shown = path.relative(".", dir) || ".";
  if (flags.dest !== undefined && existsSync(flags.dest) && !existsSync(`${flags.dest}/.`))
    throw new Refusal(`--dest ${flags.dest} is not a folder`);
  if (lstatSync(dir, { throwIfNoEntry: false })) {
    if (!flags.overwrite) throw new Refusal(`${shown} exists already. Add --overwrite to replace it.`);
    if (!isLoop(dir)) throw new Refusal(`${shown} is not a loop package, so it is not replaced. Move it away first.`);
    const record = RECORDS.find((each) => existsSync(path.join(dir, each)));
    if (record) throw new Refusal(`replacing ${shown} would lose its ${record}. Move that away first.`);
  }
  installArchive(archive, digest, dir);
  printResult(flags, { name, path: dir, digest }, () => [
    `Installed ${name} (${digest})`,
    `Next: ${showCommand(["bl", "run", shown])}`,
  ]);
}

async function obtain(project: Project, source: string, flags: InstallFlags): Promise<Obtained> {
  const { digest, ref, path: folder } = flags;
  const isUrl = isGitUrl(source);
  if (!isUrl && (ref ?? folder) !== undefined) throw new Refusal("--ref and --path go with a git URL");
  const loops = catalog();
  const pinned = loops.find(({ name }) => name === source);
  if (pinned) return { name: source, digest: digest ?? pinned.digest, archive: archiveFor(pinned) };
  if (!isUrl && !source.includes("/") && !isLoop(source)) {
    const names = loops.map(({ name }) => name);
    throw new Refusal(`the catalog has no loop named ${source}. ${suggest(source, names)}`);
  }
  if (digest === undefined) {
    throw new Refusal(
      "a loop from outside the catalog needs --digest sha256:HEX, to say which files you trust. bl show DIR prints it.",
    );
  }
  if (!isUrl) return fromFolder(source, digest);
  return withScratch(project, async (scratch) => fromFolder(fetchPackage(source, { ref, folder }, scratch), digest));
}

function fromFolder(folder: string, digest: string): Obtained {
  const { dir, loop } = readLoopPackage(folder);
  refuseOtherDigest(dir, digest);
  if (!/^\w[\w.-]{0,127}$/.test(loop.name))
    throw new Refusal(
      `the loop's name, ${JSON.stringify(loop.name)}, must be letters, digits, - and _ to name a folder`,
    );
  return { name: loop.name, digest, archive: archiveOf(dir) };
}
