// The objects that commands may read. They are packed apart, since the user's own object folder also holds stashes and
// whatever was once staged or amended away.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { emptyFolder, namesIn, removeAll } from "../../system/disk.ts";
import { askGit, gitAsync, storeGitEnv } from "../../system/git.ts";
import type { ObjectFormat } from "./object-id.ts";
import { emptyRepository } from "./store.ts";

/** Past this many additions, one new pack is quicker to search. */
const MOST_PACKS = 40;

interface Wanted {
  format: ObjectFormat;
  /** The object folder to read from. */
  from: string;
  /** Commits, tags and blobs, each with all that it leads to. */
  tips: string[];
  shallow?: string[];
}

/** Makes the bare repository `gitDir` hold what is wanted and no more. What an earlier run packed is added to. */
export async function packHistory(gitDir: string, { format, from, tips, shallow = [] }: Wanted): Promise<void> {
  const record = path.join(gitDir, "packed");
  const text = (lines: string[]) => lines.map((line) => `${line}\n`).join("");
  const [head, ...had] = existsSync(record) ? readFileSync(record, "utf8").trimEnd().split("\n") : [];
  const origin = JSON.stringify([format, shallow]);
  const wanted = new Set(tips);
  const lost = had.filter((oid) => !wanted.has(oid));
  if (head === origin && lost.length === 0 && had.length === wanted.size) return;

  // The pack is made from this side, because git cannot move one across file systems.
  const env = { ...storeGitEnv(gitDir), GIT_ALTERNATE_OBJECT_DIRECTORIES: `"${from.replace(/["\\]/g, "\\$&")}"` };
  const not = (oids: Iterable<string>) => Array.from(oids, (oid) => `^${oid}`);
  const unreachable = () =>
    askGit(["rev-list", "--objects", "-1", "--stdin"], { env, input: text([...lost, ...not(wanted)]) });
  const packs = path.join(gitDir, "objects/pack");
  const isKept =
    head === origin && namesIn(packs).length < 2 * MOST_PACKS && (lost.length === 0 || unreachable() === "");
  removeAll(record);
  if (!isKept)
    writeFolder(gitDir, { ...emptyRepository(format, true), ...(shallow.length > 0 && { shallow: text(shallow) }) });
  // A partial clone lacks old blobs. The empty line ends the list, so git need not wait for the pipe to close.
  const how = ["--revs", "--quiet", "--window=0", "--compression=0", "--delta-base-offset", "--missing=allow-any"];
  const input = text([...wanted, ...not(isKept ? had : []), ""]);
  await gitAsync(["pack-objects", ...how, path.join(packs, "pack")], { input, env });
  writeFileSync(record, text([origin, ...wanted]));
}

/** A folder's entries by name: the text of a file, or a further folder. */
interface Entries {
  [name: string]: Entries | string;
}

/** Replaces whatever is at `target` with a folder of these entries. */
export function writeFolder(target: string, entries: Entries): void {
  emptyFolder(target);
  for (const [name, entry] of Object.entries(entries)) {
    if (typeof entry === "string") writeFileSync(`${target}/${name}`, entry, { flag: "wx" });
    else writeFolder(`${target}/${name}`, entry);
  }
}
