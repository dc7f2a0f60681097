import { writeFileSync } from "node:fs";
import { emptyFolder } from "../../system/disk.ts";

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
