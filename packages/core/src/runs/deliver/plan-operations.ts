// The operations that turn the user's files into the result, in order.

import { randomBytes } from "node:crypto";
import path from "node:path";
import { tryLstat } from "../../system/disk.ts";
import { memoize } from "../../system/memoize.ts";
import { type Delivery, everythingIn } from "./deliveries.ts";
import { isInRealFolder } from "./on-disk.ts";
import type { Operation } from "./operations.ts";

/** `stagedOf` is where the new content of the delivery with that index waits. */
export function planOperations(due: Delivery[], stagedOf: (index: number) => string): Operation[] {
  const token = randomBytes(4).toString("hex");
  // Folders that a file takes the place of, and those inside them, innermost first.
  const replaced = new Set(
    due
      .filter(({ file, after }) => after && isInRealFolder(file) && tryLstat(file)?.isDirectory())
      .flatMap(({ file }) => [...everythingIn(file), file])
      .filter((each) => tryLstat(each)?.isDirectory()),
  );
  const roots = new Set(due.map(({ root }) => root));
  /** The innermost folder on the way to this one that is there and stays. What lies beneath a link is somewhere else. */
  const existing = memoize((folder): string => {
    if (roots.has(folder)) return folder;
    const above = existing(path.dirname(folder));
    return above === path.dirname(folder) && tryLstat(folder)?.isDirectory() && !replaced.has(folder) ? folder : above;
  });
  const made = new Set<string>();
  function mkdirsFor(folder: string): Operation[] {
    if (existing(folder) === folder || made.has(folder)) return [];
    made.add(folder);
    return [...mkdirsFor(path.dirname(folder)), { do: "mkdir", file: folder }];
  }
  const [drafts, deletions, writes]: [Operation[], Operation[], Operation[]] = [[], [], []];

  for (const [index, { file, before, after }] of due.entries()) {
    const name = path.join(existing(path.dirname(file)), `.bl-apply-${token}-${index}`);
    const [draft, aside] = [`${name}.new`, before && `${name}.old`];
    if (before && aside) (after ? writes : deletions).push({ do: "remove", file, oid: before.oid, aside });
    if (!after) continue;
    drafts.push({ do: "draft", file, staged: stagedOf(index), draft });
    writes.push(...mkdirsFor(path.dirname(file)), { do: "add", file, oid: after.oid, draft, aside });
  }
  const emptied = [...replaced].map((file): Operation => ({ do: "rmdir", file, mode: tryLstat(file)?.mode ?? 0o777 }));
  return [...drafts, ...deletions, ...emptied, ...writes];
}
