// An agent that cannot be told where to keep its state is given a home that looks like the user's.
import { existsSync } from "node:fs";
import { cp, mkdir, symlink } from "node:fs/promises";
import path from "node:path";
import type { WorkContext } from "@bounded-loops/core";

/** Prints the home folder, and the entries of the folders in it that are named. A sandbox decides what those are. */
const LIST = `cd || exit; printf '%s\\0' "$PWD"
for folder; do for each in "$folder"/* "$folder"/.[!.]*; do [ ! -e "$each" ] || printf '%s\\0' "$each"; done; done`;

/**
 * Fills `lapHome` with links to all that commands find in their own home, so that toolchains are found, except the
 * `fresh` folders, which start empty. The `copied` files and folders come from the `real` home, and are the lap's own
 * to change. Those paths are relative.
 */
export async function makeHome(
  { exec }: WorkContext,
  lapHome: string,
  real: string,
  fresh: string[],
  copied: string[],
): Promise<void> {
  const own = [...fresh, ...copied];
  const above = (entry: string): string[] =>
    entry === "." ? [] : [...above(path.dirname(entry)), path.dirname(entry)];
  const folders = [...new Set([".", ...own.flatMap(above)])].filter(
    (folder) => !own.some((each) => `${folder}/`.startsWith(`${each}/`)),
  );
  for (const folder of folders) await mkdir(path.join(lapHome, folder), { recursive: true, mode: 0o700 });
  const { output } = await exec(["/bin/sh", "-c", LIST, "sh", ...folders]);
  const [home = "", ...entries] = output.split("\0").slice(0, -1);
  for (const entry of entries.map((each) => path.normalize(each)))
    if (!own.includes(entry) && !folders.includes(entry))
      await symlink(path.join(home, entry), path.join(lapHome, entry));
  for (const entry of copied.filter((each) => existsSync(path.join(real, each)))) {
    await cp(path.join(real, entry), path.join(lapHome, entry), { recursive: true, dereference: true });
  }
}
