// The operations that turn the user's files into the result, in order.

import { randomBytes } from "node:crypto";
import path from "node:path";
import { look } from "../../system/disk.ts";
import { type Delivery, everythingIn } from "./deliveries.ts";
import { isInRealFolder } from "./on-disk.ts";
import type { Operation } from "./operations.ts";

/** `stagedOf` is where the new content of the delivery with that index waits. */
export function planOperations(due: Delivery[], stagedOf: (index: number) => string): Operation[] {
  const token = randomBytes(4).toString("hex");
  // Folders that a file takes the place of, and those inside them, innermost first.
  const replaced = new Set(
    due
      .filter(({ file, after }) => after && isInRealFolder(file) && look(file)?.isDirectory())
      .flatMap(({ file }) => [...everythingIn(file), file])
      .filter((each) => look(each)?.isDirectory()),
  );
  const lasts = (folder: string) => look(folder)?.isDirectory() && !replaced.has(folder);
  const made = new Set<string>();
  const [drafts, deletions, writes]: [Operation[], Operation[], Operation[]] = [[], [], []];

  for (const [index, { root, file, before, after }] of due.entries()) {
    const folders = foldersBetween(root, file);
    // Beneath a link that the result makes a folder, what looks like a folder is somewhere else.
    const firstMissing = folders.findIndex((folder) => !lasts(folder));
    const missing = firstMissing === -1 ? [] : folders.slice(firstMissing);
    const name = path.join(path.dirname(missing[0] ?? file), `.bl-apply-${token}-${index}`);
    const [draft, aside] = [`${name}.new`, before && `${name}.old`];
    if (before && aside) (after ? writes : deletions).push({ do: "remove", file, oid: before.oid, aside });
    if (!after) continue;
    drafts.push({ do: "draft", file, staged: stagedOf(index), draft });
    for (const folder of missing.filter((each) => !made.has(each))) {
      made.add(folder);
      writes.push({ do: "mkdir", file: folder });
    }
    writes.push({ do: "add", file, oid: after.oid, draft, aside });
  }
  const emptied = [...replaced].map((file): Operation => ({ do: "rmdir", file, mode: look(file)?.mode ?? 0o777 }));
  return [...drafts, ...deletions, ...emptied, ...writes];
}

/** The folders that lead from `root` to a file, outermost first. */
export function foldersBetween(root: string, file: string): string[] {
  const folder = path.dirname(file);
  return folder === root || folder === file ? [] : [...foldersBetween(root, folder), folder];
}
